from ...errors import PhoneError
from ...specs.checks import ScreenTextCheck
from ..base import Reading, Scene


def read(check: ScreenTextCheck, scene: Scene) -> Reading:
    tree = scene.phone.ui_tree()
    words = [text for each in tree for text in dict.fromkeys([each.text, each.description]) if text]
    if not words:
        raise PhoneError("The screen's UI tree has no text: the app may draw its own.")
    return Reading(words)
