import codecs

from ...specs.checks import FileCheck
from ..base import Reading, Scene


def read(check: FileCheck, scene: Scene) -> Reading:
    data = scene.phone.files.read(check.file)
    wide = (data or b"").startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = None if data is None else data.decode("utf-16" if wide else "utf-8-sig", "replace")
    return Reading.of_text(text, "no such file")
