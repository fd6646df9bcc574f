from ...specs.checks import AnswerCheck
from ..base import Reading, Scene


def read(check: AnswerCheck, scene: Scene) -> Reading:
    return Reading([] if scene.answer is None else [scene.answer], True, "no answer")
