"""The checkout, with its picker for the time of delivery."""

from collections.abc import Callable
from functools import partial

from ...app import Screen
from ...ui import Column, Radio, Row, Scroll, Text, Widget
from ..commerce.checkout import Checkout
from ..commerce.parts import link, pill, sheet
from ..commerce.store import Store
from .store import ASAP, DAYS

_SLOTS = range(8 * 60, 21 * 60 + 1, 30)  # minutes of the day
_NOTICE_MINUTES = 45


class FoodCheckout(Checkout):
    def delivery(self, current: str) -> Widget:
        picker = TimePicker(self.app, current, partial(self.choose, "delivery"))
        title, value = self.tr("Delivery time", "送达时间"), self.app.delivery_name(current)
        return link(title, value, partial(self.push, picker), id="delivery", height=36)


class TimePicker(Screen[Store]):
    floating = True

    def __init__(self, app: Store, current: str, on_pick: Callable[[str], object]) -> None:
        super().__init__(app)
        self.current, self.on_pick = current, on_pick
        self.day = "tomorrow" if current.startswith("tomorrow") else "today"

    def _pick(self, delivery: str) -> None:
        self.on_pick(delivery)
        self.close()

    def _row(self, delivery: str, label: str) -> Widget:
        parts = [Text(label, grow=1), Radio(delivery == self.current)]
        return Row(parts, id="slot", height=42, on_tap=partial(self._pick, delivery))

    def build(self) -> Widget:
        app, now, today = self.app, self.app.android.now, self.day == "today"
        earliest = now.hour * 60 + now.minute + _NOTICE_MINUTES if today else 0
        times = [f"{slot // 60:02}:{slot % 60:02}" for slot in _SLOTS if slot >= earliest]
        rows = [self._row(ASAP, app.delivery_name(ASAP)) if today else None]
        rows += [self._row(f"{self.day} {time}", time) for time in times]
        days = [
            pill(app, self.tr(*name), self.setter("day", key), key == self.day, height=40)
            for key, name in DAYS.items()
        ]
        columns = [Column(days, width=96, gap=8), Scroll(rows, key=self.day)]
        body = Row(columns, gap=20, height=400, align="stretch")
        return sheet(self, self.tr("Choose a time", "选择送达时间"), body)
