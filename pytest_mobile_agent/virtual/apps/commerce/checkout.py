"""The last screen before paying. What is chosen on it is kept in `checkout_draft`."""

from abc import abstractmethod
from functools import partial

from ...app import Record, Screen
from ...ui import Column, Entry, Icon, Row, Scroll, Text, Widget, outlined_field
from .addresses import Addresses, address_lines
from .coupons import Coupons
from .orders import bought, confirm_order, totals
from .parts import card, link, small, solid
from .store import Bill, Store


class Checkout(Screen[Store]):
    activity = ".CheckoutActivity"
    backdrop = "container"

    def __init__(self, app: Store, shop_id: int) -> None:
        super().__init__(app)
        self.shop_id = shop_id
        self.note = Entry(app.draft(shop_id).text("note"))

    @abstractmethod
    def delivery(self, current: str) -> Widget:
        """The control that chooses when or how the order comes."""

    def choose(self, column: str, value: object) -> None:
        self.app.update("checkout_draft", self.shop_id, **{column: value})

    def _pay(self, address: Record | None, draft: Record) -> None:
        if address is None:
            return
        app, lines = self.app, self.app.chosen(self.shop_id)
        choices = draft.text("delivery"), draft.text("note"), draft.integer("coupon_id")
        order_id = app.pay(self.shop_id, lines, address, *choices)
        for line in lines:
            app.delete("cart", line.id)
        app.delete("checkout_draft", self.shop_id)
        confirm_order(self, order_id)

    def _address(self, address: Record | None) -> Widget:
        app, pick = self.app, partial(self.choose, "address_id")
        missing = Text(self.tr("Choose an address", "请选择收货地址"), grow=1)
        shown = address_lines(app, address) if address else missing
        return Row(
            [Icon("map_marker", colour=app.colour), shown, Icon("chevron_right")],
            id="address",
            gap=8,
            on_tap=lambda: self.push(Addresses(app, pick, address.id if address else 0)),
        )

    def _coupon(self, bill: Bill, current: int) -> Widget:
        app, pick = self.app, partial(self.choose, "coupon_id")
        mine = (coupon for coupon in app.coupons() if coupon.flag("claimed"))
        usable = sum(not app.coupon_flaw(coupon, bill.subtotal) for coupon in mine)
        value = self.tr(f"{usable} available", f"{usable}张可用")
        return link(
            self.tr("Coupon", "优惠券"),
            f"-{app.money(bill.discount)}" if bill.discount else value,
            lambda: self.push(Coupons(app, pick, current if bill.discount else 0, bill.subtotal)),
            id="coupon",
            height=36,
        )

    def build(self) -> Widget:
        tr, app, shop_id = self.tr, self.app, self.shop_id
        draft, lines = app.draft(shop_id), app.chosen(shop_id)
        address = app.find("addresses", draft.integer("address_id"))
        bill = app.bill(shop_id, lines, draft.text("delivery"), draft.integer("coupon_id"))
        note = outlined_field(
            self.note,
            tr("Add a note", "订单备注"),
            id="note",
            font=15,
            pad=10,
            border="line",
            max_length=200,
            on_change=lambda: self.choose("note", self.note.text.strip()),
            on_submit=partial(self.focus, None),
        )
        goods = [bought(app, e.item.text("name"), e.options, e.quantity, e.price) for e in lines]
        cards = [
            card(self._address(address), self.delivery(draft.text("delivery"))),
            card(note, self._coupon(bill, draft.integer("coupon_id"))),
            card(Text(app.shop_name(shop_id), bold=True), *goods, *totals(app, bill)),
        ]
        obstacle = app.obstacle(shop_id)
        pay = partial(self._pay, address, draft)
        ready = address is not None and not obstacle
        due = [
            Text(app.money(bill.total), id="total", font=20, bold=True),
            small(obstacle or tr("Charged to your wallet", "将从钱包余额扣款"), font=12),
        ]
        button = solid(app, tr(*app.pay_label), pay, id="pay", enabled=ready, height=46, width=140)
        return self.page(
            tr("Checkout", "确认订单"),
            Scroll(cards, gap=8, pad=(12, 0, 12, 12)),
            Row([Column(due, grow=1), button], bg="card", pad=(16, 8)),
        )
