"""Depot's product page, with the options on the page itself, and buying in one tap."""

from functools import partial

from ...app import Record
from ...ui import Column, Row, Scroll, Text, Widget, divider
from ..commerce.options import Selection
from ..commerce.orders import confirm_order
from ..commerce.parts import hollow, photo, rating, small, solid, tag
from ..commerce.product import ProductPage, cart_button
from ..commerce.retail import STANDARD, Retailer
from ..commerce.store import Line


def _alone(chosen: Selection) -> list[Line]:
    return [Line(0, chosen.item, chosen.options, chosen.quantity, chosen.price)]


class Product(ProductPage):
    backdrop = "card"

    def __init__(self, app: Retailer, item_id: int) -> None:
        super().__init__(app, item_id)
        self.selection: Selection | None = None

    def _add(self, chosen: Selection) -> None:
        self.app.add(chosen.item, chosen.options, chosen.quantity)
        chosen.quantity = 1

    def _buy(self, chosen: Selection) -> None:
        confirm_order(self, self.app.pay(0, _alone(chosen), self.app.addresses()[0], STANDARD))

    def _buttons(self, item: Record, chosen: Selection) -> Widget:
        app, tr, held = self.app, self.tr, self.app.in_cart(item)
        ready = chosen.complete and app.room_for(item) > 0
        add, buy = partial(self._add, chosen), partial(self._buy, chosen)
        can_buy = ready and bool(app.addresses())
        due = app.money(app.bill(0, _alone(chosen), STANDARD).total)
        label = tr(f"Buy now {due}", f"立即支付 {due}")
        buttons = [
            solid(app, tr("Add to cart", "加入购物车"), add, id="add", enabled=ready, grow=1),
            hollow(app, label, buy, id="pay", enabled=can_buy, grow=1, height=40),
        ]
        added = tr(f"{held} in your cart", f"购物车中已有{held}件")
        note = tr(
            "Buy now pays at once and ships to your default address.",
            "“立即支付”会直接扣款，并寄往默认地址。",
        )
        status = Text(added, id="in_cart", font=14, colour=app.colour, bold=True) if held else None
        return Column([status, Row(buttons, gap=8), small(note, font=11)], gap=4, pad=(14, 8))

    def show(self, item: Record) -> Widget:
        app, tr, name = self.app, self.tr, item.text("name")
        chosen = self.selection = self.selection or Selection(app, item, preselect=True)
        warning = app.stock_warning(item)
        facts = [
            Text(name, id="product_name", font=17, bold=True, max_lines=3),
            rating(item.real("rating"), f" {app.sold(item)}"),
            Text(app.money(chosen.price), id="price", font=24, bold=True),
            Row([tag(tr("Ad", "广告"))]) if item.flag("sponsored") else None,
            small(warning, colour="danger") if warning else None,
        ]
        rows = [
            Row([photo(item.text("icon"), name, 104, radius=2), Column(facts, grow=1)], gap=14),
            small(app.shipping_terms(item)),
            Text(item.text("about"), id="about", font=14, max_lines=8),
            divider(),
            *chosen.chips(332),
            Row([small(tr("Quantity", "数量"), grow=1), chosen.counter()]),
            divider(),
            *self.reviews(item),
        ]
        return self.page(
            "",
            Scroll(rows, gap=8, pad=(14, 0, 14, 10)),
            divider(),
            self._buttons(item, chosen),
            actions=[self.wish_button(item), self.share_button(item), cart_button(self)],
        )
