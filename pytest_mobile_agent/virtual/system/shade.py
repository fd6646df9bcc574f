"""The notification shade, with quick settings."""

from functools import partial

from ..app import Notification, Screen
from ..ui import Column, Icon, Row, Scroll, Slider, Text, Widget, badge, button
from .launcher import Launcher

SYSTEM_UI = "com.android.systemui"

_TILES = (
    ("wifi_on", "wifi", "Wi-Fi", "WLAN"),
    ("bluetooth_on", "bluetooth", "Bluetooth", "蓝牙"),
    ("zen_mode", "minus_circle_outline", "Do Not Disturb", "勿扰模式"),
    ("airplane_mode_on", "airplane", "Airplane mode", "飞行模式"),
)


class Shade(Screen[Launcher]):
    backdrop = "container"

    def build(self) -> Widget:
        android = self.app.android
        tiles = [self._tile(*each) for each in _TILES]
        brightness = Slider(
            android.number("system", "screen_brightness") / 255,
            self._set_brightness,
            id="slider",
            desc=self.tr("Display brightness", "屏幕亮度"),
            grow=1,
        )
        cards = [self._card(each) for each in android.notifications()]
        clear = button(self.tr("Clear all", "全部清除"), self._clear, filled=False)
        nothing = Text(
            self.tr("No notifications", "没有通知"), colour="muted", centred=True, pad=32
        )
        return Column(
            [
                Text(self.app.date(), id="date", font=18, pad=(4, 8)),
                Row(tiles[:2], gap=8),
                Row(tiles[2:], gap=8),
                Row([Icon("brightness_6"), brightness], gap=8, pad=(8, 0)),
                Scroll([*cards, Row([clear], justify="end") if cards else nothing], gap=6),
            ],
            gap=8,
            pad=(12, 4),
        )

    def _tile(self, service: str, icon: str, english: str, chinese: str) -> Widget:
        on = self.app.android.is_on(service)
        ink = "on_primary" if on else "text"
        state = self.tr("On", "已开启") if on else self.tr("Off", "已关闭")
        name = Text(self.tr(english, chinese), id="tile_label", font=14, colour=ink)
        return Row(
            [Icon(icon, side=20, colour=ink), Column([name, Text(state, font=12, colour=ink)])],
            id="tile",
            gap=10,
            grow=1,
            pad=(14, 12),
            bg="primary" if on else "card",
            radius=24,
            selected=on,
            on_tap=partial(self.app.android.switch, service, not on),
        )

    def _card(self, note: Notification) -> Widget:
        android = self.app.android
        app = android.apps.listed.get(note.package)
        words = [
            Text(app.label if app else "Shell", id="app_name_text", font=12, colour="muted"),
            Text(note.title, id="title", font=15, bold=True) if note.title else None,
            Text(note.text, id="text", font=14, max_lines=4),
        ]
        icon = badge(app.icon, app.colour, 32) if app else badge("android", "#5b5e68", 32)
        return Row(
            [icon, Column(words, grow=1)],
            id="notification",
            align="start",
            gap=12,
            pad=14,
            bg="card",
            radius=20,
            on_tap=partial(self._open, note),
            on_swipe=lambda _: android.dismissed.add(note.key),
        )

    def _open(self, note: Notification) -> None:
        android = self.app.android
        if app := android.apps.get(note.package):
            if not note.stays:
                android.dismissed.add(note.key)
            android.windows.stop(app.package)
            android.windows.launch(app)
            if note.opens:
                android.windows.push(note.opens())

    def _set_brightness(self, level: float) -> None:
        self.app.android.settings["system"]["screen_brightness"] = str(max(round(level * 255), 1))

    def _clear(self) -> None:
        self.app.android.dismissed.update(each.key for each in self.app.android.notifications())
        self.close()
