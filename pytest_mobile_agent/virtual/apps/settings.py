"""Settings, over Android's own keys."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..app import App, Screen, Searchable
from ..dialogs import Choice, Prompt
from ..ui import (
    Checkbox,
    Column,
    Icon,
    Row,
    Scroll,
    Slider,
    Text,
    TextField,
    Widget,
    badge,
    heading,
    list_item,
    switch_item,
)

Words = tuple[str, str]
_TIMEOUTS: dict[str, Words] = {
    "15000": ("15 seconds", "15 秒"),
    "30000": ("30 seconds", "30 秒"),
    "60000": ("1 minute", "1 分钟"),
    **{str(n * 60000): (f"{n} minutes", f"{n} 分钟") for n in (2, 5, 10, 30)},
}
_FONT_SIZES: dict[str, Words] = {
    "0.85": ("Small", "小"),
    "1.0": ("Default", "默认"),
    "1.15": ("Large", "大"),
    "1.3": ("Largest", "最大"),
}
_CLOCK_FORMATS: dict[str, Words] = {"12": ("12-hour", "12 小时制"), "24": ("24-hour", "24 小时制")}


class Settings(App):
    package = "com.android.settings"
    names = ("Settings", "设置")
    icon = "cog"
    colour = "#607d8b"
    system = True

    def first_screen(self) -> Screen[Any]:
        return Overview(self)


class Overview(Searchable[Settings]):
    activity = ".Settings"

    def build(self) -> Widget:
        tr = self.tr
        sections: list[tuple[str, str, str, str, Callable[[Section], list[Widget]]]] = [
            ("wifi", "#1a73e8", tr("Network & internet", "网络和互联网"),
             tr("Wi-Fi, mobile data, airplane mode", "WLAN、移动数据、飞行模式"), Section.network),
            ("devices", "#188038", tr("Connected devices", "已连接的设备"),
             tr("Bluetooth", "蓝牙"), Section.devices),
            ("bell_outline", "#d01884", tr("Notifications", "通知"),
             tr("Do Not Disturb, lock screen", "勿扰模式、锁定屏幕"), Section.notifications),
            ("battery", "#00897b", tr("Battery", "电池"),
             f"{self.app.android.battery['level']}%", Section.battery),
            ("volume_high", "#8430ce", tr("Sound & vibration", "声音和振动"),
             tr("Volume, touch feedback", "音量、触摸反馈"), Section.sound),
            ("brightness_6", "#e8710a", tr("Display", "显示"),
             tr("Dark theme, font size, brightness", "深色主题、字体大小、亮度"), Section.display),
            ("map_marker_outline", "#129eaf", tr("Location", "位置信息"),
             tr("Access to your location", "获取位置信息的权限"), Section.location),
            ("information_outline", "#5f6368", tr("System", "系统"),
             tr("Date and time", "日期和时间"), Section.system),
            ("cellphone", "#3949ab", tr("About phone", "关于手机"),
             self.app.android.settings["global"].get("device_name", ""), Section.about),
        ]  # fmt: skip
        rows = [
            list_item(
                title,
                summary,
                leading=badge(icon, colour),
                pad=(16, 14),
                on_tap=partial(self._open, title, rows_of),
            )
            for icon, colour, title, summary, rows_of in sections
            if self.search.text.casefold() in f"{title} {summary}".casefold()
        ]
        search = TextField(
            self.search, id="search_bar", hint=tr("Search settings", "搜索设置"), grow=1
        )
        bar = Row([Icon("magnify"), search], gap=12, pad=(16, 12), bg="container", radius=24)
        return self.page(self.app.label, Column([bar], pad=(16, 4)), Scroll(rows), back=False)

    def _open(self, title: str, rows_of: "Callable[[Section], list[Widget]]") -> None:
        self.push(Section(self.app, title, rows_of))


class Section(Screen[Settings]):
    activity = ".SubSettings"

    def __init__(
        self, app: Settings, title: str, rows_of: "Callable[[Section], list[Widget]]"
    ) -> None:
        super().__init__(app)
        self.title, self.rows_of, self.android = title, rows_of, app.android

    def build(self) -> Widget:
        return self.page(self.title, Scroll(self.rows_of(self)))

    def network(self) -> list[Widget]:
        grounded = self.android.is_on("airplane_mode_on")
        connected = "Maple-5G" if self.android.is_on("wifi_on") else ""
        return [
            self._service(("Wi-Fi", "WLAN"), "wifi_on", summary=connected),
            self._service(("Mobile data", "移动数据"), "mobile_data", enabled=not grounded),
            self._service(("Airplane mode", "飞行模式"), "airplane_mode_on"),
            self._flag(("Data roaming", "数据漫游"), "global/data_roaming"),
        ]

    def devices(self) -> list[Widget]:
        return [self._service(("Bluetooth", "蓝牙"), "bluetooth_on")]

    def notifications(self) -> list[Widget]:
        return [
            self._service(("Do Not Disturb", "勿扰模式"), "zen_mode"),
            self._flag(
                ("Show on lock screen", "在锁定屏幕上显示"), "secure/lock_screen_show_notifications"
            ),
            self._flag(("Dot on app icon", "应用图标上的通知圆点"), "secure/notification_badging"),
        ]

    def battery(self) -> list[Widget]:
        return [
            Text(f"{self.android.battery['level']}%", id="battery_level", font=44, pad=16),
            self._flag(("Battery Saver", "省电模式"), "global/low_power"),
            self._flag(
                ("Battery percentage", "电池电量百分比"), "system/status_bar_show_battery_percent"
            ),
        ]

    def sound(self) -> list[Widget]:
        return [
            self._level(("Media volume", "媒体音量"), "music_note", "volume_music", 0, 15),
            self._level(("Ring volume", "铃声音量"), "bell_ring_outline", "volume_ring", 0, 7),
            self._level(("Alarm volume", "闹钟音量"), "alarm", "volume_alarm", 1, 7),
            self._flag(("Vibrate for calls", "来电振动"), "system/vibrate_when_ringing"),
            heading(self.tr("Other sounds", "其他提示音")),
            self._tick(("Dial pad tones", "拨号键盘提示音"), "system/dtmf_tone"),
            self._tick(
                ("Screen locking sound", "屏幕锁定提示音"), "system/lockscreen_sounds_enabled"
            ),
            self._tick(("Touch sounds", "触摸提示音"), "system/sound_effects_enabled"),
            self._tick(("Touch vibration", "触摸振动"), "system/haptic_feedback_enabled"),
        ]

    def display(self) -> list[Widget]:
        return [
            heading(self.tr("Brightness", "亮度")),
            self._level(
                ("Brightness level", "屏幕亮度"), "brightness_6", "screen_brightness", 1, 255
            ),
            self._flag(("Adaptive brightness", "自动调节亮度"), "system/screen_brightness_mode"),
            heading(self.tr("Lock display", "锁定屏幕")),
            self._choice(("Screen timeout", "屏幕超时"), "screen_off_timeout", _TIMEOUTS),
            heading(self.tr("Appearance", "外观")),
            self._service(("Dark theme", "深色主题"), "ui_night_mode"),
            self._choice(("Font size", "字体大小"), "font_scale", _FONT_SIZES),
            self._flag(("Auto-rotate screen", "自动旋转屏幕"), "system/accelerometer_rotation"),
        ]

    def location(self) -> list[Widget]:
        return [self._flag(("Use location", "使用位置信息"), "secure/location_mode", on="3")]

    def system(self) -> list[Widget]:
        return [
            self._flag(("Set time automatically", "自动设置时间"), "global/auto_time"),
            self._choice(("Time format", "时间格式"), "time_12_24", _CLOCK_FORMATS),
        ]

    def about(self) -> list[Widget]:
        title = self.tr("Device name", "设备名称")
        name = self.android.settings["global"].get("device_name", "")
        rename = partial(self._put, "global/device_name")
        return [
            list_item(title, name, on_tap=lambda: self.push(Prompt(self.app, title, name, rename))),
            list_item(self.tr("Model", "型号"), "Virtual Phone"),
            list_item(self.tr("Android version", "Android 版本"), self.android.profile.release),
        ]

    def _get(self, key: str) -> str:
        space, name = key.split("/")
        return self.android.settings[space].get(name, "")

    def _put(self, key: str, value: str) -> None:
        space, name = key.split("/")
        self.android.settings[space][name] = value

    def _service(self, title: Words, service: str, **style: Any) -> Widget:
        flip = partial(self.android.switch, service)
        return switch_item(self.tr(*title), self.android.is_on(service), flip, **style)

    def _flag(self, title: Words, key: str, on: str = "1") -> Widget:
        return switch_item(
            self.tr(*title), self._get(key) == on, lambda now: self._put(key, on if now else "0")
        )

    def _tick(self, title: Words, key: str) -> Widget:
        on = self._get(key) == "1"
        flip = partial(self._put, key, "0" if on else "1")
        return list_item(self.tr(*title), trailing=Checkbox(on, id="checkbox"), on_tap=flip)

    def _level(self, title: Words, icon: str, name: str, low: int, high: int) -> Widget:
        slider = Slider(
            (self.android.number("system", name) - low) / (high - low),
            lambda share: self._put(f"system/{name}", str(low + round(share * (high - low)))),
            id=name,
        )
        label = Text(self.tr(*title), id="title", font=17, pad=(10, 0))
        return Row([Icon(icon), Column([label, slider], grow=1)], gap=8, pad=(16, 8))

    def _choice(self, title: Words, name: str, options: dict[str, Words]) -> Widget:
        values, labels = list(options), [self.tr(*words) for words in options.values()]
        value = self._get(f"system/{name}")
        current = values.index(value) if value in values else None
        dialog = Choice(
            self.app,
            self.tr(*title),
            labels,
            current,
            lambda picked: self._put(f"system/{name}", values[picked]),
        )
        summary = "" if current is None else labels[current]
        return list_item(self.tr(*title), summary, on_tap=partial(self.push, dialog))
