"""Reading an article."""

from ...app import Screen
from ...ui import Column, Icon, Row, Scroll, Text, Widget, divider
from ..commerce.parts import photo, small
from .parts import author_row, listed, reactions
from .store import Newsroom


class Article(Screen[Newsroom]):
    activity = ".ArticleActivity"
    backdrop = "card"

    def __init__(self, app: Newsroom, post_id: int) -> None:
        super().__init__(app)
        self.post_id = post_id

    def build(self) -> Widget:
        app, post = self.app, self.app.post(self.post_id)
        if post is None or (author := app.find("authors", post.integer("author_id"))) is None:
            return self.page("", listed(self, []))
        title = post.text("title")
        paragraphs = [Text(e, id="paragraph", max_lines=60) for e in post.text("body").split("\n")]
        picture = photo(post.text("icon"), title, 120, width=None)
        rows = [
            Text(title, id="headline", font=22, bold=True, max_lines=4, pad=(16, 0)),
            author_row(self, author),
            Column([picture, small(app.age(post)), *paragraphs], gap=12, pad=(16, 0, 16, 20)),
        ]
        buttons = [
            Row(
                [Icon(e.icon, colour=e.colour or "muted"), small(e.tally) if e.tally else None],
                id=e.id,
                desc=e.desc,
                gap=4,
                grow=1,
                height=52,
                justify="centre",
                on_tap=e.on_tap,
            )
            for e in reactions(self, post)
        ]
        return self.page("", Scroll(rows, gap=4), divider(), Row(buttons))
