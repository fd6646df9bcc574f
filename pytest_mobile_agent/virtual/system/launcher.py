"""The home screen."""

from functools import partial
from typing import Any

from ..app import App, Screen
from ..ui import Box, Canvas, Column, Painter, Row, Stack, Text, Widget, badge, grid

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
        apps = list(self.app.android.apps.values())
        pages = [apps[at : at + _PAGE] for at in range(0, len(apps), _PAGE)]
        rows = grid([self._icon(app) for app in pages[self.page_number]], _COLUMNS)
        date = Text(self.app.date(), id="date", font=26, colour=_WHITE, pad=(20, 48, 20, 44))
        dots = [
            Widget(width=8, height=8, radius=4, bg=_WHITE if n == self.page_number else "#7f98b8")
            for n in range(len(pages))
        ]
        marker = Row(dots, gap=8, pad=8, anchor=(0.5, 1)) if len(pages) > 1 else None
        workspace = Column([date, *rows], id="workspace", gap=12, pad=8)
        return Stack([Canvas(_wallpaper), workspace, marker], on_swipe=partial(self._turn, pages))

    def _turn(self, pages: list[list[App]], finger: str) -> None:
        wanted = self.page_number + (1 if finger == "left" else -1)
        self.page_number = min(max(wanted, 0), len(pages) - 1)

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


def _wallpaper(painter: Painter, box: Box) -> None:
    painter.circle(box.right - 10, box.y + 490, 190, "#2f5580")
    painter.circle(box.x + 50, box.y + 590, 110, "#386393")
