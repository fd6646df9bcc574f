"""A picture that is decoded and encoded at most once."""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, SupportsIndex

from PIL import Image

from ..specs.pictures import check_size
from .png import may_be_ours, read_rows, size_of, to_png
from .regions import Box

CURSOR_WIDTH_SHARE = 0.007  # of the short side: a text cursor is 2 dp wide


if TYPE_CHECKING:
    from functools import cached_property

    cached = cached_property
else:

    class cached:
        """`cached_property` without the lock by which Python 3.11 makes all frames take turns."""

        def __init__(self, make: Callable[[Any], object]) -> None:
            self._make = make

        def __get__(self, frame: object, _: type) -> object:
            if frame is None:
                return self
            return vars(frame).setdefault(self._make.__name__, self._make(frame))


class Frame:
    """A picture, with its PNG once that is known. Nothing may draw on its `image`."""

    taken_by: float | None = None  # by `time.monotonic`, if well before it had arrived
    size: tuple[int, int]
    _png: bytes | None = None

    def __init__(self, image: Image.Image, png: bytes | None = None) -> None:
        self._png = image.frame.png if isinstance(image, _Untouched) else png
        self._image = image if image.mode == "RGB" else image.convert("RGB")
        self.size = image.size

    @classmethod
    def decode(cls, data: bytes) -> "Frame":
        """Reads a picture. Raises ValueError for anything that is not a whole one."""
        check_size(data)
        if may_be_ours(data) and (sample := _sample_in(data)):
            return _Packed(data, sample)
        try:
            image = Image.open(io.BytesIO(data))
            image.load()
        except (OSError, SyntaxError, Image.DecompressionBombError) as error:
            raise ValueError(f"not a readable picture ({error})") from None
        return Frame(image, data if image.format == "PNG" else None)

    @property
    def image(self) -> Image.Image:
        return self._image

    @cached
    def png(self) -> bytes:
        self._png = self._png or to_png(self.image)
        return self._png

    @cached
    def sample(self) -> Image.Image:
        return sample_of(self.image)

    @cached
    def is_black(self) -> bool:
        return self.sample.getbbox() is None and self.image.getbbox() is None

    @cached
    def last_marked(self) -> dict[str, bytes]:
        """Its latest marked picture, by the action. A phone shows the same frame many times."""
        return {}

    def crop(self, box: Box) -> Image.Image:
        return self.image.crop(box)

    def own_pixels(self) -> Image.Image:
        """A picture that may be drawn on."""
        return self.image.copy()

    def screenshot(self) -> Image.Image:
        """The same, made only when it is used. Until then, its PNG is this frame's."""
        return _Untouched(self)

    def compact(self) -> "Frame":
        """The same frame for keeping, without its pixels."""
        return _Compact(self.png, self.sample)

    def is_known_to_equal(self, other: "Frame") -> bool:
        """Whether that can be told without a look at the pixels."""
        return self is other or (self._png is not None and self._png == other._png)

    def likely_changes(self, other: "Frame") -> list[Box]:
        """Where to look first for a difference, if that is known."""
        return []


class _Compact(Frame):
    def __init__(self, png: bytes, sample: Image.Image) -> None:
        self._png, self.size, self.sample = png, size_of(png), sample

    @property
    def image(self) -> Image.Image:
        return read_rows(self.png) or Frame.decode(self.png).image


class _Packed(_Compact):
    """A PNG of which only the sample has been read, since most steps need no more."""

    @cached
    def image(self) -> Image.Image:
        return super().image


@lru_cache(maxsize=8)  # a fifth of all steps come back to a recent screen
def _sample_in(data: bytes) -> Image.Image | None:
    """The sample of a whole PNG of our own writer. Else None."""
    size = size_of(data)
    gap = sample_gap(size)
    if min(size) < gap or not (rows := read_rows(data, gap)):
        return None
    across = size[0] // gap
    cells = 0, 0, across * gap, rows.height
    return rows.resize((across, rows.height), Image.Resampling.NEAREST, cells)


class _Untouched(Image.Image):
    """Loads as a file's picture does, and is a plain image from then on."""

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.frame, self._mode, self._size = frame, "RGB", frame.size

    def load(self) -> Any:
        if frame := vars(self).get("frame"):
            self.im = frame.own_pixels().im
            self.__class__ = Image.Image  # type: ignore[assignment]
            vars(self).pop("frame", None)
        return Image.Image.load(self)

    def __eq__(self, other: object) -> bool:
        self.load()
        return self == other

    __hash__ = None  # type: ignore[assignment]

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        self.load()
        return self.__reduce_ex__(protocol)


def sample_gap(size: tuple[int, int]) -> int:
    """The distance between a sample's pixels, which is more than a cursor is wide."""
    return round(min(size) * CURSOR_WIDTH_SHARE) + 8


def sample_of(image: Image.Image) -> Image.Image:
    gap = sample_gap(image.size)
    width, height = max(image.width // gap, 1), max(image.height // gap, 1)
    whole_cells = 0, 0, min(width * gap, image.width), min(height * gap, image.height)
    return image.resize((width, height), Image.Resampling.NEAREST, whole_cells)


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
