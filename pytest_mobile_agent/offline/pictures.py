"""A dataset's screenshots, and the picture of a miss."""

from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw

from ..errors import HarnessError
from ..specs.pictures import check_size
from ..vision.frame import Frame, encode, shrunk
from ..vision.marks import marked
from .moves import Box, Move, Point, pixels

_KEPT_SIDE = 900
_TARGET, _WHITE = (0, 90, 255), (255, 255, 255)


class DataError(HarnessError):
    """An example cannot be put to an agent, or has no prediction."""


def find_picture(folder: Path, name: str) -> Path:
    """Some files leave out the extension, and some begin with the folder's own name."""
    written = name.replace("\\", "/")
    spellings = [written, written.removeprefix(f"{folder.name}/")]
    try:
        root = folder.resolve()
        for path in (root / f"{each}{end}" for each in spellings for end in ("", ".png", ".jpg")):
            if not (path := path.resolve()).is_relative_to(root):
                raise DataError(f"The picture {name!r} leads out of the images folder, {folder}.")
            if path.is_file():
                return path
    except (OSError, ValueError, RuntimeError) as error:
        raise DataError(f"The picture {name!r:.200} cannot be looked up: {error}.") from None
    raise DataError(f"The picture {name!r} is missing from {folder}.")


def open_picture(path: Path) -> Image.Image:
    """It is shared, so draw on a copy."""
    try:
        return _decoded(path, path.stat().st_mtime_ns)
    except (OSError, ValueError) as error:
        raise DataError(f"{path}: {error}.") from None


@lru_cache(maxsize=2)
def _decoded(path: Path, _modified: int) -> Image.Image:
    check_size(path)  # before all of it is read
    return Frame.decode(path.read_bytes()).image


def picture_of_miss(screen: Image.Image, box: Box | None, expected: Move, got: Move) -> bytes:
    """A small JPEG: the target as a blue box, or else a blue dot, and the agent's touch in red."""
    picture = shrunk(screen, _KEPT_SIDE).copy()
    draw, size = ImageDraw.Draw(picture), picture.size
    target: Point | None = expected.point if expected.kind != "swipe" else None
    for colour, extra in ((_WHITE, 2), (_TARGET, 0)):
        if box and box[0] <= box[2] and box[1] <= box[3]:
            (left, top), (right, bottom), out = (
                pixels(box[:2], size),
                pixels(box[2:], size),
                4 + extra,
            )
            draw.rectangle(
                (left - out, top - out, right + out, bottom + out), None, colour, out + extra
            )
        elif target:
            draw.circle(pixels(target, size), 9 + extra, colour)
    return encode(marked(picture, got.as_action(size)) or picture, "JPEG", quality=80)
