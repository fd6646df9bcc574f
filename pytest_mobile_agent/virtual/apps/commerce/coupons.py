"""The coupons that the user has, and a field for a code."""

import math
from collections.abc import Callable
from functools import partial

from ...app import Record, Screen
from ...ui import Column, Entry, Radio, Row, Scroll, Text, Widget, outlined_field
from .parts import card, hollow, small, solid
from .store import Store


class Coupons(Screen[Store]):
    """With `on_pick`, which gets an id or 0, it is the checkout's chooser for `goods` worth."""

    activity = ".CouponActivity"
    backdrop = "container"

    def __init__(
        self,
        app: Store,
        on_pick: Callable[[int], object] | None = None,
        current: int = 0,
        goods: float = math.inf,
    ) -> None:
        super().__init__(app)
        self.on_pick, self.current, self.goods = on_pick, current, goods
        self.code, self.outcome = Entry(), ""

    def _pick(self, coupon_id: int) -> None:
        if self.on_pick:
            self.on_pick(coupon_id)
            self.close()

    def _redeem(self) -> None:
        tr, typed = self.tr, self.code.text.strip().casefold()
        found = [c for c in self.app.coupons() if typed and c.text("code").casefold() == typed]
        if not found:
            self.outcome = tr("That code is not valid.", "兑换码无效。")
        elif found[0].flag("expired"):
            self.outcome = tr("That code has expired.", "兑换码已过期。")
        elif found[0].flag("claimed"):
            self.outcome = tr("You already have that coupon.", "你已领过这张券。")
        else:
            self.app.update("coupons", found[0].id, claimed=1)
            self.outcome = tr("Coupon added.", "兑换成功。")
        self.code.text = ""
        self.focus(None)

    def _row(self, coupon: Record) -> Widget:
        app, flaw = self.app, self.app.coupon_flaw(coupon, self.goods)
        least = app.money(coupon.real("minimum"))
        amount = app.money(coupon.real("amount")).removesuffix(".00")
        words = [
            Text(coupon.text("name"), id="coupon_name", enabled=not flaw),
            small(self.tr(f"On {least} or more", f"满{least}可用"), enabled=not flaw),
            small(flaw, colour="danger") if flaw else None,
        ]
        parts = [
            Text(amount, font=22, bold=True, colour=app.colour, width=68, enabled=not flaw),
            Column(words, grow=1),
            Radio(coupon.id == self.current, enabled=not flaw) if self.on_pick else None,
        ]
        pick = partial(self._pick, coupon.id) if self.on_pick else None
        return card(Row(parts, gap=8), id="coupon", on_tap=pick, enabled=not flaw)

    def build(self) -> Widget:
        tr, app = self.tr, self.app
        hint = tr("Promo code", "输入兑换码")
        field = outlined_field(self.code, hint, id="code", grow=1, pad=10, on_submit=self._redeem)
        redeem = solid(
            app, tr("Redeem", "兑换"), self._redeem, enabled=bool(self.code.text.strip())
        )
        rows = [self._row(coupon) for coupon in app.coupons() if coupon.flag("claimed")]
        if self.on_pick:
            rows.append(hollow(app, tr("Use no coupon", "不使用优惠券"), partial(self._pick, 0)))
        return self.page(
            tr("Coupons", "优惠券"),
            Row([field, redeem], gap=8, pad=(12, 0, 12, 8)),
            small(self.outcome, id="outcome", pad=(14, 0, 14, 8)) if self.outcome else None,
            Scroll(rows, gap=8, pad=(12, 0, 12, 12)),
        )
