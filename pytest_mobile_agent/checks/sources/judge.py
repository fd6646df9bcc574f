from ...errors import ConfigError
from ...specs.checks import JudgeCheck
from ..base import Decided, Scene


def read(check: JudgeCheck, scene: Scene) -> Decided:
    if scene.ask_judge is None:
        raise ConfigError(
            "A `judge:` check needs an episode to look at, so it belongs in 'expect'."
        )
    holds, reason = scene.ask_judge(check.judge)
    return Decided(holds, "it holds", reason or f"it does{' not' * (not holds)} hold")
