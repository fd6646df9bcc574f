"""The home screen, and the recent apps with a small picture of each."""

import random
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..app import App, Screen
from ..ui import (
    Box,
    Canvas,
    Column,
    Handler,
    Painter,
    Row,
    Stack,
    Text,
    Widget,
    badge,
    button,
    fonts,
    grid,
    icon_button,
)
from ..ui.geometry import SCREEN
from ..ui.tree import place
from ..ui.widget import ViewState
from . import bars

_WHITE = "#ffffff"
_COLUMNS = 4
_PAGE = 5 * _COLUMNS


class Launcher(App):
    package = "com.android.launcher3"
    names = ("Launcher", "启动器")
    icon = "home"
    colour = "#27476e"
    system = True

    def first_screen(self) -> Screen[Any]:
        return Home(self)

    def date(self) -> str:
        # Not strftime: its names follow the host's locale.
        now = self.android.now
        weekday = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")[now.weekday()]
        month = "JanFebMarAprMayJunJulAugSepOctNovDec"[3 * now.month - 3 : 3 * now.month]
        chinese = f"{now.month}月{now.day}日 周{'一二三四五六日'[now.weekday()]}"
        return self.tr(f"{weekday}, {month} {now.day}", chinese)


class Home(Screen[Launcher]):
    activity = ".uioverrides.QuickstepLauncher"
    backdrop = Launcher.colour
    light_bars = True

    page_number = 0

    def on_back(self) -> None:
        """There is nothing behind the home screen."""

    def build(self) -> Widget:
        apps = [app for app in self.app.android.apps.listed.values() if app.on_home_screen]
        apps.sort(key=lambda app: app.home_order)
        if (order := self.app.android.icon_order) is not None:
            # By package, so that adding an app leaves the order of the others.
            apps.sort(key=lambda app: random.Random(f"{order} {app.package}").random())
        pages = [apps[at : at + _PAGE] for at in range(0, len(apps), _PAGE)]
        rows = grid([self._icon(app) for app in pages[self.page_number]], _COLUMNS)
        lack = max(SCREEN.h - self.app.android.screen_box.h, 0) / 2  # so that every row fits
        pad = 20, 48 - lack, 20, 44 - lack
        date = Text(self.app.date(), id="date", font=26, colour=_WHITE, pad=pad)
        marker = _dots(len(pages), self.page_number, _WHITE, "#7f98b8")
        workspace = Column([date, *rows], id="workspace", gap=12, pad=8)
        return Stack([Canvas(_wallpaper), workspace, marker], on_swipe=partial(self._turn, pages))

    def _turn(self, pages: list[list[App]], finger: str) -> None:
        self.page_number = _turned(self.page_number, len(pages), finger)

    def _icon(self, app: App) -> Widget:
        return Column(
            [badge(app.icon, app.colour, 56), Text(app.label, font=13, colour=_WHITE)],
            id="icon",
            desc=app.label,
            align="centre",
            gap=6,
            grow=1,
            pad=(0, 8),
            on_tap=partial(app.android.windows.launch, app),
        )


def _turned(number: int, count: int, finger: str) -> int:
    return min(max(number + (1 if finger == "left" else -1), 0), count - 1)


def _dots(count: int, current: int, lit: str, unlit: str) -> Widget | None:
    """Which of several pages is shown."""
    colours = [lit if number == current else unlit for number in range(count)]
    dots = [Widget(width=8, height=8, radius=4, bg=colour) for colour in colours]
    return Row(dots, gap=8, pad=8, justify="centre", anchor=(0.5, 1)) if count > 1 else None


def _wallpaper(painter: Painter, box: Box) -> None:
    painter.circle(box.right - 10, box.y + 490, 190, "#2f5580")
    painter.circle(box.x + 50, box.y + 590, 110, "#386393")


_AROUND_THE_PICTURES = 320  # of the screen's height
_CARDS = 4  # on a page


@dataclass(kw_only=True, eq=False)
class _Card(Column):
    """It is thrown away upwards. A swipe to the side is left to the pages."""

    on_throw: Handler

    def takes_drag(self, dx: float, dy: float) -> bool:
        return -dy >= abs(dx)

    def dragged(self, box: Box, x: float, dx: float, dy: float, view: ViewState) -> None:
        self.on_throw()


class Recents(Screen[Launcher]):
    """Pages of cards, the latest app first."""

    activity = Home.activity
    backdrop = "container"

    def __init__(self, app: Launcher, came_from: str) -> None:
        super().__init__(app)
        self.came_from = came_from
        self.page_number = 0

    def on_back(self) -> None:
        android = self.app.android
        self.close()
        if self.came_from in android.windows.tasks and self.came_from in android.apps:
            android.windows.launch(android.apps[self.came_from])

    def build(self) -> Widget:
        android = self.app.android
        apps = [android.apps[p] for p in reversed(android.windows.tasks) if p in android.apps]
        if not apps:
            nothing = self.tr("No recent items", "近期没有任何内容")
            return Text(nothing, colour="muted", anchor=(0.5, 0.5))
        pages = [apps[at : at + _CARDS] for at in range(0, len(apps), _CARDS)]
        number = min(self.page_number, len(pages) - 1)
        cards = grid([self._card(app) for app in pages[number]], 2, gap=14)
        dots = _dots(len(pages), number, "primary", "disabled")
        clear = button(self.tr("Clear all", "全部清除"), partial(self._clear, apps), filled=False)
        page = Column(cards, id="overview_panel", gap=12, pad=(16, 8), grow=1)
        return Column([page, dots, clear], on_swipe=partial(self._turn, number, len(pages)))

    def _turn(self, number: int, count: int, finger: str) -> None:
        self.page_number = _turned(number, count, finger)

    def _card(self, app: App) -> Widget:
        stop = partial(app.android.windows.stop, app.package)
        close = self.tr(f"Close {app.label}", f"关闭{app.label}")
        header = [
            badge(app.icon, app.colour, 26),
            Text(app.label, id="title", font=15, grow=1),
            icon_button("close", close, stop, id="dismiss", side=18, width=36, height=40),
        ]
        height = (app.android.screen_box.h - _AROUND_THE_PICTURES) / 2
        picture = Canvas(partial(_draw, app), id="snapshot", height=height)
        return _Card(
            [Row(header, gap=8), picture],
            id="row",
            grow=1,
            on_tap=partial(self._resume, app),
            on_throw=stop,
        )

    def _resume(self, app: App) -> None:
        self.close()
        app.android.windows.launch(app)

    def _clear(self, apps: list[App]) -> None:
        for app in apps:
            app.android.windows.stop(app.package)
        self.close()


def _draw(app: App, painter: Painter, box: Box) -> None:
    screen = [each for each in app.android.windows.tasks[app.package] if not each.floating][-1]
    full = Painter(dark=painter.dark)
    whole = app.android.screen_box
    whole = whole._replace(h=whole.h - bars.STATUS_HEIGHT - bars.NAVIGATION_HEIGHT)
    full.rect(whole, screen.backdrop)
    if not screen.secure:
        with fonts.scaled_by(app.android.font_scale):
            root = place(screen.build(), whole, screen.view)
        root.paint(full)
    painter.shrunk(full.strokes, box.x, box.y, box.w / whole.w)
    painter.outline(box, "disabled", 3)
