"""Controls that take a precise drag: wheels, ranges, reordering and cropping."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial

from .controls import Grip, Icon, Text
from .geometry import Box
from .paint import Painter
from .widget import Size, ViewState, Widget

Edges = tuple[float, float, float, float]  # left, top, right, bottom, each from 0 to 1


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@dataclass(eq=False)
class Wheel(Widget):
    """A wheel of options, turned by a swipe or by a tap on a neighbour.

    Its five rows have the ids ID_minus2, ID_minus1, ID_value, ID_plus1 and ID_plus2.
    """

    android_class = "android.widget.NumberPicker"
    clips = True
    _ROW = 40
    _NAMES = ("minus2", "minus1", "value", "plus1", "plus2")

    options: Sequence[str]
    current: int
    on_change: Callable[[int], object]
    _: KW_ONLY
    wraps: bool = False

    def measure(self, room: float) -> Size:
        return room, len(self._NAMES) * self._ROW

    def _turn(self, by: int) -> None:
        wanted, count = self.current + by, len(self.options)
        self.on_change(wanted % count if self.wraps else min(max(wanted, 0), count - 1))

    def paint(self, painter: Painter, box: Box, view: ViewState) -> None:
        painter.rect(box.centred(box.w, self._ROW), "container", 8)

    def arrange(self, box: Box, view: ViewState) -> Iterator[tuple[Widget, Box]]:
        for by, name in enumerate(self._NAMES, -2):
            if self.wraps or 0 <= self.current + by < len(self.options):
                label = Text(
                    self.options[(self.current + by) % len(self.options)],
                    id=f"{self.id}_{name}",
                    font=17 - abs(by),
                    colour=("text", "muted", "disabled")[abs(by)],
                    centred=True,
                    selected=not by,
                    on_tap=partial(self._turn, by),
                )
                yield label, Box(box.x, box.y + (by + 2) * self._ROW, box.w, self._ROW)

    def takes_drag(self, dx: float, dy: float) -> bool:
        return abs(dy) >= abs(dx)

    def dragged(self, box: Box, x: float, dx: float, dy: float, view: ViewState) -> None:
        self._turn(round(-dy / self._ROW))


@dataclass(eq=False)
class RangeSlider(Widget):
    """A slider with two thumbs, from 0 to 1 across its whole width. A touch moves the nearer."""

    android_class = "android.widget.SeekBar"
    _THUMB = 20
    reach = _THUMB  # half of a thumb at either end lies outside the track

    low: float
    high: float
    on_change: Callable[[float, float], object]

    def measure(self, room: float) -> Size:
        return room, 44

    def paint(self, painter: Painter, box: Box, view: ViewState) -> None:
        track = box.centred(box.w, 6)
        start, end = box.x + box.w * self.low, box.x + box.w * self.high
        painter.rect(track, "line", 3)
        painter.rect(track._replace(x=start, w=end - start), "primary")
        for x in (start, end):
            painter.circle(x, track.centre[1], self._THUMB / 2, "primary")

    def arrange(self, box: Box, view: ViewState) -> Iterator[tuple[Widget, Box]]:
        for name, value in (("start_thumb", self.low), ("end_thumb", self.high)):
            left = clamp(box.w * value - self._THUMB / 2, 0, box.w - self._THUMB)
            yield Widget(id=name), Box(box.x + left, box.y, self._THUMB, box.h)

    def _move(self, box: Box, start: float, end: float) -> None:
        grabbed, value = ((x - box.x) / box.w for x in (start, end))
        if self.high - self.low < 0.02:  # the thumbs overlap, so the direction decides
            grabbed = value
        if grabbed < (self.low + self.high) / 2:
            self.on_change(clamp(value, 0, self.high), self.high)
        else:
            self.on_change(self.low, clamp(value, self.low, 1))

    def takes_taps(self) -> bool:
        return True

    def tapped(self, box: Box, x: float, view: ViewState) -> None:
        self._move(box, x, x)

    def takes_drag(self, dx: float, dy: float) -> bool:
        return abs(dx) > abs(dy)

    def dragged(self, box: Box, x: float, dx: float, dy: float, view: ViewState) -> None:
        self._move(box, x - dx, x)


def reorder_handle(row_height: float, on_move: Callable[[int], object]) -> Widget:
    """The handle of a row in a list of equal rows. `on_move` gets how many places it went down."""
    return Grip(
        Icon("drag_horizontal_variant"),
        id="drag_handle",
        width=44,
        height=row_height,
        on_move=lambda dx, dy: on_move(round(dy / row_height)),
    )


@dataclass(eq=False)
class CropFrame(Widget):
    """A frame with four corners to drag, over a picture. What lies outside it is dimmed."""

    _GRIP = 32
    _SMALLEST = 0.15

    edges: Edges
    on_change: Callable[[Edges], object]

    def _frame(self, box: Box) -> Box:
        left, top, right, bottom = self.edges
        w, h = box.w, box.h
        return Box(box.x + left * w, box.y + top * h, (right - left) * w, (bottom - top) * h)

    def paint(self, painter: Painter, box: Box, view: ViewState) -> None:
        frame = self._frame(box)
        for outside in (
            box._replace(h=frame.y - box.y),
            box._replace(y=frame.bottom, h=box.bottom - frame.bottom),
            frame._replace(x=box.x, w=frame.x - box.x),
            frame._replace(x=frame.right, w=box.right - frame.right),
        ):
            painter.rect(outside, "#000000", opacity=0.55)
        painter.outline(frame, "#ffc400", 0, 2)

    def arrange(self, box: Box, view: ViewState) -> Iterator[tuple[Widget, Box]]:
        frame, side = self._frame(box), self._GRIP
        for across, x, column in ((0, frame.x, "left"), (2, frame.right, "right")):
            for down, y, row in ((1, frame.y, "top"), (3, frame.bottom, "bottom")):
                pull = partial(self._pull, box, across, down)
                grip = Grip(
                    Icon("circle", colour="#ffc400"), id=f"crop_{row}_{column}", on_move=pull
                )
                yield grip, Box(x - side / 2, y - side / 2, side, side)

    def _pull(self, box: Box, across: int, down: int, dx: float, dy: float) -> None:
        edges = list(self.edges)
        for edge, by in ((across, dx / box.w), (down, dy / box.h)):
            if edge < 2:
                edges[edge] = clamp(edges[edge] + by, 0, edges[edge + 2] - self._SMALLEST)
            else:
                edges[edge] = clamp(edges[edge] + by, edges[edge - 2] + self._SMALLEST, 1)
        self.on_change((edges[0], edges[1], edges[2], edges[3]))
