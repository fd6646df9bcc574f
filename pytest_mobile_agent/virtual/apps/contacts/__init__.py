"""Contacts, over the tables and URIs of Android's contacts provider."""

from typing import Any

from ...app import Screen
from .screens import ContactList, Editor
from .store import PHONE, AddressBook


class Contacts(AddressBook):
    names = ("Contacts", "联系人")
    icon = "account"
    colour = "#1a73e8"
    system = True
    stands_in_for = (
        "com.google.android.contacts",
        "com.samsung.android.app.contacts",
    )

    def first_screen(self) -> Screen[Any]:
        return ContactList(self)

    def screen_for(self, uri: str) -> Screen[Any] | None:
        scheme, _, number = uri.partition(":")
        if scheme != "new-contact":
            return None
        editor = Editor(self)
        editor.entries[PHONE].text = number
        return editor
