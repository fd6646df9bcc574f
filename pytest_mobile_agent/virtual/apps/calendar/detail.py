"""One event."""

from datetime import datetime
from functools import partial

from ...app import Screen
from ...dialogs import Choice, Menu
from ...ui import Column, Icon, Row, Scroll, Text, Widget, icon_button
from ..common import confirm_delete, empty_state
from .editor import Editor, scopes
from .store import Occurrence, Planner, colour_of, may_edit
from .wording import day_name, hours, reminder_name, repeat_name


class Detail(Screen[Planner]):
    activity = ".EventInfoActivity"

    def __init__(self, app: Planner, event_id: int, start: datetime) -> None:
        super().__init__(app)
        self._show(event_id, start)

    def _show(self, event_id: int, start: datetime) -> None:
        self.event_id, self.start = event_id, start

    def build(self) -> Widget:
        tr, app, event = self.tr, self.app, self.app.event(self.event_id)
        if event is None:
            return self.page(
                "", empty_state("calendar_remove", tr("This event is gone", "日程已不存在"))
            )
        each, editable = app.occurrence(event, self.start), may_edit(event)
        when = f"{day_name(app, each.start.date())}\n{hours(app, each)}"
        rrule, place = event.text("rrule"), event.text("eventLocation")
        reminders = "\n".join(reminder_name(app, minutes) for minutes in app.reminders(event.id))
        calendar = event.text("calendar_displayName") + tr(" (read-only)", "（只读）") * (
            not editable
        )
        title = Text(each.title, id="title", font=24, max_lines=4, grow=1)
        rows = [
            Row(
                [Widget(width=24, height=24, radius=6, bg=colour_of(event)), title], gap=20, pad=20
            ),
            self._fact("clock_outline", "when", when),
            self._fact("repeat", "repeat", rrule and repeat_name(app, rrule, each.start.date())),
            self._fact("map_marker_outline", "where", place),
            self._fact("bell_outline", "reminders", reminders),
            self._fact("text", "description", event.text("description")),
            self._fact("calendar_blank", "calendar", calendar),
        ]
        summary = " ".join(filter(None, [each.title, *when.split("\n"), place]))
        actions = [
            icon_button("share_variant_outline", tr("Share", "分享"), lambda: app.share(summary)),
            icon_button(
                "pencil_outline", tr("Edit", "编辑"), partial(self._edit, each), enabled=editable
            ),
            icon_button(
                "delete_outline", tr("Delete", "删除"), partial(self._ask, each), enabled=editable
            ),
        ]
        return self.page("", Scroll([Column(rows)]), actions=actions)

    def _fact(self, icon: str, name: str, text: str) -> Widget | None:
        if not text:
            return None
        copy = [("content_copy", self.tr("Copy text", "复制文字"), lambda: self.app.copy(text))]
        return Row(
            [Icon(icon), Text(text, id=name, max_lines=40, grow=1)],
            align="start",
            gap=20,
            pad=(20, 12),
            on_long_press=lambda: self.push(Menu(self.app, copy)),
        )

    def _edit(self, each: Occurrence) -> None:
        self.push(Editor(self.app, self.app.draft_of(each), each, self._show))

    def _ask(self, each: Occurrence) -> None:
        def delete(whole: int = True) -> None:
            self.close()
            if whole:
                self.app.delete("Events", each.event.id)
            else:
                self.app.skip(each)

        if each.event.text("rrule"):
            question = self.tr("Delete repeating event", "删除重复日程")
            self.push(Choice(self.app, question, scopes(self.app), None, delete))
        else:
            confirm_delete(self, self.tr("Delete this event?", "要删除此日程吗？"), delete)
