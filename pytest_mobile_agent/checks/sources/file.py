from ...specs.checks import FileCheck
from ..base import Reading, Scene


def read(check: FileCheck, scene: Scene) -> Reading:
    data = scene.phone.files.read(check.file)
    text = None if data is None else data.decode("utf-8-sig", errors="replace")
    return Reading.of_text(text, "no such file")
