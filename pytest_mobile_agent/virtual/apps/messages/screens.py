"""The list of conversations, one conversation, and choosing whom to write to."""

from functools import partial

from ...app import Record, Screen, Searchable
from ...dialogs import Menu
from ...ui import (
    Column,
    Entry,
    Handler,
    Row,
    Scroll,
    SwipeAction,
    SwipeRow,
    Text,
    TextField,
    Widget,
    avatar,
    badge,
    divider,
    fab,
    icon_button,
    layered,
    list_item,
)
from ..common import (
    CLEAR_OF_FAB,
    confirm_delete,
    empty_state,
    mentions,
    message_menu,
    search_bar,
    short_time,
    timeline,
)
from ..contacts.store import PHONE, address_book, is_in_number, is_number
from .store import Mailbox, is_received, is_unread


def open_conversation(app: Mailbox, address: str) -> "Conversation":
    app.mark_read(address)
    return Conversation(app, address)


class Conversations(Searchable[Mailbox]):
    activity = ".ui.conversationlist.ConversationListActivity"

    def build(self) -> Widget:
        tr, query = self.tr, self.search.text
        threads = list(self.app.threads().values())
        names = self.app.names_for([thread[0].text("address") for thread in threads])
        rows = []
        for name, thread in zip(names, threads, strict=True):
            hits = [
                m
                for m in thread
                if is_in_number(query, m.text("address"))
                or mentions(query, name, m.text("address"), m.text("body"))
            ]
            if hits:
                rows.append(self._row(name, hits[0], any(map(is_unread, thread))))
        body: Widget = Scroll(rows, id="list", key=query, pad=CLEAR_OF_FAB)
        if not rows:
            body = empty_state("message_text_outline", tr("No conversations", "没有对话"))
        bar = search_bar(self, self.search, tr("Search messages", "搜索信息"))
        start = partial(self.push, NewConversation(self.app))
        return self.page(
            self.app.label,
            Column([bar], pad=(16, 0, 16, 8)),
            layered(body, fab("message_plus_outline", tr("Start chat", "发起聊天"), start)),
            back=False,
        )

    def _row(self, name: str, message: Record, unread: bool) -> Widget:
        address = message.text("address")
        ink = "text" if unread else "muted"
        snippet = ("" if is_received(message) else self.tr("You: ", "我：")) + message.text("body")
        time = short_time(self.app, message.integer("date"))
        dot = Widget(desc=self.tr("Unread", "未读"), width=10, height=10, radius=5, bg="primary")
        above = [
            Text(name, id="conversation_name", font=17, bold=unread, grow=1),
            Text(time, id="conversation_timestamp", font=12, colour=ink, bold=unread),
        ]
        below = [
            Text(snippet, id="conversation_snippet", font=14, colour=ink, bold=unread, grow=1),
            dot if unread else None,
        ]
        row = Row(
            [avatar(name, 48), Column([Row(above, gap=8), Row(below, gap=8)], gap=2, grow=1)],
            id="row",
            gap=14,
            pad=(16, 11),
            on_tap=lambda: self.push(open_conversation(self.app, address)),
            on_long_press=partial(self._menu, name, address, unread),
        )
        return SwipeRow(address, row, self._swipe_actions(address, unread))

    def _swipe_actions(self, address: str, unread: bool) -> list[SwipeAction]:
        tr = self.tr
        question = self.tr("Delete this conversation?", "要删除此对话吗？")
        delete = partial(confirm_delete, self, question, partial(self.app.delete_thread, address))
        mark = partial(self.app.mark_read, address)
        read = [SwipeAction("check_all", tr("Read", "已读"), mark, self.app.colour)]
        return [
            *(read if unread else []),
            SwipeAction("delete_outline", tr("Delete", "删除"), delete),
        ]

    def _menu(self, name: str, address: str, unread: bool) -> None:
        tr = self.tr
        entries: list[tuple[str, str, Handler]] = []
        if unread:
            mark = partial(self.app.mark_read, address)
            entries.append(("check_all", tr("Mark as read", "标记为已读"), mark))
        if name == address and is_number(address):
            add = partial(self.app.open_link, f"new-contact:{address}")
            entries.append(("account_plus_outline", tr("Add contact", "添加联系人"), add))
        delete = self._swipe_actions(address, unread)[-1]
        self.push(Menu(self.app, [*entries, delete[:3]], name))


class Conversation(Screen[Mailbox]):
    activity = ".ui.conversation.ConversationActivity"

    def __init__(self, app: Mailbox, address: str) -> None:
        super().__init__(app)
        self.address = address
        self.draft = Entry()

    def on_back(self) -> None:
        self.app.mark_read(self.address)  # what arrived while it was open has been seen
        self.close()

    def build(self) -> Widget:
        (name,) = self.app.names_for([self.address])
        number = Text(self.address, id="address", font=12, colour="muted")
        words = [Text(name, id="toolbar_title", font=18), None if name == self.address else number]
        title = Row([avatar(name, 36), Column(words, grow=1)], gap=12, grow=1)
        thread = self.app.thread(self.address)[::-1]
        rows = timeline(self.app, [(each.integer("date"), self._bubble(each)) for each in thread])
        messages = Scroll(rows, id="list", from_end=True, gap=6, pad=(12, 8))
        dial = partial(self.app.open_link, f"call:{self.address}")
        call = icon_button("phone_outline", self.tr("Call", "呼叫"), dial, id="call")
        actions = [call] if is_number(self.address) else []
        return self.page(title, divider(), messages, self._composer(), actions=actions)

    def _bubble(self, message: Record) -> Widget:
        body = message.text("body")
        received = is_received(message)
        bubble = Text(
            body,
            id="message_text",
            max_lines=200,
            pad=(14, 9),
            radius=20,
            bg="container" if received else "primary",
            colour="text" if received else "on_primary",
            on_long_press=message_menu(self, body, partial(self.app.delete, "sms", message.id)),
        )
        if received:
            return Column([bubble], align="start", pad=(0, 0, 52, 0))
        return Column([bubble], align="end", pad=(52, 0, 0, 0))

    def _composer(self) -> Widget:
        field = TextField(
            self.draft,
            id="compose_message_text",
            hint=self.tr("Text message", "短信"),
            max_lines=4,
            grow=1,
            pad=(18, 13),
            bg="container",
            radius=24,
        )
        ready = bool(self.draft.text.strip())
        send = icon_button(
            "send",
            self.tr(*self.app.send_label),
            self._send,
            id="send_message_button",
            enabled=ready,
            colour="on_primary",
            bg="primary" if ready else "container",
            radius=24,
        )
        return Row([field, send], align="end", gap=8, pad=8)

    def _send(self) -> None:
        self.app.send(self.address, self.draft.text.strip())
        self.app.mark_read(self.address)
        self.draft.text = ""
        self.view.scrolled.clear()


class NewConversation(Screen[Mailbox]):
    activity = Conversation.activity

    def __init__(self, app: Mailbox, shared: str = "") -> None:
        super().__init__(app)
        self.recipient = self.view.focus = Entry()
        self.shared = shared

    def build(self) -> Widget:
        tr = self.tr
        typed = self.recipient.text.strip()
        known = [
            (contact.name, number)
            for contact in address_book(self.app).contacts()
            if contact.matches(typed)
            for number in contact.values(PHONE)
        ]
        rows = [self._row(name, number, avatar(name), number) for name, number in known]
        field = TextField(
            self.recipient,
            id="recipient_text_view",
            hint=tr("Type a name or phone number", "输入姓名或电话号码"),
            max_length=100,
            grow=1,
            height=52,
        )
        if is_number(typed):
            label = tr(f"Send to {typed}", f"发送至 {typed}")
            rows.insert(0, self._row(label, "", badge("dialpad", self.app.colour), typed))
            field.on_submit = partial(self._start, typed)
        elif len(known) == 1:
            field.on_submit = partial(self._start, known[0][1])
        nobody = empty_state("account_search_outline", tr("No contacts found", "未找到联系人"))
        to = Text(tr("To", "收件人"), colour="muted")
        return self.page(
            tr("Send to", "发送给") if self.shared else tr("New conversation", "新对话"),
            Row([to, field], gap=16, pad=(16, 0)),
            divider(),
            Scroll(rows, id="list", key=typed) if rows else nobody,
        )

    def _row(self, title: str, summary: str, picture: Widget, address: str) -> Widget:
        start = partial(self._start, address)
        return list_item(title, summary, leading=picture, pad=(16, 9), on_tap=start)

    def _start(self, address: str) -> None:
        conversation = open_conversation(self.app, address)
        conversation.view.focus = conversation.draft
        conversation.draft.text = self.shared
        self.close()
        self.push(conversation)
