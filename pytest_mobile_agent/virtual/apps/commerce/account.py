"""The user's own pages."""

from functools import partial
from typing import Any

from ...app import Screen
from ...ui import Column, Row, Text, Widget, avatar
from .addresses import Addresses
from .coupons import Coupons
from .parts import card, link
from .store import ME, Store

Place = tuple[str, str, Screen[Any]]  # icon, label, where it leads


def account_places(app: Store) -> list[Place]:
    return [
        ("map_marker_outline", app.tr("Addresses", "收货地址"), Addresses(app)),
        ("ticket_percent_outline", app.tr("Coupons", "优惠券"), Coupons(app)),
    ]


def account(screen: Screen[Any], *first: Place) -> Widget:
    """The Me tab."""
    name, places = screen.tr(*ME), [*first, *account_places(screen.app)]
    links = [link(label, "", partial(screen.push, page), icon) for icon, label, page in places]
    me = Row([avatar(name, 56), Text(name, font=20, bold=True)], gap=14, pad=(4, 20))
    return Column([me, card(*links)], pad=12, grow=1)
