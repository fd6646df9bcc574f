"""The SMS database."""

from collections.abc import Sequence

from ...app import App, Host, Record
from ...state import BOOT_MS
from ...storage import Provider, Route
from ..common import days_ago
from ..contacts.store import address_book, number_key
from . import data
from .data import RECEIVED, SENT

_DRAFT = 3
_COPY = "/data/data/com.android.messaging/databases/bugle_db"
_NEWEST_FIRST = "date DESC, _id DESC"
_ROUTES = {
    "": Route("sms", order=_NEWEST_FIRST),
    "inbox": Route("sms", fixed={"type": RECEIVED}, order=_NEWEST_FIRST),
    "sent": Route("sms", fixed={"type": SENT}, order=_NEWEST_FIRST),
}


def _number_key_sql(column: str) -> str:
    """What `number_key` does, for a trigger."""
    for mark in "+ ().-":
        column = f"replace({column}, '{mark}', '')"
    return f"substr({column}, -10)"


def _schema(now_ms: int) -> str:
    return f"""
CREATE TABLE sms (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, thread_id INTEGER, address TEXT, body TEXT,
    date INTEGER, date_sent INTEGER DEFAULT 0, read INTEGER, seen INTEGER DEFAULT 0,
    type INTEGER DEFAULT {RECEIVED}
);
CREATE VIEW threads AS
    SELECT thread_id AS _id, max(date) AS date, count(*) AS message_count, body AS snippet
    FROM sms GROUP BY thread_id;
CREATE TRIGGER thread_removed INSTEAD OF DELETE ON threads BEGIN
    DELETE FROM sms WHERE thread_id = OLD._id;
END;
CREATE TRIGGER sms_added AFTER INSERT ON sms BEGIN
    UPDATE sms SET
        date = coalesce(date, {now_ms}),
        read = coalesce(read, type IS NOT {RECEIVED}),
        thread_id = coalesce(
            thread_id,
            (SELECT min(thread_id) FROM sms
                WHERE {_number_key_sql("address")} = {_number_key_sql("NEW.address")}),
            (SELECT coalesce(max(thread_id), 0) + 1 FROM sms)
        )
    WHERE _id = NEW._id;
END;
"""


def is_received(message: Record) -> bool:
    return message.integer("type") == RECEIVED


def is_unread(message: Record) -> bool:
    return is_received(message) and not message.flag("read")


class Mailbox(App):
    database = "/data/data/com.android.providers.telephony/databases/mmssms.db"
    schema = _schema(BOOT_MS)  # SQLite's own "now" is the host's
    providers = (Provider("sms", _ROUTES),)
    send_label = ("Send", "发送")

    def __init__(self, android: Host) -> None:
        super().__init__(android)
        self._copied = (0, 0)  # the last row and the time of the last full copy

    def seed(self) -> None:
        for address, thread in (data.CHINESE if self.android.chinese else data.ENGLISH).items():
            for days, time, kind, body in thread:
                self._add(address, body, kind, days_ago(self, days, time))

    def _add(self, address: str, body: str, kind: int, ms: int) -> None:
        self.insert(
            "sms", address=address, body=body, type=kind, date=ms, date_sent=ms, read=1, seen=1
        )

    def send(self, address: str, body: str) -> None:
        self._add(address, body, SENT, self.android.now_ms)

    def receive(self, address: str, body: str) -> None:
        now = self.android.now_ms
        self.insert("sms", address=address, body=body, type=RECEIVED, date=now, date_sent=now)

    def threads(self) -> dict[str, list[Record]]:
        """Newest first, by `number_key`: a row written by hand may have any `thread_id`."""
        threads: dict[str, list[Record]] = {}
        for row in self.query(
            f"SELECT * FROM sms WHERE type IS NOT {_DRAFT} ORDER BY {_NEWEST_FIRST}"
        ):
            if self._shows(row):
                threads.setdefault(number_key(row.text("address")), []).append(row)
        return threads

    def _shows(self, message: Record) -> bool:
        """On an emulator the app shows its own copy, and adds only newer messages to that."""
        if not self.android.profile.emulator:
            return True
        if not self.android.storage.exists(_COPY):
            self.android.storage.database(_COPY)
            last = self.query("SELECT max(_id) AS _id FROM sms")[0].id
            self._copied = (last, self.android.now_ms)
        return message.id <= self._copied[0] or message.integer("date") >= self._copied[1]

    def thread(self, address: str) -> list[Record]:
        return self.threads().get(number_key(address), [])

    def unread(self) -> list[Record]:
        rows = self.query(f"SELECT * FROM sms WHERE read IS NOT 1 ORDER BY {_NEWEST_FIRST}")
        return [row for row in rows if is_unread(row)]

    def mark_read(self, address: str) -> None:
        for message in filter(is_unread, self.thread(address)):
            self.update("sms", message.id, read=1, seen=1)

    def delete_thread(self, address: str) -> None:
        for message in self.thread(address):
            self.delete("sms", message.id)

    def names_for(self, addresses: Sequence[str]) -> list[str]:
        """What to call each sender: the contact's name if there is one."""
        known = address_book(self).names_by_number() if addresses else {}
        unknown = self.tr("Unknown sender", "未知发件人")
        return [known.get(number_key(each), each or unknown) for each in addresses]
