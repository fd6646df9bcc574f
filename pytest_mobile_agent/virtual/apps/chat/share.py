"""Choosing the chat that gets a shared or forwarded text."""

from functools import partial

from ...app import Record
from ...dialogs import Dialog
from ...ui import Column, Entry, Widget, list_item
from ..common import mentions
from .conversation import open_chat
from .look import ChatScreen, picture
from .store import TEXT, Messenger


class ShareTo(ChatScreen):
    activity = ".ShareActivity"

    def __init__(self, app: Messenger, text: str) -> None:
        super().__init__(app)
        self.text, self.search = text, Entry()

    def build(self) -> Widget:
        tr, query = self.tr, self.search.text
        chats = self.app.query("SELECT * FROM chats ORDER BY pinned DESC, _id")
        rows = [self._row(chat) for chat in chats if mentions(query, chat.text("name"))]
        return self.page(
            tr("Choose a chat", "选择聊天"),
            Column([self.chat_search(self.search)], pad=(12, 0, 12, 10)),
            self.chat_list(rows, query),
        )

    def _row(self, chat: Record) -> Widget:
        tr, name = self.tr, chat.text("name")
        question = tr(f"Send to {name}?", f"发送给“{name}”？")
        send = tr("Send", "发送"), partial(self._send, chat.id)
        return list_item(
            name,
            leading=picture(name, 40, chat.flag("is_group")),
            pad=(14, 8),
            on_tap=lambda: self.push(Dialog(self.app, question, self.text, send)),
        )

    def _send(self, chat_id: int) -> None:
        self.app.send(chat_id, TEXT, self.text)
        self.close()
        self.push(open_chat(self.app, chat_id))
