"""The call log, with the columns of Android's provider."""

from ...app import App, Host, Record
from ...state import BOOT_MS
from ...storage import Provider, Route
from ..common import days_ago
from ..contacts.store import address_book, number_key

INCOMING, OUTGOING, MISSED = 1, 2, 3  # values of the `type` column

_NEWEST_FIRST = "date DESC, _id DESC"
_CALLS = [  # days ago, time, the number's last four digits, type, seconds
    (0, "08:31", "0152", INCOMING, 142),
    (1, "20:05", "0101", OUTGOING, 1265),
    (1, "19:48", "0101", MISSED, 0),
    (1, "15:12", "0188", MISSED, 0),
    (1, "11:26", "0143", OUTGOING, 318),
    (2, "16:40", "0120", INCOMING, 74),
    (2, "10:03", "0134", MISSED, 0),
    (3, "18:22", "0102", INCOMING, 486),
    (3, "14:15", "0117", OUTGOING, 203),
    (3, "14:11", "0171", OUTGOING, 0),
    (4, "09:50", "0188", INCOMING, 9),
    (5, "20:55", "0149", OUTGOING, 37),
    (6, "13:05", "0178", INCOMING, 655),
    (7, "16:30", "0156", MISSED, 0),
    (7, "16:52", "0156", OUTGOING, 128),
    (8, "12:44", "0187", INCOMING, 251),
    (10, "08:15", "0190", OUTGOING, 96),
    (11, "09:20", "0173", OUTGOING, 164),
    (12, "19:02", "0101", INCOMING, 1830),
]


def _schema(now_ms: int) -> str:
    return f"""
CREATE TABLE calls (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, number TEXT, presentation INTEGER DEFAULT 1,
    date INTEGER DEFAULT {now_ms}, duration INTEGER DEFAULT 0, type INTEGER DEFAULT {INCOMING},
    features INTEGER DEFAULT 0, new INTEGER DEFAULT 0, is_read INTEGER, name TEXT,
    numbertype INTEGER, numberlabel TEXT, countryiso TEXT, geocoded_location TEXT
);
CREATE TABLE blocked (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, original_number TEXT, e164_number TEXT
);
"""


class CallLog(App):
    database = "/data/data/com.android.providers.contacts/databases/calllog.db"
    schema = _schema(BOOT_MS)
    providers = (
        Provider("call_log", {"calls": Route("calls", order=_NEWEST_FIRST)}),
        Provider("com.android.blockednumber", {"blocked": Route("blocked")}, exported=False),
    )

    def __init__(self, android: Host) -> None:
        super().__init__(android)
        self.calling: str | None = None  # the number, until hanging up
        self.calls_made = 0

    @property
    def is_in_a_call(self) -> bool:
        return self.calling is not None

    def seed(self) -> None:
        prefix = self.tr("202-555-", "1380000")
        rows = [(days_ago(self, d, time), prefix + line, *rest) for d, time, line, *rest in _CALLS]
        self.insert_many("calls", "date, number, type, duration", sorted(rows))

    def calls(self, number: str | None = None) -> list[Record]:
        rows = self.query(f"SELECT * FROM calls ORDER BY {_NEWEST_FIRST}")
        return rows if number is None else _with_number(rows, "number", number)

    def contact_name(self, number: str) -> str:
        return address_book(self).names_by_number().get(number_key(number), "")

    def caller(self, number: str) -> str:
        return self.contact_name(number) or number or self.tr("Private number", "未知号码")

    def mark_seen(self, number: str | None = None) -> None:
        for call in self.calls(number):
            if call.flag("new"):
                self.update("calls", call.id, new=0)

    def hang_up(self) -> None:
        """As on Android, a call reaches the log only now. Nobody ever answers."""
        if self.calling is not None:
            self.insert("calls", number=self.calling, type=OUTGOING, date=self.android.now_ms)
        self.calling = None

    def blocks(self, number: str) -> list[Record]:
        return _with_number(self.query("SELECT * FROM blocked"), "original_number", number)

    def block(self, number: str) -> None:
        if number.strip() and not self.blocks(number):
            self.insert("blocked", original_number=number.strip())

    def unblock(self, number: str) -> None:
        for row in self.blocks(number):
            self.delete("blocked", row.id)


def _with_number(rows: list[Record], column: str, number: str) -> list[Record]:
    return [row for row in rows if number_key(row.text(column)) == number_key(number)]
