"""The status bar and the three navigation buttons."""

import math
import time
from functools import partial

from ..app import Host
from ..ui import Box, Canvas, Icon, Painter, Row, Text, Widget, icon_button

STATUS_HEIGHT = 32
NAVIGATION_HEIGHT = 48

_STATUS_ICONS = {
    "zen_mode": "minus_circle_outline",
    "bluetooth_on": "bluetooth",
    "wifi_on": "wifi_strength_4",
    "airplane_mode_on": "airplane",
}


def status_bar(android: Host, light: bool) -> Widget:
    ink = "#ffffff" if light else "text"
    icon = partial(Icon, side=15, colour=ink)
    senders = dict.fromkeys(each.package for each in android.notifications())
    apps = android.apps.listed
    waiting = [apps[p].icon if p in apps else "android" for p in senders]
    states = [name for service, name in _STATUS_ICONS.items() if android.is_on(service)]
    if not android.is_on("airplane_mode_on"):
        states.append("network_strength_4")
    return Row(
        [
            Text(android.time_of_day(android.now), font=14, colour=ink, pad=(0, 0, 4, 0)),
            *map(icon, waiting[:4]),
            Widget(grow=1),
            *map(icon, [*states, "battery_80"]),
            Text(f"{android.battery['level']}%", font=13, colour=ink),
        ],
        gap=4,
        pad=(18, 0),
    )


def navigation_bar(android: Host, light: bool) -> Widget:
    key = partial(icon_button, side=18, width=88, colour="#ffffff" if light else "muted")
    return Row(
        [
            key("menu_left", "Back", android.windows.go_back, side=36),
            key("circle", "Home", android.windows.go_home),
            key("square_rounded", "Overview", android.windows.show_recents),
        ],
        justify="centre",
    )


class _ProgressBar(Canvas):
    android_class = "android.widget.ProgressBar"


def splash() -> Widget:
    """What Android shows for an app that has no window yet."""

    def draw(painter: Painter, box: Box) -> None:
        painter.circle(*box.centre, 48, "primary")

    return Canvas(draw, width=96, height=96, anchor=(0.5, 0.5))


def spinner() -> Widget:
    """What a page shows until it has loaded."""

    def draw(painter: Painter, box: Box) -> None:
        x, y = box.centre
        for dot in range(5):
            angle = time.monotonic() * 7 + dot * 0.7
            painter.circle(
                x + 18 * math.cos(angle), y + 18 * math.sin(angle), 2 + dot / 2, "primary"
            )

    return _ProgressBar(draw, width=48, height=48, anchor=(0.5, 0.5))
