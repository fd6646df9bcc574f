"""Containers. A child that is None is left out, so `Text(x) if x else None` reads naturally."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from .geometry import FILL, Box
from .widget import Size, ViewState, Widget

Align = Literal["start", "centre", "end", "stretch"]
_SHARE = {"start": 0, "centre": 0.5, "end": 1, "stretch": 0}


@dataclass(eq=False)
class Group(Widget):
    children: Sequence[Widget | None] = ()

    @property
    def shown(self) -> list[Widget]:
        return [child for child in self.children if child is not None]


@dataclass(kw_only=True, eq=False)
class Line(Group):
    android_class = "android.widget.LinearLayout"

    gap: float = 0
    justify: Align = "start"  # along the line, when no child grows

    def _gaps(self) -> float:
        return self.gap * max(len(self.shown) - 1, 0) if self.gap else 0

    def _share_out(self, lengths: list[float], room: float) -> list[float]:
        """`lengths`, with those of the growing children replaced by their share of the rest."""
        pairs = list(zip([child.grow for child in self.shown], lengths, strict=True))
        if not (weight := sum([grow for grow, _ in pairs])):
            return lengths
        spare = max(room - self._gaps() - sum([n for grow, n in pairs if not grow]), 0)
        return [spare * grow / weight if grow else n for grow, n in pairs]

    def _lead(self, lengths: list[float], room: float) -> float:
        share = _SHARE[self.justify]
        return (room - sum(lengths) - self._gaps()) * share if share else 0


@dataclass(kw_only=True, eq=False)
class Row(Line):
    align: Align = "centre"

    def _widths(self, room: float) -> list[float]:
        return self._share_out([0 if c.grow else c.size(room)[0] for c in self.shown], room)

    def measure(self, room: float) -> Size:
        widths = self._widths(room)
        heights = [child.size(w)[1] for child, w in zip(self.shown, widths, strict=True)]
        return sum(widths) + self._gaps(), max(heights, default=0)

    def arrange(self, box: Box, view: ViewState) -> Iterator[tuple[Widget, Box]]:
        widths = self._widths(box.w)
        x = box.x + self._lead(widths, box.w)
        for child, w in zip(self.shown, widths, strict=True):
            h = box.h if self.align == "stretch" else child.size(w)[1]
            yield child, Box(x, box.y + (box.h - h) * _SHARE[self.align], w, h)
            x += w + self.gap


@dataclass(kw_only=True, eq=False)
class Column(Line):
    align: Align = "stretch"

    def measure(self, room: float) -> Size:
        sizes = [child.size(room) for child in self.shown]
        return max((w for w, _ in sizes), default=0), sum(h for _, h in sizes) + self._gaps()

    def arrange(self, box: Box, view: ViewState) -> Iterator[tuple[Widget, Box]]:
        heights = self._share_out([0 if c.grow else c.size(box.w)[1] for c in self.shown], box.h)
        y = box.y + self._lead(heights, box.h)
        for child, h in zip(self.shown, heights, strict=True):
            stretched = self.align == "stretch" and child.width is None
            w = box.w if stretched else child.size(box.w)[0]
            yield child, Box(box.x + (box.w - w) * _SHARE[self.align], y, w, h)
            y += h + self.gap


@dataclass(kw_only=True, eq=False)
class Stack(Group):
    """Children on top of each other, the last uppermost, each placed by its `anchor`."""

    android_class = "android.widget.FrameLayout"
    clips = True

    def measure(self, room: float) -> Size:
        sizes = [child.size(room) for child in self.shown]
        return max((w for w, _ in sizes), default=0), max((h for _, h in sizes), default=0)

    def arrange(self, box: Box, view: ViewState) -> Iterator[tuple[Widget, Box]]:
        for child in self.shown:
            if child.anchor is None:
                yield child, box
            else:
                (w, h), (across, down) = child.size(box.w), child.anchor
                h = box.h if h == FILL else h
                yield child, Box(box.x + (box.w - w) * across, box.y + (box.h - h) * down, w, h)


@dataclass(kw_only=True, eq=False)
class Scroll(Group):
    """A vertical list. Its position is remembered under `key`, so a new key starts afresh."""

    android_class = "androidx.recyclerview.widget.RecyclerView"
    clips = True

    grow: float = 1
    gap: float = 0
    key: str = "list"
    from_end: bool = False  # rests at its last row, like a conversation
    _overflow: float = field(default=0, init=False)

    def measure(self, room: float) -> Size:
        return Column(self.children, gap=self.gap).measure(room)

    def arrange(self, box: Box, view: ViewState) -> Iterator[tuple[Widget, Box]]:
        height = self.measure(box.w)[1]
        self._overflow = max(height - box.h, 0)
        moved = self._moved(view)
        top = box.y - (self._overflow - moved if self.from_end else moved)
        return Column(self.children, gap=self.gap).arrange(Box(box.x, top, box.w, height), view)

    def _moved(self, view: ViewState) -> float:
        return min(view.scrolled.get(self.key, 0), self._overflow)

    def attributes(self, view: ViewState) -> dict[str, str | bool]:
        return {"scrollable": self._overflow > 0}

    def takes_drag(self, dx: float, dy: float) -> bool:
        return abs(dy) >= abs(dx) or super().takes_drag(dx, dy)

    def dragged(self, box: Box, x: float, dx: float, dy: float, view: ViewState) -> None:
        if abs(dx) > abs(dy):
            super().dragged(box, x, dx, dy, view)
            return
        moved = self._moved(view) + round(dy if self.from_end else -dy)
        view.scrolled[self.key] = min(max(moved, 0), self._overflow)
