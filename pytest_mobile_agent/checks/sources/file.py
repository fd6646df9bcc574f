from ...specs.checks import FileCheck
from ..base import Reading, Scene


def read(check: FileCheck, scene: Scene) -> Reading:
    data = scene.phone.files.read(check.file)
    texts = [] if data is None else [data.decode("utf-8-sig", errors="replace")]
    return Reading(texts, True, "no such file")
