from ...errors import ConfigError
from ...specs.checks import JudgeCheck
from ..base import Decided, Scene


def read(check: JudgeCheck, scene: Scene) -> Decided:
    if scene.ask_judge is None:
        raise ConfigError(
            "A `judge:` check needs an episode to look at, so it belongs in 'expect'."
        )
    ruling = scene.ask_judge(check.judge)
    found = str(ruling.reason) or f"it does{' not' * (not ruling.holds)} hold"
    return Decided(ruling.holds, "it holds", found, ruling.step)
