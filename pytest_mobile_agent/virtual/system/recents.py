"""The recent apps, each as a small picture of the screen that it was left on."""

from functools import partial

from ..app import App, Screen
from ..ui import (
    Box,
    Canvas,
    Column,
    Painter,
    Row,
    Scroll,
    Text,
    Widget,
    badge,
    button,
    grid,
    icon_button,
)
from ..ui.geometry import WIDTH
from ..ui.tree import place
from .launcher import Home, Launcher

_PAGE = Box(0, 0, WIDTH, 720)
_PICTURE_HEIGHT = 240


class Recents(Screen[Launcher]):
    activity = Home.activity
    backdrop = "container"

    def __init__(self, app: Launcher, came_from: str) -> None:
        super().__init__(app)
        self.came_from = came_from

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
        cards = grid([self._card(app) for app in apps], 2, gap=14)
        clear = button(self.tr("Clear all", "全部清除"), partial(self._clear, apps), filled=False)
        return Column([Scroll(cards, gap=12, pad=(16, 8)), clear])

    def _card(self, app: App) -> Widget:
        stop = partial(app.android.windows.stop, app.package)
        close = self.tr(f"Close {app.label}", f"关闭{app.label}")
        header = [
            badge(app.icon, app.colour, 26),
            Text(app.label, id="title", font=15, grow=1),
            icon_button("close", close, stop, id="dismiss", side=18, width=36, height=40),
        ]
        picture = Canvas(partial(_draw, app), id="snapshot", height=_PICTURE_HEIGHT)
        return Column(
            [Row(header, gap=8), picture],
            id="row",
            grow=1,
            on_tap=partial(self._resume, app),
            on_swipe=lambda _: stop(),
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
    full.rect(_PAGE, screen.backdrop)
    if not screen.secure:
        place(screen.build(), _PAGE, screen.view).paint(full)
    painter.shrunk(full.strokes, box.x, box.y, box.w / WIDTH)
    painter.outline(box, "disabled", 3)
