"""One picture, decoded at most once and encoded at most once."""

import io
from functools import cached_property

from PIL import Image

from ..specs.pictures import check_size
from .png import to_png


class Frame:
    def __init__(self, image: Image.Image, png: bytes | None = None) -> None:
        self.image = image if image.mode == "RGB" else image.convert("RGB")
        self._png = png

    @classmethod
    def decode(cls, data: bytes) -> "Frame":
        """Raises ValueError for anything that is not a whole picture."""
        check_size(data)
        try:
            image = Image.open(io.BytesIO(data))
            image.load()
        except (OSError, SyntaxError, Image.DecompressionBombError) as error:
            raise ValueError(f"not a readable picture ({error})") from None
        return cls(image, data if image.format == "PNG" else None)

    @property
    def png(self) -> bytes:
        if self._png is None:
            self._png = to_png(self.image)
        return self._png

    @cached_property
    def is_black(self) -> bool:
        return self.image.getbbox() is None


def encode(image: Image.Image, kind: str, **options: int) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def shrunk(image: Image.Image, longest_side: int) -> Image.Image:
    scale = longest_side / max(image.size)
    if scale >= 1:
        return image
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
