"""Reading the words on a screenshot. Needs the `ocr` extra."""

from functools import cache
from importlib.util import find_spec
from typing import Any

from PIL import Image

from ..errors import ConfigError
from .frame import shrunk

_LONGEST_SIDE = 1280  # phone text stays legible, in a third of the time

Bounds = tuple[int, int, int, int]


def require_ocr(otherwise: str = "") -> None:
    if not (find_spec("rapidocr") and find_spec("onnxruntime")):
        fix = f"Run: pip install rapidocr onnxruntime\n{otherwise}".strip()
        raise ConfigError(f"OCR is not installed. {fix}")


@cache
def _engine() -> Any:
    require_ocr()
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.use_cls": False,
            "Global.log_level": "error",
            "Det.limit_side_len": 480,  # or it enlarges what was just shrunk
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # each xdist worker has an engine
        }
    )


def read_text(screen: Image.Image) -> list[tuple[str, Bounds]]:
    """Each line of text with its box, from the top down."""
    small = shrunk(screen, _LONGEST_SIDE)
    scale, result = screen.width / small.width, _engine()(small)
    lines = []
    for text, corners in zip(
        result.txts or (), () if result.boxes is None else result.boxes, strict=True
    ):
        xs, ys = ([round(float(corner[axis]) * scale) for corner in corners] for axis in (0, 1))
        lines.append((str(text), (min(xs), min(ys), max(xs), max(ys))))
    return lines
