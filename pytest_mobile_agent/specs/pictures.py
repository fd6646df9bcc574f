"""The size of a picture is checked before it is decoded: a small file can unpack to gigabytes."""

import io
import math
import struct
import warnings
from pathlib import Path

MAX_PIXELS = 40_000_000  # an 8K screen has 33 million
MAX_PICTURE_BYTES = 100 * 1024 * 1024


class TooLarge(ValueError):
    def __init__(self, what: str = f"has over {MAX_PIXELS // 10**6} million pixels") -> None:
        super().__init__(f"the picture {what}")


def check_size(picture: bytes | Path) -> None:
    """Reads only the header. What is no picture at all is left for the decoder to refuse."""
    if isinstance(picture, Path) and picture.stat().st_size > MAX_PICTURE_BYTES:
        raise TooLarge(f"is over {MAX_PICTURE_BYTES >> 20} MB")
    if _pixels(picture) > MAX_PIXELS:
        raise TooLarge


def _pixels(picture: bytes | Path) -> float:
    if isinstance(picture, bytes) and picture[12:16] == b"IHDR":  # a PNG, as every capture is
        return float(math.prod(struct.unpack(">2I", picture[16:24].ljust(8, b"\0"))))
    from PIL import Image  # collecting tasks seldom needs it

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(picture) if isinstance(picture, bytes) else picture) as image,
        ):
            return image.width * image.height
    except Image.DecompressionBombError:
        return math.inf
    except (OSError, SyntaxError, ValueError):
        return 0
