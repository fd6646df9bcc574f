"""Bazaar's product page: a large picture, and a sheet for the options."""

from ...app import Record
from ...ui import Row, Scroll, Text, Widget
from ..commerce.options import OptionSheet
from ..commerce.parts import card, photo, rating, small, solid, tag
from ..commerce.product import ProductPage, cart_button


class Product(ProductPage):
    backdrop = "container"

    def show(self, item: Record) -> Widget:
        app, tr, name = self.app, self.tr, item.text("name")
        price = Text(app.money(item.real("price")), id="price", font=26, colour=app.colour, grow=1)
        warning = app.stock_warning(item)
        summary = card(
            Row([price, tag(tr("Sponsored", "广告")) if item.flag("sponsored") else None]),
            Text(name, id="product_name", font=18, bold=True, max_lines=3),
            Row(
                [
                    rating(item.real("rating"), f" {app.sold(item)}"),
                    small(app.shipping_terms(item)),
                ],
                gap=16,
            ),
            small(warning, colour="danger") if warning else None,
            Text(item.text("about"), id="about", font=14, max_lines=8),
            gap=4,
        )
        picture = photo(item.text("icon"), name, 190, width=None, radius=12)
        add = solid(
            app,
            tr("Add to cart", "加入购物车"),
            lambda: self.push(OptionSheet(app, item, preselect=False)),
            id="add",
            enabled=app.room_for(item) > 0,
            height=44,
            grow=1,
        )
        return self.page(
            tr("Product", "商品详情"),
            Scroll([picture, summary, card(*self.reviews(item))], gap=8, pad=(10, 0, 10, 10)),
            Row(
                [self.wish_button(item), cart_button(self), add],
                gap=4,
                bg="card",
                pad=(6, 6, 12, 6),
            ),
            actions=[self.share_button(item)],
        )
