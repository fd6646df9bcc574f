"""How both Qwen cookbooks tell a model its task and its past."""

from .core import Dialect

OWN_TURN = "Your task: {instruction}\nWhat you have done on this phone so far: {history}\n"


def progress(agent: Dialect) -> str:
    numbered = enumerate(agent.recent, len(agent.turns) - len(agent.recent) + 1)
    return "".join(f"Step {n}: {turn.memo}; " for n, turn in numbered if turn.memo)
