"""The home screen and the list of recent apps."""

from functools import partial
from typing import Any

from ..app import App, Screen
from ..ui import Box, Canvas, Column, Painter, Row, Scroll, Stack, Text, Widget, badge, button
from ..ui import list_item as item

_WHITE = "#ffffff"
_COLUMNS = 4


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

    def on_back(self) -> None:
        """There is nothing behind the home screen."""

    def build(self) -> Widget:
        icons: list[Widget] = [self._icon(app) for app in self.app.android.apps.values()]
        icons += [Widget(grow=1) for _ in range(-len(icons) % _COLUMNS)]
        rows = [Row(icons[at : at + _COLUMNS]) for at in range(0, len(icons), _COLUMNS)]
        date = Text(self.app.date(), id="date", font=26, colour=_WHITE, pad=(20, 48, 20, 44))
        return Stack([Canvas(_wallpaper), Column([date, *rows], id="workspace", gap=12, pad=8)])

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


class Recents(Screen[Launcher]):
    activity = Home.activity
    backdrop = "container"

    def build(self) -> Widget:
        android = self.app.android
        apps = [android.apps[p] for p in reversed(android.windows.tasks) if p in android.apps]
        if not apps:
            nothing = self.tr("No recent items", "近期没有任何内容")
            return Text(nothing, colour="muted", anchor=(0.5, 0.5))
        cards = [
            item(
                app.label,
                leading=badge(app.icon, app.colour, 48),
                bg="card",
                radius=20,
                pad=24,
                on_tap=partial(self._resume, app),
                on_swipe=lambda _, app=app: android.windows.stop(app.package),
            )
            for app in apps
        ]
        clear = button(self.tr("Clear all", "全部清除"), partial(self._clear, apps), filled=False)
        return Column([Scroll(cards, gap=12, pad=16), clear])

    def _resume(self, app: App) -> None:
        self.close()
        app.android.windows.launch(app)

    def _clear(self, apps: list[App]) -> None:
        for app in apps:
            app.android.windows.stop(app.package)
        self.close()
