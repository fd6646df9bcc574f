"""Favourites, recent calls and contacts; the calls with one number, and the blocked ones."""

from functools import partial

from ...app import Record, Screen, Searchable
from ...dialogs import Dialog, Menu, Prompt
from ...ui import (
    Column,
    Handler,
    Icon,
    Row,
    Scroll,
    SwipeAction,
    SwipeRow,
    Text,
    Widget,
    avatar,
    bottom_tabs,
    chip,
    divider,
    fab,
    icon_button,
    layered,
    list_item,
)
from ..common import (
    CLEAR_OF_FAB,
    Words,
    call_and_message,
    confirm_delete,
    day_and_time,
    empty_state,
    mentions,
    search_bar,
)
from ..contacts.store import PHONE, address_book, is_in_number, number_key
from .calling import InCall, Keypad, dial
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
        tr = self.tr
        number = self.number
        name = self.app.caller(self.number)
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
        tr = self.tr
        label = self.tr("Add a number", "添加号码")
        prompt = Prompt(self.app, label, "", self.app.block)
        prompt.hint = tr("Phone number", "电话号码")
        prompt.numeric = True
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


_FAVOURITES, _RECENTS, _CONTACTS = range(3)


class Main(Searchable[CallLog]):
    activity = ".main.impl.MainActivity"

    def __init__(self, app: CallLog) -> None:
        super().__init__(app)
        self.tab = _RECENTS
        self.only_missed = False

    def build(self) -> Widget:
        tr = self.tr
        query = self.search.text.strip()
        rows = self._calls(query) if self.tab == _RECENTS else []
        if self.tab != _RECENTS or query:
            rows += self._people(query)
        key = f"{self.tab} {self.only_missed} {query}"
        body: Widget = Scroll(rows, id="list", key=key, pad=CLEAR_OF_FAB)
        if not rows:
            body = empty_state("phone_outline", tr("Nothing here", "暂无内容"))
        bar = search_bar(self, self.search, tr("Search calls and contacts", "搜索通话和联系人"))
        bar.grow = 1
        more = icon_button("dots_vertical", tr("More options", "更多选项"), self._options)
        keypad = fab("dialpad", tr("Keypad", "拨号键盘"), partial(self.push, Keypad(self.app)))
        tabs = [
            ("star_outline", tr("Favorites", "收藏")),
            ("clock_outline", tr("Recents", "最近通话")),
            ("account_multiple_outline", tr("Contacts", "联系人")),
        ]
        return Column(
            [
                None if self.app.calling is None else self._return_to_call(),
                Row([bar, more], pad=(16, 8, 0, 8)),
                self._filters() if self.tab == _RECENTS else None,
                layered(body, keypad),
                bottom_tabs(tabs, self.tab, partial(setattr, self, "tab")),
            ]
        )

    def _return_to_call(self) -> Widget:
        label = self.tr("Return to call", "返回通话")
        show = partial(self.push, InCall(self.app))
        return Text(label, centred=True, height=40, bg="tint", on_tap=show)

    def _filters(self) -> Widget:
        def show_missed() -> None:
            self.only_missed = True
            self.app.mark_seen()

        everything = self.setter("only_missed", False)
        missed = self.only_missed
        chips = [
            chip(self.tr("All", "全部"), everything, selected=not missed),
            chip(self.tr("Missed", "未接"), show_missed, selected=missed),
        ]
        return Row(chips, gap=8, pad=(16, 4))

    def _calls(self, query: str) -> list[Widget]:
        names = address_book(self.app).names_by_number()
        rows = []
        for call in self.app.calls():
            number = call.text("number")
            name = names.get(number_key(number)) or number or self.app.caller("")
            wanted = call.integer("type") == MISSED or not self.only_missed
            if wanted and (is_in_number(query, number) or mentions(query, name)):
                rows.append(self._call(call, name))
        return rows

    def _call(self, call: Record, name: str) -> Widget:
        tr = self.tr
        number = call.text("number")
        ink = "danger" if call.integer("type") == MISSED else "text"
        when = day_and_time(self.app, call.integer("date"))
        below = [
            arrow(self.app, call, 16),
            Text(when, id="call_date", font=13, colour="muted"),
            Text(tr("Blocked", "已屏蔽"), font=13) if self.app.blocks(number) else None,
        ]
        title = Text(name, id="name", font=17, colour=ink, bold=call.flag("new"))
        remove = partial(self.app.delete, "calls", call.id)
        delete = "delete_outline", tr("Delete", "删除"), remove

        def show() -> None:
            self.app.mark_seen(number)
            self.push(CallDetails(self.app, number))

        def menu() -> None:
            self.push(Menu(self.app, [*number_actions(self, number), delete], name))

        words = Column([title, Row(below, gap=6)], grow=1)
        parts = [avatar(name), words, self._call_button(name, number)]
        row = Row(parts, id="row", gap=14, pad=(16, 6, 4, 6), on_tap=show, on_long_press=menu)
        return SwipeRow(call.id, row, [SwipeAction(*delete)])

    def _call_button(self, name: str, number: str) -> Widget:
        label = self.tr(f"Call {name}", f"呼叫{name}")
        return icon_button("phone_outline", label, dial(self, number), enabled=bool(number))

    def _people(self, query: str) -> list[Widget]:
        return [
            list_item(
                contact.name,
                number,
                leading=avatar(contact.name),
                trailing=self._call_button(contact.name, number),
                pad=(16, 6, 4, 6),
                on_tap=partial(self.push, CallDetails(self.app, number)),
            )
            for contact in address_book(self.app).contacts()
            if contact.matches(query) and (contact.starred or self.tab != _FAVOURITES)
            for number in contact.values(PHONE)
        ]

    def _options(self) -> None:
        tr = self.tr
        question = self.tr("Clear call history?", "要清空通话记录吗？")
        clear = partial(confirm_delete, self, question, lambda: self.app.query("DELETE FROM calls"))
        blocked = partial(self.push, BlockedNumbers(self.app))
        entries: list[tuple[str, str, Handler]] = [
            ("cancel", tr("Blocked numbers", "已屏蔽的号码"), blocked),
            ("delete_sweep_outline", tr("Clear call history", "清空通话记录"), clear),
        ]
        self.push(Menu(self.app, entries))
