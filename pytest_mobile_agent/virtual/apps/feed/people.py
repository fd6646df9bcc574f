"""An author's page, and the user's own."""

from ...app import Screen
from ...ui import Column, Row, Text, Widget, avatar
from ..commerce.parts import small
from ..commerce.store import ME
from .parts import FeedScreen, author_row, byline, follow_button, listed, post_row, strip
from .store import Newsroom

_SHELVES = {
    "liked": ("Likes", "赞过"),
    "saved": ("Saved", "收藏"),
    "followed": ("Follows", "关注"),
    "history": ("History", "历史"),
    "hidden": ("Hidden", "已屏蔽"),
}


class Author(Screen[Newsroom]):
    activity = ".AuthorActivity"
    backdrop = "card"

    def __init__(self, app: Newsroom, author_id: int) -> None:
        super().__init__(app)
        self.author_id = author_id

    def build(self) -> Widget:
        app = self.app
        if (author := app.find("authors", self.author_id)) is None:
            return self.page("", listed(self, []))
        name = author.text("name")
        words = [
            byline(app, name, author.flag("verified"), 17),
            small(app.audience(author)),
            small(author.text("about"), max_lines=3),
        ]
        follow = follow_button(app, author.id, author.flag("followed"))
        head = Row([avatar(name, 56), Column(words, grow=1), follow], gap=10, pad=(16, 0, 12, 12))
        posts = [post_row(self, post) for post in app.posts("author_id = ?", author.id)]
        return self.page("", head, Widget(height=6, bg="container"), listed(self, posts))


def profile(screen: FeedScreen, shelf: str) -> Widget:
    """The Me tab. The screen keeps which list is open in `shelf`."""
    app, name = screen.app, screen.tr(*ME)
    if shelf == "followed":
        authors = app.query("SELECT * FROM authors WHERE followed ORDER BY _id")
        rows = [author_row(screen, author) for author in authors]
    elif shelf == "history":
        viewed = app.query("SELECT * FROM view_history ORDER BY _id DESC")
        posts = (app.post(each.integer("post_id")) for each in viewed)
        rows = [post_row(screen, post) for post in posts if post]
    else:
        rows = [post_row(screen, post) for post in app.posts(shelf)]
    me = Row([avatar(name, 56), Text(name, font=20, bold=True)], gap=14, pad=16)
    labels = {key: screen.tr(*words) for key, words in _SHELVES.items()}
    return Column([me, strip(screen, labels, shelf, "shelf"), listed(screen, rows, shelf)], grow=1)
