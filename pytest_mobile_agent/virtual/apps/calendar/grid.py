"""A month as a grid of days, and the date picker that is made of one."""

from calendar import Calendar
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial

from ...app import App
from ...dialogs import Dialog
from ...ui import Column, Row, Text, Widget, icon_button
from ..common import WEEKDAYS, WHITE, month_and_year
from .wording import ACCENT, day_name, short_date


def month_grid(
    app: App,
    month: date,
    chosen: date,
    on_pick: Callable[[date], object],
    on_month: Callable[[date], object],
    marks: Callable[[date], Sequence[str]] = lambda _: (),
) -> Widget:
    """`marks` gives the colours of the dots under a day. `on_month` gets a month's first day."""

    def turn(forward: bool) -> None:
        on_month((month.replace(day=1) + timedelta(days=31 if forward else -1)).replace(day=1))

    def cell(day: date) -> Widget:
        if day.month != month.month:
            return Widget(grow=1)
        here, today = day == chosen, day == app.android.now.date()
        number = Text(str(day.day), font=15, centred=True, width=27, height=27, radius=13.5)
        number.colour = WHITE if here else ACCENT if today else "text"
        number.bg, number.border = ACCENT * here, ACCENT * today
        dots = [Widget(width=5, height=5, radius=2.5, bg=each) for each in marks(day)[:4]]
        return Column(
            [number, Row(dots, gap=2, height=14, align="start", pad=(0, 1))],
            id="day",
            desc=short_date(app, day),
            align="centre",
            grow=1,
            selected=here,
            on_tap=partial(on_pick, day),
        )

    tr = app.tr
    bar = [
        Text(month_and_year(app, month), id="month", font=18, bold=True, grow=1, pad=(10, 0)),
        icon_button("chevron_left", tr("Previous month", "上个月"), partial(turn, False)),
        icon_button("chevron_right", tr("Next month", "下个月"), partial(turn, True)),
    ]
    names = [
        Text(tr(english[:3], chinese[-1]), font=12, colour="muted", centred=True, grow=1)
        for english, chinese in WEEKDAYS
    ]
    weeks = Calendar().monthdatescalendar(month.year, month.month)
    return Column(
        [Row(bar), Row(names, height=24), *(Row([cell(day) for day in week]) for week in weeks)],
        id="month_grid",
        pad=(8, 0),
        on_swipe=lambda finger: turn(finger == "left"),
    )


class DatePicker(Dialog):
    def __init__(self, app: App, day: date, on_pick: Callable[[date], object]) -> None:
        self.day = self.month = day
        confirm = app.tr("OK", "确定"), lambda: on_pick(self.day)
        super().__init__(app, day_name(app, day), confirm=confirm)

    def body(self) -> Widget:
        grid = month_grid(
            self.app, self.month, self.day, self._pick, partial(setattr, self, "month")
        )
        return Column([grid], height=318)  # six weeks, so that the arrows stay where they are

    def _pick(self, day: date) -> None:
        self.day, self.title = day, day_name(self.app, day)
