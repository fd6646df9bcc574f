"""Android's date picker: a month at a time."""

import calendar
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from ..app import App
from ..dialogs import Dialog
from ..ui import Column, Row, Text, Widget, button, divider, grid, icon_button
from .common import WEEKDAYS, month_and_day, month_and_year, short_weekday

_CELL = 40


class DatePicker(Dialog):
    """Days before `earliest` are disabled."""

    def __init__(
        self, app: App, day: date, on_pick: Callable[[date], object], earliest: date = date.min
    ) -> None:
        super().__init__(app, app.tr("Select date", "选择日期"))
        self.day, self.on_pick, self.earliest = day, on_pick, earliest
        self.month = day.replace(day=1)

    def build(self) -> Widget:
        tr, app = self.tr, self.app
        weekday, day = short_weekday(app, self.day.weekday()), month_and_day(app, self.day)
        back, on = tr("Previous month", "上个月"), tr("Next month", "下个月")
        header = [
            Text(month_and_year(app, self.month), id="month", font=15, grow=1, pad=(8, 0)),
            icon_button("chevron_left", back, partial(self._turn, -1), id="prev"),
            icon_button("chevron_right", on, partial(self._turn, 31), id="next"),
        ]
        names = [
            Text(tr(english[0], chinese[-1]), font=13, colour="muted", centred=True, grow=1)
            for english, chinese in WEEKDAYS
        ]
        lead, length = calendar.monthrange(self.month.year, self.month.month)
        cells = [Widget(grow=1) for _ in range(lead)]
        cells += [self._cell(self.month.replace(day=n + 1)) for n in range(length)]
        buttons = [
            button(tr("Cancel", "取消"), self.close, filled=False, id="button2"),
            button(tr("OK", "确定"), self.then(self.on_pick, self.day), filled=False, id="button1"),
        ]
        parts = [
            Text(self.title, id="alertTitle", font=14, colour="muted", pad=(8, 0)),
            Text(tr(f"{weekday}, {day}", f"{day} {weekday}"), id="date", font=28, pad=8),
            divider(),
            Row(header),
            Row(names),
            Column(grid(cells, 7), height=6 * _CELL),
            Row(buttons, justify="end", gap=8),
        ]
        return Column(
            parts, gap=4, pad=(16, 20, 16, 10), width=312, bg="card", radius=26, anchor=(0.5, 0.5)
        )

    def _turn(self, days: int) -> None:
        try:
            self.month = (self.month + timedelta(days=days)).replace(day=1)
        except OverflowError:
            return

    def _cell(self, day: date) -> Widget:
        chosen = day == self.day
        return Text(
            str(day.day),
            id="day",
            desc=month_and_day(self.app, day),
            font=14,
            centred=True,
            grow=1,
            height=_CELL,
            radius=_CELL / 2,
            colour="on_primary" if chosen else "text",
            bg="primary" if chosen else "",
            border="primary" if day == self.app.android.now.date() else "",
            selected=chosen,
            enabled=day >= self.earliest,
            on_tap=self.setter("day", day),
        )
