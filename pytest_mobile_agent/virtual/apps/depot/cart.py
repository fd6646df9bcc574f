"""Depot's cart: all of it is checked out, from a button at the top."""

from ...app import Screen
from ...ui import Column, Row, Scroll, Text, Widget
from ..commerce.cart import cart_row, checkout_button, empty_cart, swipe_hint
from ..commerce.parts import small
from ..commerce.retail import STANDARD, Retailer
from ..commerce.store import subtotal


class Cart(Screen[Retailer]):
    activity = ".CartActivity"
    backdrop = "container"

    def build(self) -> Widget:
        app, tr, title = self.app, self.tr, self.tr("Cart", "购物车")
        if not (lines := app.lines(0)):
            return self.page(title, empty_cart(app))
        goods, fee = app.money(subtotal(lines)), app.money(app.fee(0, lines, STANDARD))
        sums = [
            Text(tr(f"Subtotal {goods}", f"小计 {goods}"), id="subtotal", font=18, grow=1),
            small(tr(f"Shipping {fee}", f"运费 {fee}")),
        ]
        proceed = checkout_button(self, tr("Proceed to checkout", "去结算"))
        return self.page(
            title,
            Column([Row(sums), proceed], gap=8, pad=(14, 0, 14, 12)),
            Scroll([*(cart_row(self, line) for line in lines), swipe_hint(app)], gap=1),
        )
