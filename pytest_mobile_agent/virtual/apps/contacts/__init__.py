"""Contacts, over the tables and URIs of Android's contacts provider."""

from typing import Any

from ...app import Screen
from .screens import ContactList
from .store import AddressBook


class Contacts(AddressBook):
    names = ("Contacts", "联系人")
    icon = "account"
    colour = "#1a73e8"
    system = True

    def first_screen(self) -> Screen[Any]:
        return ContactList(self)
