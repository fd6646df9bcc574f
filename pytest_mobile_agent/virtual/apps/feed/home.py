"""The channels, and the results of a search."""

from functools import partial

from ...app import Screen
from ...ui import Column, Row, Text, Widget
from ..commerce.parts import Tabbed
from ..commerce.search import matches, search_box
from .data import CHANNELS
from .parts import FeedScreen, author_row, listed, post_row, strip
from .people import profile
from .store import ARTICLE, Newsroom
from .videos import Reel

_OWN_CHANNELS = {"all": ("For you", "推荐"), "followed": ("Followed", "关注")}


def _search(screen: FeedScreen, words: str = "") -> Widget:
    hint = screen.tr("Posts and authors", "搜索内容或作者")
    return search_box(screen, hint, partial(Results, screen.app), words)


class Results(Screen[Newsroom]):
    activity = ".ResultsActivity"
    backdrop = "card"

    def __init__(self, app: Newsroom, words: str) -> None:
        super().__init__(app)
        self.words = words

    def build(self) -> Widget:
        app, fits = self.app, partial(matches, self.words)
        authors = app.query("SELECT * FROM authors ORDER BY name")
        rows = [author_row(self, author) for author in authors if fits(author.text("name"))]
        rows += [post_row(self, e) for e in app.posts() if fits(e.text("title"), e.text("author"))]
        box = Row([_search(self, self.words)], grow=1, pad=(0, 0, 8, 0))
        return self.page(box, listed(self, rows))


class Home(Tabbed[Newsroom]):
    backdrop = "card"

    def __init__(self, app: Newsroom) -> None:
        super().__init__(app)
        self.channel, self.shelf, self.reel = "all", "liked", Reel(self)

    def _news(self) -> Widget:
        app, channel = self.app, self.channel
        if channel == "followed":
            posts = app.posts("followed AND NOT hidden")
        else:
            posts = app.posts("kind = ? AND ? IN ('all', channel) AND NOT hidden", ARTICLE, channel)
        logo = Text(app.label, font=22, bold=True, colour=app.colour)
        labels = {key: self.tr(*words) for key, words in (_OWN_CHANNELS | CHANNELS).items()}
        parts = [
            Row([logo, _search(self)], gap=12, pad=(16, 10, 12, 2)),
            strip(self, labels, channel, "channel"),
            listed(self, [post_row(self, post) for post in posts], f"channel {channel}"),
        ]
        return Column(parts, grow=1)

    def build(self) -> Widget:
        tr = self.tr
        tabs = [
            ("newspaper_variant", tr("News", "资讯")),
            ("play_box", tr("Videos", "视频")),
            ("account", tr("Me", "我的")),
        ]
        body = (self._news, self.reel.build, partial(profile, self, self.shelf))[self.tab]()
        return Column([body, self.tab_bar(tabs)])
