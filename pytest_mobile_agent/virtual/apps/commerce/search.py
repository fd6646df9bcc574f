"""The search page, with its history."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...app import App, Screen
from ...ui import Column, Entry, Icon, Row, Text, Widget, icon_button
from ..common import search_bar
from .parts import flow, pill, small, solid

Results = Callable[[str], Screen[Any]]


def matches(query: str, *texts: str) -> bool:
    """Every word, singular or plural. Chinese has no spaces, so there every character."""
    known = " ".join(texts).casefold()
    return all(
        word.removesuffix("s") in known if word.isascii() else set(word) <= set(known)
        for word in query.casefold().split()
    )


def search_box(screen: Screen[Any], hint: str, results: Results, words: str = "") -> Row:
    """Looks like a field, and opens the search page. From results, the new ones replace them."""
    page = partial(Search, screen.app, hint, results, words, screen if words else None)
    label = Text(words or hint, font=15, colour="text" if words else "muted", grow=1)
    return Row(
        [Icon("magnify", side=20), label],
        id="search_box",
        gap=6,
        grow=1,
        height=40,
        pad=(12, 0),
        bg="card",
        border=screen.app.colour,
        radius=getattr(screen.app, "corner", 20),
        on_tap=lambda: screen.push(page()),
    )


class Search(Screen[App]):
    activity = ".SearchActivity"

    def __init__(
        self, app: App, hint: str, results: Results, words: str, replaces: Screen[Any] | None
    ) -> None:
        super().__init__(app)
        self.hint, self.results, self.replaces = hint, results, replaces
        self.entry = self.view.focus = Entry(words, all_selected=bool(words))

    def _go(self, words: str) -> None:
        if words := words.strip():
            self.app.query("INSERT OR REPLACE INTO search_history (words) VALUES (?)", words)
            (self.replaces or self).close()
            self.push(self.results(words))

    def build(self) -> Widget:
        tr, app, go = self.tr, self.app, partial(self._go, self.entry.text)
        field = search_bar(self, self.entry, self.hint, go, grow=1, height=44)
        submit = solid(
            app, tr("Search", "搜索"), go, id="go", enabled=bool(self.entry.text.strip())
        )
        recent = app.query("SELECT * FROM search_history ORDER BY _id DESC LIMIT 8")
        chips = [
            pill(app, words, partial(self._go, words))
            for words in (r.text("words") for r in recent)
        ]
        forget = partial(app.query, "DELETE FROM search_history")
        bin_ = icon_button("delete_outline", tr("Clear history", "清空搜索历史"), forget, side=20)
        head = Row([small(tr("Recent searches", "历史搜索"), grow=1), bin_])
        return self.page(
            Row([field, submit], grow=1, gap=6, pad=(0, 0, 6, 0)),
            Column([head, flow(chips, 328)], pad=(16, 0)) if chips else None,
        )
