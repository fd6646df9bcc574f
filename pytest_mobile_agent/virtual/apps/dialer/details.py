"""The calls with one number, what can be done with a number, and the blocked ones."""

from functools import partial

from ...app import Record, Screen
from ...dialogs import Dialog, Prompt
from ...ui import (
    Column,
    Handler,
    Icon,
    Scroll,
    Text,
    Widget,
    avatar,
    divider,
    icon_button,
    list_item,
)
from ..common import Words, call_and_message, confirm_delete, day_and_time, empty_state
from .calling import dial
from .store import INCOMING, MISSED, OUTGOING, CallLog

_TYPES: dict[int, tuple[str, str, Words]] = {  # icon, colour, label
    INCOMING: ("call_received", "primary", ("Incoming call", "来电")),
    OUTGOING: ("call_made", "#1e8e3e", ("Outgoing call", "去电")),
    MISSED: ("call_missed", "danger", ("Missed call", "未接来电")),
}
_REJECTED = ("phone_cancel_outline", "muted", ("Rejected call", "已拒接"))


def arrow(app: CallLog, call: Record, side: float) -> Icon:
    icon, colour, words = _TYPES.get(call.integer("type"), _REJECTED)
    return Icon(icon, id="call_type", side=side, colour=colour, desc=app.tr(*words))


def number_actions(screen: Screen[CallLog], number: str) -> list[tuple[str, str, Handler]]:
    app, tr = screen.app, screen.tr
    if not number:
        return []
    entries: list[tuple[str, str, Handler]] = [
        ("content_copy", tr("Copy number", "复制号码"), partial(app.copy, number))
    ]
    if not app.contact_name(number):
        add = partial(app.open_link, f"new-contact:{number}")
        entries.append(("account_plus_outline", tr("Add contact", "添加联系人"), add))
    if app.blocks(number):
        return [*entries, ("cancel", tr("Unblock", "取消屏蔽"), partial(app.unblock, number))]
    confirmation = Dialog(
        app,
        tr(f"Block {number}?", f"要屏蔽 {number} 吗？"),
        tr("You will get no more calls or texts from it.", "你将不再收到该号码的来电和短信。"),
        (tr("Block", "屏蔽"), partial(app.block, number)),
    )
    block = partial(screen.push, confirmation)
    return [*entries, ("cancel", tr("Block number", "屏蔽号码"), block)]


class CallDetails(Screen[CallLog]):
    activity = ".calldetails.CallDetailsActivity"

    def __init__(self, app: CallLog, number: str) -> None:
        super().__init__(app)
        self.number = number

    def build(self) -> Widget:
        tr, number, name = self.tr, self.number, self.app.caller(self.number)
        blocked = Text(tr("Blocked", "已屏蔽"), id="blocked", font=14, colour="danger")
        header = [
            avatar(name, 64),
            Text(name, id="name", font=23, centred=True, max_lines=2),
            Text(number, id="number", colour="muted") if name != number else None,
            blocked if self.app.blocks(number) else None,
            call_and_message(self.app, number, dial(self, number)),
        ]
        actions = [
            list_item(label, leading=Icon(icon), pad=(16, 11), on_tap=handler)
            for icon, label, handler in number_actions(self, number)
        ]
        if actions and self.app.android.clipboard == number:
            actions[0] = list_item(tr("Copied", "已复制"), leading=Icon("check"), pad=(16, 11))
        rows = [Column(header, align="centre", gap=6, pad=(16, 0, 16, 12)), *actions, divider()]
        question = tr("Delete all calls with this number?", "要删除与该号码的全部通话记录吗？")
        delete = partial(confirm_delete, self, question, self._delete)
        return self.page(
            tr("Call details", "通话详情"),
            Scroll([*rows, *map(self._call, self.app.calls(number))], id="list"),
            actions=[icon_button("delete_outline", tr("Delete history", "删除记录"), delete)],
        )

    def _call(self, call: Record) -> Widget:
        minutes, seconds = divmod(call.integer("duration"), 60)
        length = self.tr(f"{minutes}m {seconds}s", f"{minutes}分{seconds}秒")
        icon = arrow(self.app, call, 22)
        return list_item(
            icon.desc,
            day_and_time(self.app, call.integer("date")),
            leading=icon,
            trailing=Text(length, id="duration", font=14) if minutes or seconds else None,
            pad=(16, 8),
        )

    def _delete(self) -> None:
        for call in self.app.calls(self.number):
            self.app.delete("calls", call.id)
        self.close()


class BlockedNumbers(Screen[CallLog]):
    activity = ".BlockedNumbersActivity"

    def build(self) -> Widget:
        tr, label = self.tr, self.tr("Add a number", "添加号码")
        prompt = Prompt(self.app, label, "", self.app.block)
        prompt.hint, prompt.numeric = tr("Phone number", "电话号码"), True
        blocked = self.app.query("SELECT * FROM blocked ORDER BY _id")
        rows = [self._row(each.text("original_number")) for each in blocked]
        nothing = empty_state("cancel", tr("No blocked numbers", "没有已屏蔽的号码"))
        return self.page(
            tr("Blocked numbers", "已屏蔽的号码"),
            list_item(label, leading=Icon("plus"), on_tap=partial(self.push, prompt)),
            Scroll(rows, id="list") if rows else nothing,
        )

    def _row(self, number: str) -> Widget:
        label = self.tr(f"Unblock {number}", f"取消屏蔽 {number}")
        unblock = icon_button("close", label, partial(self.app.unblock, number))
        return list_item(number, trailing=unblock, pad=(16, 4, 4, 4))
