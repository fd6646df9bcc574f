"""The contacts database. Raw contacts are never merged, so each is a contact with the same id."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...app import App, Record, Screen
from ...storage import Provider, Route
from ..common import mentions
from . import data

NAME = "vnd.android.cursor.item/name"
PHONE = "vnd.android.cursor.item/phone_v2"
EMAIL = "vnd.android.cursor.item/email_v2"
COMPANY = "vnd.android.cursor.item/organization"

_DEFAULT_TYPES = {PHONE: "2", EMAIL: "1", COMPANY: "1"}  # data2: mobile, home, work
_SIGNIFICANT_DIGITS = 10

# The common characters of GB 2312 are in pinyin order. These are the first of each initial.
_PINYIN_STARTS = [each.encode("gbk") for each in "啊芭擦搭蛾发噶哈击喀垃妈拿哦啪期然撒塌挖昔压匝"]
_PINYIN_INITIALS = "ABCDEFGHJKLMNOPQRSTWXYZ"
_PINYIN_END = "座".encode("gbk")

_RENAME = f"""
    UPDATE raw_contacts SET display_name = (
        SELECT data1 FROM data WHERE raw_contact_id = raw_contacts._id AND data1 != ''
        ORDER BY mimetype = '{NAME}' DESC, mimetype = '{COMPANY}' DESC, _id
    ) WHERE _id ="""

_SCHEMA = f"""
CREATE TABLE raw_contacts (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, account_name TEXT, account_type TEXT,
    starred INTEGER DEFAULT 0, deleted INTEGER DEFAULT 0, contact_id INTEGER, display_name TEXT
);
CREATE TABLE data (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, raw_contact_id INTEGER, mimetype TEXT,
    data1 TEXT, data2 TEXT, data3 TEXT
);
CREATE VIEW contacts AS
    SELECT _id, display_name, starred, EXISTS (
        SELECT 1 FROM data WHERE raw_contact_id = raw_contacts._id AND mimetype = '{PHONE}'
    ) AS has_phone_number
    FROM raw_contacts WHERE deleted IS NOT 1;
CREATE VIEW view_data AS
    SELECT data._id AS _id, raw_contact_id, contacts._id AS contact_id, mimetype,
        data1, data2, data3, display_name, starred
    FROM data JOIN contacts ON contacts._id = raw_contact_id;
CREATE VIEW view_v1_phones AS
    SELECT _id, raw_contact_id AS person, display_name, display_name AS name, data1 AS number,
        data2 AS type
    FROM view_data WHERE mimetype = '{PHONE}';

CREATE TRIGGER raw_contact_added AFTER INSERT ON raw_contacts BEGIN
    UPDATE raw_contacts SET contact_id = _id WHERE _id = NEW._id;
END;
CREATE TRIGGER raw_contact_removed AFTER DELETE ON raw_contacts BEGIN
    DELETE FROM data WHERE raw_contact_id = OLD._id;
END;
CREATE TRIGGER data_added AFTER INSERT ON data BEGIN
    -- A name may come as its given (data2) and family (data3) parts alone.
    UPDATE data SET data1 = trim(coalesce(data2, '') || ' ' || coalesce(data3, ''))
        WHERE _id = NEW._id AND mimetype = '{NAME}' AND data1 IS NULL;
    {_RENAME} NEW.raw_contact_id;
END;
CREATE TRIGGER data_changed AFTER UPDATE ON data BEGIN {_RENAME} NEW.raw_contact_id; END;
CREATE TRIGGER data_removed AFTER DELETE ON data BEGIN {_RENAME} OLD.raw_contact_id; END;
"""

_ROUTES = {
    "raw_contacts": Route("raw_contacts", delete_sets="deleted = 1"),
    "contacts": Route("raw_contacts", "contacts", delete_sets="deleted = 1"),
    "data": Route("data", "view_data"),
    "data/phones": Route("data", "view_data", {"mimetype": PHONE}),
    "data/emails": Route("data", "view_data", {"mimetype": EMAIL}),
}


def is_number(text: str) -> bool:
    return re.fullmatch(r"\+?[ ().-]*[0-9][0-9 ().-]*", text.strip()) is not None


def number_key(address: str) -> str:
    """Equal for two spellings of one phone number, with or without its country code."""
    if not is_number(address):
        return address.casefold()
    return re.sub(r"\D", "", address)[-_SIGNIFICANT_DIGITS:]


def is_in_number(query: str, number: str) -> bool:
    """Whether a search finds the number, whatever punctuation and country code either has."""
    if not is_number(query):
        return False
    as_written = re.sub(r"\D", "", query) in re.sub(r"\D", "", number)
    return as_written or number_key(query) in number_key(number)


@dataclass
class Contact:
    id: int
    name: str
    starred: bool
    details: list[Record]

    def rows(self, mimetype: str) -> list[Record]:
        return [r for r in self.details if r.text("mimetype") == mimetype and r.text("data1")]

    def values(self, mimetype: str) -> list[str]:
        return [row.text("data1") for row in self.rows(mimetype)]

    def first(self, mimetype: str) -> str:
        return next(iter(self.values(mimetype)), "")

    def matches(self, query: str) -> bool:
        if any(is_in_number(query, number) for number in self.values(PHONE)):
            return True
        return mentions(query, self.name, *(row.text("data1") for row in self.details))

    @property
    def card(self) -> str:
        """What is shared."""
        return " ".join([self.name, *self.values(PHONE), *self.values(EMAIL)])

    @property
    def initial(self) -> str:
        first = self.name[:1]
        if first.isascii() and first.isalpha():
            return first.upper()
        code = first.encode("gbk", "replace")
        if _PINYIN_STARTS[0] <= code <= _PINYIN_END and code[1] > 0xA0:
            return _PINYIN_INITIALS[bisect_right(_PINYIN_STARTS, code) - 1]
        return "#"

    @property
    def sort_key(self) -> tuple[bool, str, bytes]:
        return self.initial == "#", self.initial, self.name.casefold().encode("gbk", "replace")


class AddressBook(App):
    package = "com.android.contacts"
    database = "/data/data/com.android.providers.contacts/databases/contacts2.db"
    schema = _SCHEMA
    providers = (
        Provider("com.android.contacts", _ROUTES),
        Provider("contacts", {"phones": Route("data", "view_v1_phones")}),  # of Android 1
    )

    def seed(self) -> None:
        for *values, starred in data.CHINESE if self.android.chinese else data.ENGLISH:
            details = dict(zip((NAME, PHONE, EMAIL, COMPANY), map(str, values), strict=True))
            self.update("raw_contacts", self.save(None, details), starred=starred)

    def editor(self, contact: Contact | None = None) -> Screen[Any]:
        """The screen that changes a contact, or makes a new one."""
        raise NotImplementedError

    def contacts(self) -> list[Contact]:
        details: dict[int, list[Record]] = {}
        for row in self.query("SELECT * FROM data ORDER BY _id"):
            details.setdefault(row.integer("raw_contact_id"), []).append(row)
        rows = self.query("SELECT * FROM contacts ORDER BY _id")
        everyone = [self._contact(row, details.get(row.id, [])) for row in rows]
        return sorted(everyone, key=lambda contact: contact.sort_key)

    def contact(self, contact_id: int) -> Contact | None:
        row = self.find("contacts", contact_id)
        details = self.query("SELECT * FROM data WHERE raw_contact_id = ? ORDER BY _id", contact_id)
        return self._contact(row, details) if row else None

    def _contact(self, row: Record, details: list[Record]) -> Contact:
        name = row.text("display_name").strip() or self.tr("(No name)", "（无姓名）")
        return Contact(row.id, name, row.flag("starred"), details)

    def names_by_number(self) -> dict[str, str]:
        """Keyed by `number_key`."""
        return {number_key(n): each.name for each in self.contacts() for n in each.values(PHONE)}

    def save(self, contact: Contact | None, details: Mapping[str, str]) -> int:
        """Set the first value of each mimetype, in a new contact if none is given."""
        contact_id = contact.id if contact else self.insert("raw_contacts", starred=0)
        for mimetype, value in details.items():
            rows = contact.rows(mimetype) if contact else []
            if rows and value:
                self.update("data", rows[0].id, data1=value)
            elif rows:
                self.delete("data", rows[0].id)
            elif value:
                kind = _DEFAULT_TYPES.get(mimetype)
                self.insert(
                    "data", raw_contact_id=contact_id, mimetype=mimetype, data1=value, data2=kind
                )
        return contact_id


def address_book(app: App) -> AddressBook:
    """The contacts of the phone that `app` is on."""
    return app.android.apps.of_kind(AddressBook)[0]
