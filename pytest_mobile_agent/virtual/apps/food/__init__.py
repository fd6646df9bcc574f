"""Munch: food delivery."""

from typing import Any

from ...app import Notification, Screen
from ..commerce.orders import order_notifications
from .home import Home
from .restaurant import Restaurant
from .store import Kitchen


class Munch(Kitchen):
    package = "dev.pma.food"
    names = ("Munch", "饭点")
    icon = "moped"
    colour = "#e8590c"
    stands_in_for = ("com.sankuai.meituan", "com.sankuai.meituan.takeoutnew", "me.ele")

    def first_screen(self) -> Screen[Any]:
        return Home(self)

    def cart_screen(self, shop_id: int) -> Screen[Any]:
        return Restaurant(self, shop_id)

    def notifications(self) -> list[Notification]:
        return order_notifications(self)
