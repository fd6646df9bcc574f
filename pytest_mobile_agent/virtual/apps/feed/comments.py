"""The comments on a post."""

from functools import partial

from ...app import Record, Screen
from ...dialogs import Menu
from ...ui import (
    Column,
    Entry,
    Handler,
    Icon,
    Row,
    Scroll,
    Text,
    TextField,
    Widget,
    avatar,
    icon_button,
)
from ..commerce.parts import RED, small, tag
from ..commerce.store import ME
from ..common import confirm_delete, empty_state
from .store import Newsroom


class Comments(Screen[Newsroom]):
    activity = ".CommentsActivity"
    backdrop = "card"

    def __init__(self, app: Newsroom, post_id: int) -> None:
        super().__init__(app)
        self.post_id, self.draft = post_id, Entry()

    def _send(self) -> None:
        if body := self.draft.text.strip():
            self.app.insert(
                "comments", post_id=self.post_id, author=self.tr(*ME), body=body, mine=1
            )
            self.draft.text = ""
            self.view.scrolled.clear()
            self.focus(None)

    def _menu(self, comment: Record) -> None:
        app, tr = self.app, self.tr
        copy = partial(app.copy, comment.text("body"))
        entries: list[tuple[str, str, Handler]] = [("content_copy", tr("Copy", "复制"), copy)]
        if comment.flag("mine"):
            question = tr("Delete this comment?", "要删除这条评论吗？")
            ask = partial(
                confirm_delete, self, question, partial(app.delete, "comments", comment.id)
            )
            entries.append(("delete_outline", tr("Delete", "删除"), ask))
        self.push(Menu(app, entries))

    def _row(self, comment: Record) -> Widget:
        tr, author, liked = self.tr, comment.text("author"), comment.flag("liked")
        heart = Column(
            [
                Icon(
                    "heart" if liked else "heart_outline", side=20, colour=RED if liked else "muted"
                ),
                small(str(comment.integer("likes") + liked), font=12),
            ],
            id="like_comment",
            desc=tr("Unlike comment", "取消赞评论") if liked else tr("Like comment", "赞评论"),
            align="centre",
            width=44,
            on_tap=partial(self.app.update, "comments", comment.id, liked=not liked),
        )
        pinned = tag(tr("Pinned", "置顶"), self.app.colour) if comment.flag("pinned") else None
        words = [
            Row([small(author), pinned], gap=6),
            Text(comment.text("body"), id="comment", font=15, max_lines=12),
        ]
        return Row(
            [avatar(author, 32), Column(words, grow=1), heart],
            gap=10,
            pad=(16, 10, 6, 10),
            align="start",
            on_long_press=partial(self._menu, comment),
        )

    def build(self) -> Widget:
        tr = self.tr
        sql = "SELECT * FROM comments WHERE post_id = ? ORDER BY pinned DESC, mine DESC, _id DESC"
        rows = [self._row(comment) for comment in self.app.query(sql, self.post_id)]
        field = TextField(
            self.draft,
            id="comment_box",
            hint=tr("Add a comment", "说点什么"),
            grow=1,
            pad=(14, 10),
            bg="container",
            radius=20,
            max_length=500,
            on_submit=self._send,
        )
        ready = bool(self.draft.text.strip())
        send = icon_button("send", tr("Post", "发布"), self._send, id="post_comment", enabled=ready)
        send.colour = self.app.colour
        return self.page(
            tr(f"Comments ({len(rows)})", f"评论（{len(rows)}）"),
            Scroll(rows) if rows else empty_state("comment_outline", tr("No comments", "暂无评论")),
            Row([field, send], pad=(12, 6, 4, 6)),
        )
