"""What the assistant does through its accessibility service, and what Android logs of that."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .. import touch
from ..android import Android
from ..ui import TextField
from ..ui.geometry import DENSITY, px
from ..ui.tree import Node

Move = dict[str, Any]  # as in a task's `solution`: open, tap, type, key, swipe or scroll

_QUEUE_LENGTH = 10
_TAP_MS, _SWIPE_MS, _SAMPLE_MS = 50, 500, 16
_MOST_SCROLLS = 10
_FINGERS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class NotFound(Exception):
    """The move cannot be made on this screen."""


@dataclass(frozen=True)
class InputEvent:
    """An entry of the input dispatcher's queue of recent events."""

    time: float
    action: str
    point: tuple[float, float] | None = None  # in dp
    key: str = ""


class Hands:
    """Makes moves.

    A gesture or a global action goes through the input dispatcher. A click on a node, setting
    a text and starting an app do not, so they leave no event.
    """

    def __init__(self, android: Android) -> None:
        self._android = android
        self.uses_gestures = True
        self.events: deque[InputEvent] = deque(maxlen=_QUEUE_LENGTH)
        self._scrolls = 0

    def make(self, move: Move) -> tuple[dict[str, Any], bool]:
        """What it did, and whether that was the move and not a scroll in search of its target."""
        android = self._android
        if "tap" in move:
            return self._tap(move["tap"])
        if "open" in move:
            apps = (
                a for a in android.apps.listed.values() if move["open"] in (a.package, *a.names)
            )
            if not (app := next(apps, None)):
                raise NotFound(f"There is no app {move['open']}.")
            android.windows.launch(app)
            return {"type": "open"}, True
        if "type" in move:
            touch.type_text(android, move["type"])
            return {"type": "type"}, True
        if "key" in move:
            key = move["key"].upper()
            touch.press(android, key)
            self.events += [InputEvent(time.monotonic(), each, key=key) for each in ("DOWN", "UP")]
            return {"type": "key"}, True
        if (finger := move.get("swipe") or move.get("scroll")) in _FINGERS:
            return self._swipe(finger, bool(move.get("edge"))), True
        raise NotFound(f"I cannot {next(iter(move), 'do nothing')}.")

    def _tap(self, target: str | dict[str, str]) -> tuple[dict[str, Any], bool]:
        wanted = {"label": target} if isinstance(target, str) else target
        root = self._android.windows.active_layer().root
        found = min(_matches(root, wanted, False), key=lambda each: each[0], default=None)
        if not found:
            self._scrolls += 1
            if self._scrolls > _MOST_SCROLLS:
                self._scrolls = 0
                raise NotFound(f"I cannot find {target}.")
            return self._swipe("up", False), False
        self._scrolls, box = 0, found[1].visible
        x, y = box.x + (box.w - 1 / DENSITY) * float(wanted.get("at", 0.5)), box.centre[1]
        x, y = px(x) / DENSITY, px(y) / DENSITY  # a touch is on a whole pixel
        touch.tap(self._android, x, y)
        self._dispatch([(x, y), (x, y)], _TAP_MS)
        return {"type": "tap", "x": px(x), "y": px(y)}, True

    def _swipe(self, finger: str, from_the_edge: bool) -> dict[str, Any]:
        across, down = _FINGERS[finger]
        reach = 0.499 if from_the_edge else 0.2
        _, _, width, height = self._android.screen_box
        x, y = width * (0.5 - across * reach), height * (0.5 - down * reach)
        dx, dy = across * width * 0.4, down * height * 0.4
        touch.swipe(self._android, x, y, x + dx, y + dy, _SWIPE_MS)
        count = _SWIPE_MS // _SAMPLE_MS
        path = [(x + dx * n / count, y + dy * n / count) for n in range(count + 1)]
        self._dispatch(path, _SWIPE_MS)
        return {"type": "swipe"}

    def _dispatch(self, path: list[tuple[float, float]], ms: int) -> None:
        if not self.uses_gestures:
            return
        names, end = ["DOWN", *["MOVE"] * (len(path) - 2), "UP"], time.monotonic()
        for number, (name, point) in enumerate(zip(names, path, strict=True)):
            left = ms / 1000 * (1 - number / (len(path) - 1))
            self.events.append(InputEvent(end - left, name, point))


def _matches(node: Node, wanted: dict[str, str], in_a_button: bool) -> Iterator[tuple[int, Node]]:
    """Each node that fits, with its rank: a button, then a field, then a mere title."""
    widget = node.widget
    in_a_button = in_a_button or widget.takes_taps()
    names = (widget.attributes(node.view).get("text"), widget.desc, widget.id)
    if wanted.get("id", widget.id) == widget.id and wanted.get("label", widget.id) in names:
        yield (1 if isinstance(widget, TextField) else 0 if in_a_button else 2), node
    for child in node.children:
        yield from _matches(child, wanted, in_a_button)
