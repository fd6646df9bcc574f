"""Depot's lists of goods, and its drawer."""

from functools import partial
from typing import Any

from ...app import Record, Screen
from ...dialogs import Choice
from ...ui import Column, Icon, Row, Scroll, Text, Widget, divider, icon_button
from ..commerce.account import Place, account_places
from ..commerce.browse import SORTS, Filters, Keep, Sieve, in_department, named, nothing_found
from ..commerce.goods import DEPARTMENTS
from ..commerce.orders import Orders
from ..commerce.parts import RED, hollow, photo, rating, small, tag
from ..commerce.product import cart_button, opens_product
from ..commerce.retail import Retailer
from ..commerce.search import search_box
from ..commerce.store import ME
from ..common import WHITE

_NAVY = "#12343b"


class Listing(Screen[Retailer]):
    """A department with `title`, the results for `words`, or with neither the first screen."""

    backdrop = _NAVY
    light_bars = True

    def __init__(self, app: Retailer, title: str, keep: Keep, words: str = "") -> None:
        super().__init__(app)
        self.title, self.words, self.sieve = title, words, Sieve(app, keep)

    def _results(self, words: str) -> "Listing":
        return Listing(self.app, "", named(self.app, words), words)

    def _row(self, item: Record) -> Widget:
        app, tr, name = self.app, self.tr, item.text("name")
        warning = app.stock_warning(item)
        marks = [
            rating(item.real("rating"), f" {app.sold(item)}"),
            tag(tr("Ad", "广告")) if item.flag("sponsored") else None,
            Icon("heart", side=14, colour=RED, desc=tr("Wished", "已收藏"))
            if item.flag("wished")
            else None,
        ]
        words = Column(
            [Text(name, id="product_name", font=14, max_lines=2), Row(marks, gap=6)], grow=1
        )
        price = Text(app.money(item.real("price")), id="price", font=15, bold=True)
        below = small(warning, font=11, colour="danger") if warning else None
        parts = [
            photo(item.text("icon"), name, 40, radius=2),
            words,
            Column([price, below], align="end"),
        ]
        return opens_product(self, item, Column([Row(parts, gap=10, pad=(12, 8)), divider()]))

    def _controls(self, count: int) -> Widget:
        app, tr, sieve, keys = self.app, self.tr, self.sieve, list(SORTS)
        names = [tr(*name) for name, _ in SORTS.values()]
        current = keys.index(sieve.sort)
        menu = Choice(
            app, tr("Sort by", "排序"), names, current, lambda n: setattr(sieve, "sort", keys[n])
        )
        filters = tr("Filters", "筛选") + (f" ({sieve.active})" if sieve.active else "")
        look: dict[str, Any] = {"height": 30, "font": 13, "pad": (8, 0)}
        parts = [
            small(tr(f"{count} found", f"共{count}件"), grow=1),
            hollow(app, names[current], partial(self.push, menu), id="sort", **look),
            hollow(app, filters, partial(self.push, Filters(sieve)), id="filter", **look),
        ]
        return Row(parts, gap=6, pad=(12, 6), bg="container")

    def build(self) -> Widget:
        tr, items = self.tr, self.sieve.items()
        first = ("menu", tr("Open menu", "打开菜单"), lambda: self.push(Drawer(self.app)))
        up = ("arrow_left", tr("Navigate up", "转到上一层级"), self.on_back)
        middle: Widget = search_box(self, tr("Search Depot", "搜索仓选"), self._results, self.words)
        if self.title:
            middle = Text(self.title, id="toolbar_title", font=20, colour=WHITE, grow=1)
        corner = icon_button(*(up if self.title or self.words else first), colour=WHITE)
        bar = Row([corner, middle, cart_button(self, WHITE)], height=56, pad=(4, 0))
        rows = Scroll([self._row(item) for item in items], key=self.sieve.key)
        body = Column([rows if items else nothing_found(self.app)], bg="card", grow=1)
        return Column([bar, self._controls(len(items)), body])


class Drawer(Screen[Retailer]):
    floating = True

    def _row(self, place: Place) -> Widget:
        icon, label, page = place

        def go() -> None:
            self.close()
            self.push(page)

        return Row([Icon(icon), Text(label, font=15)], gap=16, height=46, pad=(16, 0), on_tap=go)

    def build(self) -> Widget:
        app, tr = self.app, self.tr
        wishes = Listing(app, tr("Wish list", "我的收藏"), lambda item: item.flag("wished"))
        mine: list[Place] = [
            ("receipt_text_outline", tr("Your orders", "我的订单"), Orders(app)),
            ("heart_outline", wishes.title, wishes),
            *account_places(app),
        ]
        departments: list[Place] = [
            (icon, tr(*name), Listing(app, tr(*name), in_department(key)))
            for key, (icon, name) in DEPARTMENTS.items()
        ]
        hello = Text(
            tr("Hello, ", "你好，") + tr(*ME), font=19, colour=WHITE, bg=_NAVY, pad=(16, 26)
        )
        heading = small(tr("Departments", "商品分类"), pad=(16, 10))
        rows = [*map(self._row, mine), divider(), heading, *map(self._row, departments)]
        panel = Column([hello, Scroll(rows)], width=270, height=800, bg="card", anchor=(0, 0))
        panel.on_swipe = lambda way: self.close() if way == "left" else None
        return panel
