"""The cart and the checkout of a shop."""

from functools import partial

from ...app import Screen
from ...ui import Column, Radio, Row, SwipeAction, SwipeRow, Text, Widget
from ..common import empty_state
from .checkout import Checkout
from .parts import photo, small, solid, stepper
from .retail import DELIVERIES, Retailer
from .store import Line

_AMBER = "#b26a00"


def empty_cart(app: Retailer) -> Widget:
    return empty_state("cart_outline", app.tr("Your cart is empty", "购物车是空的"))


def cart_row(screen: Screen[Retailer], line: Line, leading: Widget | None = None) -> Widget:
    app, tr, item = screen.app, screen.tr, line.item
    name, warning = item.text("name"), app.stock_warning(item)
    most = line.quantity + app.room_for(item)
    price = Text(app.money(line.price), id="price", bold=True, colour=app.colour, grow=1)
    words = [
        Text(name, id="line_name", font=15, max_lines=2),
        small(line.options) if line.options else None,
        small(warning, colour="danger") if warning else None,
        Row([price, stepper(app, name, line.quantity, partial(app.set_quantity, line), 1, most)]),
    ]
    row = Row(
        [leading, photo(item.text("icon"), name, 60), Column(words, grow=1)],
        id="line",
        gap=8,
        pad=(4 if leading else 12, 8, 8, 4),
        bg="card",
        on_tap=lambda: screen.push(app.product_screen(item.id)),
    )
    remove = partial(app.set_quantity, line, 0)

    def save() -> None:
        app.update("items", item.id, wished=1)
        remove()

    actions = [
        SwipeAction("heart_outline", tr("Wish list", "移入收藏"), save, _AMBER),
        SwipeAction("delete_outline", tr("Remove", "删除"), remove),
    ]
    return SwipeRow(line.id, row, actions)


def swipe_hint(app: Retailer) -> Widget:
    hint = app.tr("Swipe an item left to remove it", "左滑商品可删除")
    return small(hint, font=12, centred=True, pad=8)


def checkout_button(screen: Screen[Retailer], label: str) -> Widget:
    app, obstacle = screen.app, screen.app.obstacle(0)

    def go() -> None:
        screen.push(ShopCheckout(app, 0))

    return solid(app, obstacle or label, go, id="checkout", enabled=not obstacle, height=44)


class ShopCheckout(Checkout):
    def delivery(self, current: str) -> Widget:
        app, lines = self.app, self.app.chosen(0)

        def row(key: str) -> Widget:
            name = Text(app.delivery_name(key), font=15, grow=1)
            parts = [Radio(key == current), name, small(app.money(app.fee(0, lines, key)), font=14)]
            return Row(
                parts, id=key, gap=8, height=36, on_tap=partial(self.choose, "delivery", key)
            )

        return Column([row(key) for key in DELIVERIES])
