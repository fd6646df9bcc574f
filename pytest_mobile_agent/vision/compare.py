"""Whether two screenshots show the same screen."""

from PIL import Image, ImageChops

_STATUS_BAR_SHARE = 0.045  # of the long side; holds the clock on phones with and without a notch
_CURSOR_WIDTH_SHARE = 0.007  # of the short side: a text cursor is 2 dp wide
_CURSOR_HEIGHT_SHARE = 0.07
_NOISE = 8
_ABOVE_NOISE = ([0] * (_NOISE + 1) + [255] * (255 - _NOISE)) * 3


def status_bar_height(screen: Image.Image, given: int | None = None) -> int:
    return round(max(screen.size) * _STATUS_BAR_SHARE) if given is None else given


def differs(a: Image.Image, b: Image.Image, status_bar_px: int | None = None) -> bool:
    """The status bar, with its clock, and a blinking text cursor do not count."""
    if a is b:
        return False
    if a.size != b.size:
        return True
    top = status_bar_height(a, status_bar_px)
    if _plainly_differs(a, b, top):
        return True
    difference = ImageChops.difference(a, b)
    difference.paste(0, (0, 0, a.width, top))
    rough = difference.getbbox()
    box = rough and difference.crop(rough).point(_ABOVE_NOISE).getbbox()
    if box is None:
        return False
    width, height = box[2] - box[0], box[3] - box[1]
    thin = width <= max(min(a.size) * _CURSOR_WIDTH_SHARE, 2)
    return not (thin and 3 * width <= height <= max(a.size) * _CURSOR_HEIGHT_SHARE)


def _plainly_differs(a: Image.Image, b: Image.Image, top: int) -> bool:
    """In two columns of a sample, which are further apart than a cursor is wide. Most steps do."""
    gap = round(min(a.size) * _CURSOR_WIDTH_SHARE) + 8
    if a.width < gap or a.height - top < gap:
        return False
    size, below = (a.width // gap, (a.height - top) // gap), (0, top, *a.size)
    samples = (each.resize(size, Image.Resampling.NEAREST, below) for each in (a, b))
    box = ImageChops.difference(*samples).point(_ABOVE_NOISE).getbbox()
    return box is not None and box[2] - box[0] > 1


class ScreenIndex:
    """Numbers screens so that one seen before gets the same number, without keeping them whole."""

    _SHRINK = 8
    _TOLERANCE = 12

    def __init__(self, status_bar_px: int | None = None) -> None:
        self._status_bar_px = status_bar_px
        self._seen: list[Image.Image] = []

    def number(self, image: Image.Image, unlike: int | None = None) -> int:
        """`unlike` is a screen that this one is known to differ from."""
        top = status_bar_height(image, self._status_bar_px)
        small = image.reduce(self._SHRINK, (0, min(top, image.height - 1), *image.size)).convert(
            "L"
        )
        for number, known in enumerate(self._seen):
            if number != unlike and known.size == small.size:
                difference = ImageChops.difference(known, small)
                if not any(difference.histogram()[self._TOLERANCE + 1 :]):
                    return number
        self._seen.append(small)
        return len(self._seen) - 1
