"""The mailbox's database."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...app import App, Record
from ..life.owner import Owner
from ..online.service import SHARED_SCHEMA, Service
from . import data

FOLDERS = {  # icon, label
    "inbox": ("inbox", ("Inbox", "收件箱")),
    "starred": ("star_outline", ("Starred", "星标邮件")),
    "sent": ("email_fast_outline", ("Sent", "已发送")),
    "scheduled": ("clock_outline", ("Scheduled", "定时邮件")),
    "drafts": ("file_outline", ("Drafts", "草稿箱")),
    "archive": ("archive_outline", ("Archive", "归档")),
    "spam": ("alert_octagon_outline", ("Spam", "垃圾邮件")),
    "trash": ("delete_outline", ("Trash", "已删除")),
}
NEWEST_FIRST = "ORDER BY at IS NULL DESC, at DESC, _id DESC"
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")
_PREFIXES = re.compile(r"^(?:(?:re|fwd?|回复|转发)[:：]\s*)+", re.IGNORECASE)

_SCHEMA = f"""
CREATE TABLE messages (
    _id INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT,  -- 2025-06-12 09:41; NULL has just arrived; for a scheduled one, when it will go
    sender TEXT, address TEXT,
    recipients TEXT DEFAULT '',  -- addresses, joined by a comma and a space; empty is the owner
    cc TEXT DEFAULT '',
    subject TEXT DEFAULT '',  -- those that differ only by Re: or Fwd: are one conversation
    body TEXT DEFAULT '',
    folder TEXT DEFAULT 'inbox',  -- inbox, sent, scheduled, archive, spam, trash, or in folders
    category TEXT DEFAULT '{data.PRIMARY}',  -- {data.PRIMARY}, {data.UPDATES} or {data.OFFERS}
    outgoing INTEGER DEFAULT 0,
    answers INTEGER DEFAULT 0,  -- the message that it replies to or forwards
    starred INTEGER DEFAULT 0,
    flag TEXT DEFAULT '',  -- a colour such as #d93025, shown without a name
    link TEXT DEFAULT '',  -- a button under the text opens this address
    link_label TEXT DEFAULT '', unread INTEGER DEFAULT 0,
    new INTEGER DEFAULT 0  -- makes a notification
);
CREATE TABLE attachments (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, message_id INTEGER, name TEXT,
    picture TEXT DEFAULT '',  -- what opening it shows; saving it writes a PNG to Download
    path TEXT DEFAULT ''  -- of a file that was attached on the phone, from /sdcard
);
CREATE TABLE drafts (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, recipients TEXT DEFAULT '', cc TEXT DEFAULT '',
    subject TEXT DEFAULT '', body TEXT DEFAULT '', answers INTEGER DEFAULT 0
);
CREATE TABLE draft_attachments (
    _id INTEGER PRIMARY KEY, draft_id INTEGER, name TEXT, picture TEXT DEFAULT '',
    path TEXT DEFAULT ''
);
CREATE TABLE folders (_id INTEGER PRIMARY KEY, name TEXT);  -- the owner's own
CREATE TABLE dead_addresses (  -- mail to one of these is sent, and then comes back
    _id INTEGER PRIMARY KEY, address TEXT, reason TEXT DEFAULT ''
);
{SHARED_SCHEMA}"""


class Attachment(NamedTuple):
    name: str
    picture: str = ""
    path: str = ""


def addresses_in(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, re.split(r"[\s,;，；]+", text))))


def is_address(text: str) -> bool:
    return _ADDRESS.fullmatch(text) is not None


def topic(subject: str) -> str:
    return _PREFIXES.sub("", subject).strip()


class PostOffice(Service):
    database = "/data/data/dev.pma.mail/databases/mail.db"
    schema = _SCHEMA

    def seed_own_tables(self, me: Owner) -> None:
        letters = list(enumerate(data.letters(me), 1))
        rows = [
            (
                key,
                *each[:-1],
                each.folder == "sent",
                each.folder != "sent" and each.at > "2025-06-09",
            )
            for key, each in letters
        ]
        columns = "_id, at, sender, address, subject, body, category, folder, recipients"
        self.insert_many("messages", f"{columns}, outgoing, unread", rows)
        files = [(key, *each.attachment) for key, each in letters if each.attachment]
        self.insert_many("attachments", "message_id, name, picture", files)
        self.insert_many(
            "folders", "name", [[me.say("Receipts", "票据")], [me.say("Work", "工作")]]
        )
        title = me.say("Storage is 82% full", "邮箱容量已用82%")
        self.insert(
            "banners", title=title, body=me.say("Get more space.", "可扩容。"), icon="cloud"
        )

    def folders(self) -> list[tuple[str, str, str]]:
        """Each one's key, icon and label."""
        own = [row.text("name") for row in self.query("SELECT * FROM folders ORDER BY _id")]
        built_in = [(key, icon, self.tr(*label)) for key, (icon, label) in FOLDERS.items()]
        return [*built_in, *((name, "folder_outline", name) for name in own)]

    def attachments(self, message_id: int, *, of_draft: bool = False) -> list[Attachment]:
        source = "draft_attachments WHERE draft_id" if of_draft else "attachments WHERE message_id"
        rows = self.query(f"SELECT * FROM {source} = ? ORDER BY _id", message_id)
        return [Attachment(*map(row.text, Attachment._fields)) for row in rows]

    def move(self, ids: Sequence[int], folder: str) -> None:
        for each in ids:
            self.update("messages", each, folder=folder, new=0)

    def erase(self, ids: Sequence[int]) -> None:
        for each in ids:
            self.delete("messages", each)
            self.query("DELETE FROM attachments WHERE message_id = ?", each)

    def drop_draft(self, draft_id: int) -> None:
        self.delete("drafts", draft_id)
        self.query("DELETE FROM draft_attachments WHERE draft_id = ?", draft_id)

    def receive(self, sender: str, address: str, subject: str, body: str) -> None:
        letter = {"sender": sender, "address": address, "subject": subject, "body": body}
        self.insert("messages", at=self.stamp, category=data.UPDATES, unread=1, new=1, **letter)

    def send(
        self, fields: dict[str, str], answers: int, files: Sequence[Attachment], at: str
    ) -> None:
        """Sends it now, or with `at` schedules it."""
        me, tr = self.me, self.tr
        key = self.insert(
            "messages",
            at=at or self.stamp,
            sender=me.name,
            address=me.email,
            folder="scheduled" if at else "sent",
            outgoing=1,
            answers=answers,
            **fields,
        )
        columns = "message_id, name, picture, path"
        self.insert_many("attachments", columns, [(key, *each) for each in files])
        for address in () if at else addresses_in(f"{fields['recipients']} {fields['cc']}"):
            if dead := self.first(
                "SELECT * FROM dead_addresses WHERE lower(address) = lower(?)", address
            ):
                body = tr(f"It did not reach {address}.", f"邮件未能送达{address}。")
                self.receive(
                    tr("Mail delivery", "系统退信"),
                    "postmaster@example.com",
                    tr("Undeliverable: ", "退信：") + fields["subject"],
                    f"{body}\n{dead.text('reason')}".strip(),
                )

    def conversation(self, message: Record) -> list[Record]:
        """The other messages with its subject."""
        about = topic(message.text("subject"))
        sql = "SELECT * FROM messages WHERE instr(subject, ?) AND _id != ? AND folder != 'trash'"
        rows = self.query(f"{sql} {NEWEST_FIRST}", about, message.id) if about else []
        return [row for row in rows if topic(row.text("subject")) == about]


def deliver(app: App, sender: str, address: str, subject: str, body: str) -> None:
    """Has a mail from another app's company arrive."""
    for each in app.android.apps.of_kind(PostOffice):
        each.receive(sender, address, subject, body)
