"""What the two shops' product pages have in common."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from ...app import Record, Screen
from ...dialogs import Menu
from ...ui import Column, Handler, Row, Scroll, Text, Widget, avatar, icon_button
from ..common import Words, empty_state, moment, month_and_day
from .browse import nothing_found
from .parts import RED, card, counted, link, pill, small, stars
from .retail import Retailer

_KINDS: dict[Words, Callable[[int], bool]] = {
    ("All", "全部"): lambda given: True,
    ("Positive", "好评"): lambda given: given >= 4,
    ("Critical", "中差评"): lambda given: given < 4,
}


def cart_button(screen: Screen[Retailer], colour: str = "muted") -> Widget:
    app = screen.app
    show = partial(screen.push, app.cart_screen(0))
    icon = icon_button("cart_outline", app.tr("Cart", "购物车"), show, id="cart", colour=colour)
    return counted(icon, sum(line.quantity for line in app.lines(0)))


def _wish(app: Retailer, item: Record) -> tuple[str, str, Handler]:
    flip = partial(app.update, "items", item.id, wished=not item.flag("wished"))
    if item.flag("wished"):
        return "heart", app.tr("Remove from wish list", "取消收藏"), flip
    return "heart_outline", app.tr("Add to wish list", "收藏"), flip


def _share(app: Retailer, item: Record) -> tuple[str, str, Handler]:
    address = f"https://{app.names[0].lower()}.example/p/{item.id}"
    text = f"{item.text('name')} {app.money(item.real('price'))} {address}"
    return "share_variant_outline", app.tr("Share", "分享"), partial(app.share, text)


def opens_product(screen: Screen[Retailer], item: Record, widget: Widget) -> Widget:
    """`widget`, as a product in a list."""
    app, entries = screen.app, [_wish(screen.app, item), _share(screen.app, item)]
    widget.id = "product"
    widget.on_tap = lambda: screen.push(app.product_screen(item.id))
    widget.on_long_press = lambda: screen.push(Menu(app, entries, item.text("name")))
    return widget


def _review(app: Retailer, review: Record) -> Widget:
    author, day = review.text("author"), month_and_day(app, moment(review.integer("written_at")))
    head = [avatar(author, 24), small(author), stars(review.integer("stars")), Widget(grow=1)]
    body = Text(review.text("body"), id="review", font=14, max_lines=8)
    return Column([Row([*head, small(day)], gap=8), body], gap=4)


class ProductPage(Screen[Retailer]):
    activity = ".ProductActivity"

    def __init__(self, app: Retailer, item_id: int) -> None:
        super().__init__(app)
        self.item_id = item_id

    @abstractmethod
    def show(self, item: Record) -> Widget: ...

    def build(self) -> Widget:
        item = self.app.find("items", self.item_id)
        return self.show(item) if item else self.page("", nothing_found(self.app))

    def wish_button(self, item: Record) -> Widget:
        ink = RED if item.flag("wished") else "muted"
        return icon_button(*_wish(self.app, item), id="wish", colour=ink)

    def share_button(self, item: Record) -> Widget:
        return icon_button(*_share(self.app, item), id="share")

    def reviews(self, item: Record) -> list[Widget]:
        """The way to all of them, and the newest."""
        reviews, everything = self.app.reviews(item), partial(self.push, Reviews(self.app, item))
        title, more = self.tr("Reviews", "评价"), self.tr("See all", "查看全部")
        head = link(f"{title} ({len(reviews)})", more, everything, id="reviews", height=32)
        return [head, *(_review(self.app, review) for review in reviews[:1])]


class Reviews(Screen[Retailer]):
    activity = ".ReviewsActivity"
    backdrop = "container"

    def __init__(self, app: Retailer, item: Record) -> None:
        super().__init__(app)
        self.item, self.kind = item, next(iter(_KINDS))

    def build(self) -> Widget:
        tr, app, wanted = self.tr, self.app, _KINDS[self.kind]
        chips = [pill(app, tr(*e), self.setter("kind", e), e == self.kind) for e in _KINDS]
        rows = [card(_review(app, e)) for e in app.reviews(self.item) if wanted(e.integer("stars"))]
        nothing = empty_state("comment_outline", tr("No reviews", "暂无评价"))
        return self.page(
            tr("Reviews", "商品评价"),
            small(self.item.text("name"), pad=(14, 0)),
            Row(chips, gap=8, pad=(12, 8)),
            Scroll(rows, gap=8, pad=(12, 0, 12, 12), key=self.kind[0]) if rows else nothing,
        )
