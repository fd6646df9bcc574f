"""Paying by card in other apps. The cards are the bank's, and so is the record of the charge."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ...app import App
from ...ui import Widget
from ..online.parts import choose, detail
from ..online.pickers import Sheet, confirmation, details
from ..online.service import Service
from .store import Ledger


def bank_of(app: App) -> Ledger | None:
    return next(iter(app.android.apps.of_kind(Ledger)), None)


def card_name(app: App, card_id: int) -> str:
    bank = bank_of(app)
    return bank.name_of("cards", card_id) if bank else ""


def charge(app: App, card_id: int, amount: float, category: str, note: str = "") -> None:
    """Puts it on the card under the app's name. An amount below zero is a refund."""
    if bank := bank_of(app):
        bank.charge(card_id, app.label, amount, category, note)


@dataclass
class Payment:
    """A request that costs money. `perform` gets the card, charges it, and gives the new row."""

    app: Service
    action: str
    target: str
    amount: float
    lines: Sequence[tuple[str, str]]
    card_id: int
    perform: Callable[[int], int]
    then: Callable[[int], object] | None = None
    refusal: Callable[[], str] = str  # asked at the last moment, so that it can be sold out by then
    label: str = ""

    def ask(self) -> None:
        """Shows the confirmation sheet."""
        title = self.app.tr("Payment", "支付详情")
        self.app.android.windows.push(Sheet(self.app, title, self._parts))

    def _parts(self, sheet: Sheet) -> list[Widget | None]:
        app, bank = self.app, bank_of(self.app)
        cards = [(card.id, card_name(app, card.id)) for card in bank.cards()] if bank else []
        title = app.tr("Card", "银行卡")
        change = choose(sheet, title, cards, self.card_id, partial(setattr, self, "card_id"))
        lines = [*details(self.lines), detail(title, card_name(app, self.card_id), "card", change)]
        label = self.label or app.tr("Pay now", "确认支付")
        return confirmation(sheet, self.amount, lines, label, self._pay)

    def _pay(self) -> None:
        app, bank = self.app, bank_of(self.app)
        no_card = app.tr("No card is linked.", "未绑定银行卡。")
        refusal = self.refusal() or (bank.decline(self.card_id, self.amount) if bank else no_card)
        perform = partial(self.perform, self.card_id)
        app.request(self.action, self.target, perform, self.then, refusal=refusal)
