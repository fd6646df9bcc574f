"""The size of a picture is checked before it is decoded: a small file can unpack to gigabytes."""

import io
import warnings
from pathlib import Path

MAX_PIXELS = 40_000_000  # an 8K screen has 33 million
MAX_PICTURE_BYTES = 100 * 1024 * 1024


class TooLarge(ValueError):
    pass


def check_size(picture: bytes | Path) -> None:
    """Reads only the header. What is no picture at all is left for the decoder to refuse."""
    from PIL import Image  # collecting tasks seldom needs it

    if isinstance(picture, Path) and picture.stat().st_size > MAX_PICTURE_BYTES:
        raise TooLarge(f"the picture's file is over {MAX_PICTURE_BYTES >> 20} MB")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(picture) if isinstance(picture, bytes) else picture) as image,
        ):
            fits = image.width * image.height <= MAX_PIXELS
    except Image.DecompressionBombError:
        fits = False
    except (OSError, SyntaxError, ValueError):
        return
    if not fits:
        raise TooLarge(f"the picture has over {MAX_PIXELS // 10**6} million pixels")
