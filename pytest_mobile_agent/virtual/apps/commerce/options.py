"""Choosing an item's size, colour or extras."""

from collections.abc import Callable
from functools import partial

from ...app import Record, Screen
from ...ui import Column, Row, Text, Widget
from .parts import flow, pill, sheet, small, solid, stepper
from .store import BETWEEN_OPTIONS, Store


class Selection:
    """What is picked so far for one item."""

    def __init__(self, app: Store, item: Record, *, preselect: bool) -> None:
        self.app, self.item, self.quantity = app, item, 1
        self.sets = app.options(item)
        self.picked: set[int] = set()
        for choices in self.sets:
            if preselect and not choices[0].flag("multiple"):
                self.picked.update([c.id for c in choices if not c.flag("sold_out")][:1])

    @property
    def options(self) -> str:
        names = (c.text("name") for each in self.sets for c in each if c.id in self.picked)
        return BETWEEN_OPTIONS.join(names)

    @property
    def price(self) -> float:
        return self.app.price(self.item, self.options)

    @property
    def complete(self) -> bool:
        required = (each for each in self.sets if not each[0].flag("multiple"))
        return all(self.picked & {choice.id for choice in each} for each in required)

    def pick(self, choices: list[Record], choice: Record) -> None:
        if not choice.flag("multiple"):
            self.picked -= {each.id for each in choices}
        self.picked ^= {choice.id}

    def chips(self, room: float) -> list[Widget]:
        def chip(choices: list[Record], choice: Record) -> Widget:
            name, extra = choice.text("name"), choice.real("extra")
            label = f"{name} +{self.app.money(extra)}" if extra else name
            pick, on = partial(self.pick, choices, choice), choice.id in self.picked
            available = not choice.flag("sold_out")
            return pill(self.app, label, pick, on, id="option", desc=name, enabled=available)

        return [
            Column([small(each[0].text("title")), flow([chip(each, c) for c in each], room)], gap=6)
            for each in self.sets
        ]

    def counter(self) -> Widget:
        change: Callable[[int], None] = partial(setattr, self, "quantity")
        most = self.app.room_for(self.item)
        return stepper(self.app, self.item.text("name"), self.quantity, change, 1, most)


class OptionSheet(Screen[Store]):
    floating = True

    def __init__(self, app: Store, item: Record, *, preselect: bool) -> None:
        super().__init__(app)
        self.selection = Selection(app, item, preselect=preselect)

    def _add(self) -> None:
        chosen = self.selection
        self.app.add(chosen.item, chosen.options, chosen.quantity)
        self.close()

    def build(self) -> Widget:
        app, chosen = self.app, self.selection
        price = Text(app.money(chosen.price), id="price", font=20, colour=app.colour, grow=1)
        ready = chosen.complete and app.room_for(chosen.item) > 0
        add = solid(
            app, self.tr("Add to cart", "加入购物车"), self._add, id="confirm", enabled=ready
        )
        return sheet(
            self, chosen.item.text("name"), *chosen.chips(316), Row([price, chosen.counter()]), add
        )
