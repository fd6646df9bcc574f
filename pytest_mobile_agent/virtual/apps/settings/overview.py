"""The first screen, and its search."""

from functools import partial

from ...app import Searchable
from ...ui import Column, Icon, Row, Scroll, Text, TextField, Widget, badge, list_item
from ...ui.layout import Group
from ..common import Words, empty_state, mentions
from .sections import Rows, Section
from .store import Preferences

_SECTIONS: list[tuple[str, str, Words, Words | None, Rows]] = [  # icon, colour, title, summary
    ("wifi", "#1a73e8", ("Network & internet", "网络和互联网"),
     ("Wi-Fi, mobile data, airplane mode", "WLAN、移动数据、飞行模式"), Section.network),
    ("devices", "#188038", ("Connected devices", "已连接的设备"),
     ("Bluetooth", "蓝牙"), Section.devices),
    ("bell_outline", "#d01884", ("Notifications", "通知"),
     ("Do Not Disturb, lock screen", "勿扰模式、锁定屏幕"), Section.notifications),
    ("battery", "#00897b", ("Battery", "电池"), None, Section.battery),
    ("volume_high", "#8430ce", ("Sound & vibration", "声音和振动"),
     ("Volume, touch feedback", "音量、触摸反馈"), Section.sound),
    ("brightness_6", "#e8710a", ("Display", "显示"),
     ("Dark theme, font size, brightness", "深色主题、字体大小、亮度"), Section.display),
    ("map_marker_outline", "#129eaf", ("Location", "位置信息"),
     ("Access to your location", "获取位置信息的权限"), Section.location),
    ("information_outline", "#5f6368", ("System", "系统"),
     ("Date and time", "日期和时间"), Section.system),
    ("cellphone", "#3949ab", ("About phone", "关于手机"), None, Section.about),
    ("human", "#c5221f", ("Accessibility", "无障碍"),
     ("Text, color, audio", "文字、颜色、音频"), Section.accessibility),
    ("shield_lock_outline", "#0b57d0", ("Privacy", "隐私"),
     ("Permissions, passwords", "权限、密码"), Section.privacy),
    ("account_circle_outline", "#795548", ("Accounts", "账号"),
     ("Saved accounts, sync", "已保存的账号、同步"), Section.accounts),
]  # fmt: skip


class Overview(Searchable[Preferences]):
    activity = ".Settings"

    def build(self) -> Widget:
        tr, android, query = self.tr, self.app.android, self.search.text
        live: dict[Rows, str] = {
            Section.battery: f"{android.battery['level']}%",
            Section.about: android.settings["global"].get("device_name", ""),
        }
        rows = []
        for icon, colour, words, about, rows_of in _SECTIONS:
            title, summary = tr(*words), tr(*about) if about else live[rows_of]
            section = Section(self.app, title, rows_of)
            row = partial(list_item, on_tap=partial(self.push, section))
            if mentions(query, title, summary):
                rows.append(row(title, summary, leading=badge(icon, colour)))
            if query.strip():
                inside = (
                    each for each in _titles(Column(rows_of(section))) if mentions(query, each)
                )
                rows += [row(each, title, leading=Icon(icon, width=40)) for each in inside]
        search = TextField(
            self.search, id="search_bar", hint=tr("Search settings", "搜索设置"), grow=1
        )
        bar = Row([Icon("magnify"), search], gap=12, pad=(16, 12), bg="container", radius=24)
        nothing = empty_state("magnify", tr("No results", "没有结果"))
        body = Scroll(rows, key=query) if rows else nothing
        return self.page(self.app.label, Column([bar], pad=(16, 4)), body, back=False)


def _titles(widget: Widget) -> list[str]:
    if isinstance(widget, Group):
        return [title for child in widget.shown for title in _titles(child)]
    return [widget.text] if isinstance(widget, Text) and widget.id == "title" else []
