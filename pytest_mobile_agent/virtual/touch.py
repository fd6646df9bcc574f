"""Fingers and keys, delivered to the windows. Coordinates are in dp."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from .android import Android
from .system import bars, selection
from .ui import Grip, TextField, Widget
from .ui.surface import Surface
from .ui.tree import Node
from .windows import Layer

if TYPE_CHECKING:
    from .apps.dialer.store import CallLog

_SLOP = 8
_LONG_PRESS_MS = 400
_FLING_SPEED = 1.5  # dp a millisecond; a faster swipe keeps the list moving
_VOLUME_STEPS = {"VOLUME_UP": 1, "VOLUME_DOWN": -1}


def _under(
    android: Android,
    x: float,
    y: float,
    wants: Callable[[Widget], bool],
    layers: list[Layer] | None = None,
) -> Node | None:
    """The node that gets a touch, which is in the uppermost window at the point."""
    for layer in reversed((layers or android.windows.layers()) if android.windows.awake else []):
        if layer.root.box.holds(x, y):
            found = layer.root.under(x, y, wants)
            return found if found and found.widget.enabled else None
    return None


def _is_surface(widget: Widget) -> bool:
    return isinstance(widget, Surface)


def tap(android: Android, x: float, y: float, layers: list[Layer] | None = None) -> None:
    """`layers` are the present ones, if the caller has them."""
    windows = android.windows
    node = _under(android, x, y, lambda widget: widget.takes_taps() or _is_surface(widget), layers)
    if entry := windows.front.view.focus:
        entry.shows_bar = False
    if node:
        if isinstance(node.widget, Surface):
            node.widget.touched(node.box, (x, y))
        elif isinstance(node.widget, TextField):
            _tap_field(android, node, node.widget, x, y)
        else:
            node.widget.tapped(node.widget.inner(node.box), x, node.view)
        android.after_input()
    elif windows.awake and windows.front.floating:
        window = windows.active_layer().root
        if window.box.holds(x, y) and not window.children[0].box.holds(x, y):
            windows.front.on_back()


def _tap_field(android: Android, node: Node, field: TextField, x: float, y: float) -> None:
    view, box, windows = node.view, field.inner(node.box), android.windows
    is_in_use = view.focus is view.touched is field.entry and windows.keyboard_up
    field.put_cursor(box, x, y, first_touch=not is_in_use)
    windows.keyboard_up = True
    field.tapped(box, x, view)
    if field.entry.cursor < len(field.entry.text):
        _reveal_cursor(android, node, field)


def _reveal_cursor(android: Android, node: Node, field: TextField) -> None:
    cursor = field.layout(field.inner(node.box)).caret(field.entry.cursor)
    selection.reveal_cursor(android.windows.active_layer().root, field, cursor)


def _long_press(
    android: Android, x: float, y: float, ms: float, layers: list[Layer] | None
) -> bool:
    """Whether anything took it."""
    node = _under(android, x, y, lambda widget: widget.takes_taps() or _is_surface(widget), layers)
    widget = node and node.widget
    windows = android.windows
    if node and isinstance(widget, Surface):
        widget.held(node.box, (x, y), ms / 1000)
    elif node and isinstance(widget, TextField):
        selection.hold(node, widget, x, y)
        windows.keyboard_up = True
        _reveal_cursor(android, node, widget)
    elif widget and widget.on_long_press:
        widget.on_long_press()
    else:
        return False
    android.after_input()
    return True


def swipe(
    android: Android,
    x: float,
    y: float,
    x2: float,
    y2: float,
    ms: float,
    drag: bool = False,
    layers: list[Layer] | None = None,
) -> None:
    """`layers` are the present ones, if the caller has them."""
    dx, dy = x2 - x, y2 - y
    distance = math.hypot(dx, dy)
    if distance < (1 if android.page_only else _SLOP):  # a mouse has no slop
        if ms < _LONG_PRESS_MS or not _long_press(android, x, y, ms, layers):
            tap(android, x, y, layers)
        return
    windows = android.windows
    downward, upward = dy > abs(dx), -dy > abs(dx)
    at_home = windows.front is windows.tasks[android.launcher.package][0]
    if downward and windows.awake and not windows.pinned and (y < bars.STATUS_HEIGHT or at_home):
        windows.open_shade()
        android.after_input()
        return
    node = _under(
        android, x, y, lambda widget: widget.takes_drag(dx, dy) or _is_surface(widget), layers
    )
    if upward and windows.shade and not (node and node.widget.attributes(node.view)["scrollable"]):
        windows.shade = None
    elif node and isinstance(node.widget, Surface):
        node.widget.stroked(node.box, (x, y), (x2, y2), drag)
    elif node and isinstance(node.widget, Grip):
        node.widget.on_move(dx, dy)
    elif node:
        fling = min(max(distance / max(ms, 1) / _FLING_SPEED, 1), 3)
        node.widget.dragged(node.widget.inner(node.box), x2, dx, dy * fling, node.view)
    if node:
        android.after_input()


def pinch(android: Android, x: float, y: float, scale: float) -> None:
    node = _under(android, x, y, lambda widget: widget.on_pinch is not None or _is_surface(widget))
    if node and isinstance(node.widget, Surface):
        node.widget.pinched(node.box, (x, y), scale)
    elif node and node.widget.on_pinch:
        node.widget.on_pinch(scale)


def type_text(android: Android, text: str) -> None:
    if field := android.windows.focused_field():
        field.edit(text)
        android.after_input()


def clear_text(android: Android) -> None:
    if field := android.windows.focused_field():
        field.clear()


def _end_call(android: Android) -> None:
    """Hangs up. With no call, the key puts the phone to sleep."""
    if dialer := calling_app(android):
        dialer.hang_up()
        android.windows.stop(dialer.package)
    else:
        android.windows.awake = False


def calling_app(android: Android) -> "CallLog | None":
    dialers = (app for app in android.apps.listed.values() if app.is_in_a_call)
    return cast("CallLog | None", next(dialers, None))


def press(android: Android, key: str) -> None:
    """Presses a key, named as in Android but without `KEYCODE_`."""
    windows = android.windows
    if key in ("POWER", "SLEEP", "WAKEUP"):
        windows.awake = key == "WAKEUP" or (key == "POWER" and not windows.awake)
    elif key == "ENDCALL":
        _end_call(android)
    elif not windows.awake or windows.front.on_key(key):
        return
    elif key == "HOME":
        windows.go_home()
    elif key in ("BACK", "ESCAPE"):
        windows.go_back()
    elif key == "APP_SWITCH":
        windows.show_recents()
    elif key == "NOTIFICATION":
        windows.open_shade()
    elif key in _VOLUME_STEPS:
        level = int(android.number("system", "volume_music")) + _VOLUME_STEPS[key]
        android.settings["system"]["volume_music"] = str(min(max(level, 0), 15))
    elif field := windows.focused_field():
        windows.keyboard.press(field, key)
    if key in ("HOME", "BACK", "ESCAPE", "APP_SWITCH", "NOTIFICATION"):
        android.after_input()
