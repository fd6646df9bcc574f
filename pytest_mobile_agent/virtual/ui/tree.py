"""Widgets with their places. Painting, hit-testing and `uiautomator dump` all read this tree."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cmp_to_key, lru_cache
from itertools import starmap
from xml.sax.saxutils import escape

from .geometry import Box
from .paint import Painter
from .surface import Surface
from .widget import ViewState, Widget

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}


@dataclass
class Node:
    """A widget with its place."""

    widget: Widget
    box: Box
    clip: Box
    view: ViewState
    children: list["Node"]

    @property
    def visible(self) -> Box:
        return self.box.within(self.clip)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def paint(self, painter: Painter) -> None:
        widget = self.widget
        painter.clip = self.clip
        if widget.bg:
            painter.rect(self.box, widget.bg, widget.radius)
        if widget.border:
            painter.outline(self.box, widget.border, widget.radius)
        inner = widget.inner(self.box)
        if widget.clips:
            painter.clip = inner.within(self.clip)
        widget.paint(painter, inner, self.view)
        for child in self.children:
            child.paint(painter)

    def under(self, x: float, y: float, wants: Callable[[Widget], bool]) -> "Node | None":
        """The uppermost, innermost node at the point whose widget `wants` the touch."""
        box, reach = self.box, self.widget.reach
        if not Box(box.x - reach, box.y, box.w + 2 * reach, box.h).within(self.clip).holds(x, y):
            return None
        for child in reversed(self.children):
            if found := child.under(x, y, wants):
                return found
            if child.widget.bg and child.visible.holds(x, y):
                break  # what an opaque sibling covers cannot be touched
        return self if wants(self.widget) else None

    def to_xml(self, package: str, scale: float = 1, *, drawing_order: bool = True) -> str:
        """The window as a dump has it. Android's own `uiautomator` long had no `drawing-order`."""
        return self._to_xml(package, scale, 0, 0 if drawing_order else None)

    def _to_xml(
        self, package: str, scale: float, index: int, order: int | None, hosted: bool = False
    ) -> str:
        widget = self.widget
        left, top, right, bottom = (round(edge * scale) for edge in self.visible.pixels())
        values: dict[str, str | bool] = {
            "index": str(index),
            "text": "",
            "resource-id": f"{package}:id/{widget.id}" if widget.id else "",
            "class": widget.android_class,
            "package": package,
            "content-desc": widget.desc,
            "checkable": False,
            "checked": False,
            "clickable": widget.takes_taps(),
            "enabled": widget.enabled,
            "focusable": widget.takes_taps(),
            "focused": False,
            "scrollable": False,
            "long-clickable": widget.on_long_press is not None,
            "password": False,
            "selected": widget.selected,
            "bounds": f"[{left},{top}][{right},{bottom}]",
            **widget.attributes(self.view),
            **widget.positions(widget.inner(self.box), self.visible),
        }
        if order is not None:
            values["drawing-order"] = "0" if hosted else str(order)
            values["hint"] = getattr(widget, "hint", "")  # it came in the same version
        head = "<node " + " ".join(starmap(_attribute, values.items()))
        place_of = cmp_to_key(_compare_places)
        listed = list(enumerate(self.children, 1))
        if not hosted:  # a web page is listed in the order of its document
            listed.sort(key=lambda each: place_of(each[1].box))
        inside = "".join(
            node._to_xml(package, scale, n, None if order is None else rank, hosted)
            for n, (rank, node) in enumerate(listed)
        )
        if isinstance(widget, Surface):
            inside = "".join(
                place(child, box, self.view, self.visible)._to_xml(package, scale, n, order, True)
                for n, (child, box) in enumerate(widget.contents(self.box))
            )
        return f"{head}>{inside}</node>" if inside else f"{head} />"


def place(widget: Widget, box: Box, view: ViewState, clip: Box | None = None) -> Node:
    clip = clip or box
    inner_clip = box.within(clip) if widget.clips else clip
    children = [
        place(child, child_box, view, inner_clip)
        for child, child_box in widget.arrange(widget.inner(box), view)
        if child_box.overlaps(inner_clip)
    ]
    return Node(widget, box, clip, view, children)


def _compare_places(one: Box, other: Box) -> int:
    """The order in which Android lists siblings, whichever is drawn on top.

    From the top down; of those on one level the leftmost, the highest, the tallest, the widest.
    """
    a, b = one.pixels(), other.pixels()
    if a[3] <= b[1] or b[3] <= a[1]:
        return a[1] - b[1]
    return a[0] - b[0] or a[1] - b[1] or b[3] - a[3] or b[2] - a[2]


@lru_cache(maxsize=2048, typed=True)
def _attribute(name: str, value: str | bool) -> str:
    if isinstance(value, bool):
        return f'{name}="{str(value).lower()}"'
    return f'{name}="{escape(_NOT_XML.sub(".", value), _ENTITIES)}"'
