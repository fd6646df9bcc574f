"""What all widgets share. A screen builds new ones from its state for every frame and touch."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from .geometry import FILL, Box
from .paint import Painter

Handler = Callable[[], object]
Size = tuple[float, float]


@dataclass(eq=False)
class Entry:
    """The contents of a text field, which a screen keeps.

    Setting `text` to something else puts the cursor at its end.
    """

    text: str = ""
    all_selected: bool = False
    shows_bar: bool = field(default=False, init=False)  # Cut, Copy and Paste, and the handles
    _selected: tuple[str, int, int] = field(default=("", 0, 0), init=False, repr=False)

    @property
    def _ends(self) -> tuple[int, int]:
        if self.all_selected:
            return 0, len(self.text)
        text, anchor, cursor = self._selected
        return (anchor, cursor) if text == self.text else (len(self.text), len(self.text))

    @property
    def selection(self) -> tuple[int, int]:
        """Its start and end. With nothing selected, both are the cursor."""
        return min(self._ends), max(self._ends)

    @property
    def cursor(self) -> int:
        """The end of the selection that moved last."""
        return self._ends[1]

    def select(self, anchor: int, cursor: int | None = None) -> None:
        """Selects between the offsets, or with only one puts the cursor there."""
        ends = anchor, anchor if cursor is None else cursor
        anchor, cursor = (min(max(each, 0), len(self.text)) for each in ends)
        self._selected = self.text, anchor, cursor
        self.all_selected = self.shows_bar = False


@dataclass
class ViewState:
    """What a screen remembers between builds, besides its app's own state."""

    focus: Entry | None = None
    touched: Entry | None = None  # the field that a finger was last on
    scrolled: dict[str, float] = field(default_factory=dict)
    cursor_lit: bool = True
    swiped: object = None  # the key of the `SwipeRow` that shows its actions


@dataclass(kw_only=True, eq=False)
class Widget:
    """A box on the screen, with its style and its handlers."""

    android_class: ClassVar[str] = "android.view.View"
    clips: ClassVar[bool] = False
    reach: ClassVar[float] = 0  # how far to each side of its box it takes touches

    id: str = ""  # dumped as PACKAGE:id/ID
    desc: str = ""  # dumped as content-desc; every icon-only button needs one
    on_tap: Handler | None = None
    on_long_press: Handler | None = None
    on_swipe: Callable[[str], object] | None = None  # gets the way the finger moved
    on_pinch: Callable[[float], object] | None = None  # gets the scale; above 1 zooms in
    enabled: bool = True
    selected: bool = False
    width: float | None = None
    height: float | None = None
    grow: float = 0  # share of the space left over in a Row or Column
    pad: float | tuple[float, float] | tuple[float, float, float, float] = 0  # x, y or l, t, r, b
    bg: str = ""
    border: str = ""
    radius: float = 0
    anchor: tuple[float, float] | None = None  # place in a Stack, 0..1 each way; None fills it
    _sizes: dict[float, Size] = field(default_factory=dict, init=False, repr=False)

    def size(self, room: float) -> Size:
        """The outer size wanted when there is `room` dp of width."""
        if room not in self._sizes:
            left, top, right, bottom = self._padding()
            width = room if self.width == FILL else self.width
            w, h = self.measure((room if width is None else width) - left - right)
            self._sizes[room] = (
                min(w + left + right, room) if width is None else width,
                h + top + bottom if self.height is None else self.height,
            )
        return self._sizes[room]

    def inner(self, box: Box) -> Box:
        if not self.pad:
            return box
        left, top, right, bottom = self._padding()
        return Box(box.x + left, box.y + top, box.w - left - right, box.h - top - bottom)

    def _padding(self) -> tuple[float, ...]:
        return (self.pad * 2)[:4] if isinstance(self.pad, tuple) else (self.pad,) * 4

    def measure(self, room: float) -> Size:
        """The size of the contents, without padding."""
        return 0, 0

    def arrange(self, box: Box, view: ViewState) -> Iterator[tuple["Widget", Box]]:
        """Each child with its place."""
        return iter(())

    def paint(self, painter: Painter, box: Box, view: ViewState) -> None:
        """Draw the contents. Background, border and children are drawn by the tree."""

    def attributes(self, view: ViewState) -> dict[str, str | bool]:
        """What `uiautomator dump` says about it, beyond the shared attributes."""
        return {}

    def positions(self, box: Box, visible: Box) -> dict[str, str]:
        """Attributes that say where its parts are, in thousandths of `visible`.

        Android tells these to a service that asks, and has none in a dump. Solutions need them.
        """
        return {}

    def takes_taps(self) -> bool:
        return self.on_tap is not None or self.on_long_press is not None

    def tapped(self, box: Box, x: float, view: ViewState) -> None:
        if self.on_tap:
            self.on_tap()

    def takes_drag(self, dx: float, dy: float) -> bool:
        return self.on_swipe is not None and abs(dx) > abs(dy)

    def dragged(self, box: Box, x: float, dx: float, dy: float, view: ViewState) -> None:
        """A finger moved by (dx, dy) and left the screen at `x`."""
        if self.on_swipe:
            self.on_swipe("right" if dx > 0 else "left")
