"""The list of mail, and one mail."""

import io
import itertools
import posixpath
from collections.abc import Sequence
from functools import partial

from ...app import Record
from ...dialogs import Menu, Prompt
from ...storage import SDCARD
from ...ui import (
    Box,
    Column,
    Entry,
    Handler,
    Icon,
    Painter,
    Row,
    Scroll,
    SwipeAction,
    SwipeRow,
    Text,
    Widget,
    avatar,
    badge,
    divider,
    fab,
    layered,
    list_item,
)
from ...ui.drawing import colour_or, draw
from ...ui.lists import Strip
from ...ui.paint import rasterise
from ..common import confirm_delete, mentions, search_bar
from ..online.pages import Page, RowPage, Viewer
from ..online.parts import (
    AMBER,
    GREEN,
    banners,
    chips,
    choose,
    link,
    padded,
    prose,
    section,
    small,
    solid,
    tag,
    tool,
    with_count,
)
from ..online.pickers import Sheet
from . import compose
from .data import OFFERS, PRIMARY, UPDATES
from .store import NEWEST_FIRST, Attachment, PostOffice

_FILTERS = {  # label, condition
    PRIMARY: (("Primary", "主要"), f"category = '{PRIMARY}'"),
    UPDATES: (("Updates", "通知"), f"category = '{UPDATES}'"),
    OFFERS: (("Offers", "推广"), f"category = '{OFFERS}'"),
    "unread": (("Unread", "未读"), "unread"),
    "files": (("Attachments", "有附件"), "_id IN (SELECT message_id FROM attachments)"),
}
_FLAGS = {
    "": ("No flag", "无旗标"),
    "#d93025": ("Red", "红色"),
    "#f9ab00": ("Yellow", "黄色"),
    "#1e8e3e": ("Green", "绿色"),
    "#1a73e8": ("Blue", "蓝色"),
}
_SEARCHED = ("sender", "address", "recipients", "subject", "body")
_SAVED_PICTURE = Box(0, 0, 300, 300)


def _flag(message: Record) -> Widget | None:
    colour = colour_or(message.text("flag"), "")
    return Icon("flag", id="flag", side=16, colour=colour) if colour else None


def _star(app: PostOffice, message: Record) -> Widget:
    on = message.flag("starred")
    flip = partial(app.toggle, "messages", message.id, "starred")
    icon, colour = ("star", AMBER) if on else ("star_outline", "disabled")
    return tool(icon, "star", flip, colour=colour, selected=on, side=20, width=34, height=34)


def _tools(page: Page[PostOffice], ids: Sequence[int], then: Handler) -> list[Widget]:
    """What can be done with the messages, for a toolbar."""
    app, tr = page.app, page.tr
    rows = [row for each in ids if (row := app.find("messages", each))]

    def move(folder: str) -> None:
        app.move(ids, folder)
        then()

    def erase() -> None:
        app.erase(ids)
        then()

    def mark() -> None:
        unread = not any(row.flag("unread") for row in rows)
        for each in ids:
            app.update("messages", each, unread=unread)
        then()

    def delete() -> None:
        if all(row.text("folder") == "trash" for row in rows):
            confirm_delete(page, tr("Delete for good?", "要彻底删除吗？"), erase)
        else:
            move("trash")

    views = ("starred", "sent", "scheduled", "drafts", "trash")
    folders = [(key, label) for key, _, label in app.folders() if key not in views]
    return [
        tool("archive_arrow_down_outline", "archive", partial(move, "archive")),
        tool("delete_outline", "delete", delete, tr("Delete", "删除")),
        tool("email_mark_as_unread", "mark", mark),
        tool(
            "folder_move_outline",
            "move",
            choose(page, tr("Move to", "移动到"), folders, None, move),
        ),
    ]


class Inbox(Page[PostOffice]):
    """A folder. A search looks in every folder but Spam and Trash, unless one of those is open."""

    def __init__(self, app: PostOffice) -> None:
        super().__init__(app)
        self.search, self.folder, self.filter = Entry(), "inbox", ""
        self.picked: list[int] = []

    def on_back(self) -> None:
        if self.picked:
            self.picked.clear()
        elif self.search.text or self.filter or self.folder != "inbox":
            self._go_to("inbox")
        else:
            self.close()

    def _go_to(self, folder: str) -> None:
        self.search, self.folder, self.filter = Entry(), folder, ""

    def _pick(self, message_id: int) -> None:
        if message_id in self.picked:
            self.picked.remove(message_id)
        else:
            self.picked.append(message_id)

    def _add_folder(self, name: str) -> None:
        name = name.strip()
        if name and not any(name in (key, label) for key, _, label in self.app.folders()):
            self.app.insert("folders", name=name)

    def _folders(self, on: Sheet) -> list[Widget]:
        app, title = self.app, self.tr("New folder", "新建文件夹")
        rows = []
        for key, icon, label in app.folders():
            count = int(
                app.number("SELECT count(*) FROM messages WHERE unread AND folder = ?", key)
            )
            go = on.then(self._go_to, key)
            face = with_count(Icon(icon, width=36, height=30), count)
            rows.append(list_item(label, leading=face, pad=(16, 4), on_tap=go))
        add = on.then(self.opener(Prompt, title, "", self._add_folder))
        return [Scroll(rows, grow=0, height=380), link(title, add, "new_folder")]

    def _messages(self) -> list[Record]:
        words = self.search.text.split()
        where, values = "folder = ?", [self.folder]
        if words and self.folder not in ("spam", "trash"):
            where, values = "folder NOT IN ('spam', 'trash')", []
        elif self.folder == "starred":
            where, values = "starred AND folder != 'trash'", []
        narrowed = _FILTERS[self.filter][1] if self.filter else "1"
        sql = f"SELECT * FROM messages WHERE {where} AND {narrowed} {NEWEST_FIRST}"
        rows = self.app.query(sql, *values)
        return [r for r in rows if all(mentions(w, *map(r.text, _SEARCHED)) for w in words)]

    def _row(self, message: Record) -> Widget:
        app, tr, unread = self.app, self.tr, message.flag("unread")
        at, who = app.moment(message.text("at")), message.text("sender")
        if message.flag("outgoing"):
            who = tr("To: ", "收件人：") + message.text("recipients")
        when = f"{at:%H:%M}" if at.date() == app.today else app.day_label(message.text("at"))
        head = [
            Widget(id="unread_dot", width=8, height=8, radius=4, bg="primary") if unread else None,
            Text(who, id="sender", font=15, bold=unread, grow=1),
            _flag(message),
            Icon("paperclip", side=14) if app.attachments(message.id) else None,
            small(when, id="time", font=12),
        ]
        below = [
            Text(message.text("subject"), id="subject", font=14, bold=unread),
            small(" ".join(message.text("body")[:120].split()), id="snippet"),
        ]
        words = [Row(head, gap=5), Row([Column(below, grow=1), _star(app, message)])]
        is_picked, pick = message.id in self.picked, partial(self._pick, message.id)
        face = badge("check", app.colour, 36) if is_picked else avatar(message.text("sender"), 36)
        row = Row(
            [Row([face], id="pick", on_tap=pick), Column(words, grow=1)],
            id="row",
            gap=12,
            pad=(14, 8, 10, 8),
            selected=is_picked,
            bg="tint" if is_picked else "",
            on_tap=pick if self.picked else self.opener(Message, message.id),
            on_long_press=pick,
        )
        if message.text("folder") == "trash":
            return row
        move = partial(app.move, [message.id])
        actions = [
            SwipeAction("archive_outline", tr("Archive", "归档"), partial(move, "archive"), GREEN),
            SwipeAction("delete_outline", tr("Delete", "删除"), partial(move, "trash")),
        ]
        return SwipeRow(message.id, row, actions)

    def _draft(self, draft: Record) -> Widget:
        title = draft.text("subject") or self.tr("(no subject)", "（无主题）")
        below = f"{draft.text('recipients')}\n{draft.text('body')}".strip()
        return list_item(title, below, on_tap=self.opener(compose.resume, draft))

    def content(self) -> Widget:
        app, tr = self.app, self.tr
        name = next((label for key, _, label in app.folders() if key == self.folder), self.folder)
        filters = [
            (
                tr(*label),
                key == self.filter,
                self.setter("filter", "" if key == self.filter else key),
            )
            for key, (label, _) in _FILTERS.items()
        ]
        if self.folder == "drafts" and not self.search.text:
            body = self.listing([], app.query("SELECT * FROM drafts ORDER BY -_id"), self._draft)
        else:
            is_plain = self.folder == "inbox" and not self.search.text and not self.filter
            head = [chips("filters", filters), banners(app) if is_plain else None]
            key = f"{self.folder} {self.filter} {self.search.text}"
            body = self.listing(head, self._messages(), self._row, key)
        if self.picked:
            tools = _tools(self, list(self.picked), self.picked.clear)
            return self.page(str(len(self.picked)), body, actions=tools)
        menu = tool("menu", "folders", self.opener(Sheet, tr("Folders", "文件夹"), self._folders))
        search = search_bar(self, self.search, tr("Search all mail", "搜索全部邮件"), grow=1)
        write = fab("pencil_outline", tr("Compose", "写邮件"), self.opener(compose.Compose))
        bar = Row([menu, search, small(name, id="folder", width=64, centred=True)], grow=1)
        return self.page(bar, layered(body, write), back=False)


class Message(RowPage[PostOffice]):
    activity = ".MessageActivity"
    table = "messages"

    def __init__(self, app: PostOffice, row_id: int) -> None:
        super().__init__(app, row_id)
        app.update("messages", row_id, unread=0, new=0)

    def _save(self, file: Attachment) -> None:
        storage, name = self.app.android.storage, posixpath.basename(file.name) or "attachment"
        painter, png = Painter(dark=False), io.BytesIO()
        painter.clip = _SAVED_PICTURE
        draw(file.picture, painter, _SAVED_PICTURE)
        rasterise(painter.strokes, _SAVED_PICTURE.pixels()).save(png, "PNG")
        try:
            storage.make_folders(f"{SDCARD}/Download")
            stem, ending = posixpath.splitext(name)
            copies = (f"{stem} ({number}){ending}" for number in itertools.count(1))
            while storage.exists(f"{SDCARD}/Download/{name}"):
                name = next(copies)
            storage.write(f"{SDCARD}/Download/{name}", png.getvalue())
        except OSError as error:
            self.app.notice(self.tr("Not saved", "保存失败"), str(error.strerror))
        else:
            self.app.notice(self.tr("Saved", "已保存"), f"Download/{name}")

    def _open(self, file: Attachment) -> None:
        app = self.app
        if file.path:
            app.notice(file.name, file.path)
            return
        save = partial(app.request, "download", file.name, partial(self._save, file))
        viewer = Viewer(app, file.name, file.picture, tool("download", "download", save))
        app.request("open_attachment", file.name, partial(self.push, viewer))

    def _attachment(self, file: Attachment) -> Widget:
        face = Icon("file_image_outline", side=32, height=56)
        name = small(file.name, id="attachment", pad=(8, 4))
        return Column([face, name], width=140, border="line", on_tap=partial(self._open, file))

    def _menu(self, message: Record) -> None:
        app, tr = self.app, self.tr
        flags = [(colour, tr(*name)) for colour, name in _FLAGS.items()]
        title = tr("Flag", "旗标")
        flag = choose(
            self, title, flags, None, lambda c: app.update("messages", message.id, flag=c)
        )
        entries: list[tuple[str, str, Handler]] = [
            ("flag_outline", title, flag),
            ("content_copy", tr("Copy text", "复制正文"), partial(app.copy, message.text("body"))),
            (
                "share_variant_outline",
                tr("Share", "分享"),
                partial(app.share, message.text("body")),
            ),
        ]
        self.push(Menu(app, entries))

    def _related(self, other: Record) -> Widget:
        title = f"{other.text('sender')} · {self.app.time_label(other.text('at'))}"
        return list_item(title, id="related", pad=(16, 8), on_tap=self.opener(Message, other.id))

    def show(self, message: Record) -> Widget:
        app, tr, text = self.app, self.tr, message.text
        folder = next((label for key, _, label in app.folders() if key == text("folder")), "")
        people = [
            Text(text("sender"), id="sender", bold=True, font=15),
            small(text("address"), id="address", max_lines=2),
            small(
                tr("To: ", "收件人：") + (text("recipients") or app.me.email), id="to", max_lines=40
            ),
            small(tr("Cc: ", "抄送：") + text("cc"), id="cc", max_lines=40) if text("cc") else None,
            Row(
                [small(app.time_label(text("at"), weekday=True), id="time"), tag(folder, "muted")],
                gap=8,
            ),
        ]
        subject = Text(text("subject"), id="subject", font=19, max_lines=4, grow=1)
        files, others = app.attachments(message.id), app.conversation(message)
        follow = partial(app.open_link, text("link"))
        parts = [
            Row([subject, _flag(message), _star(app, message)], pad=(16, 4, 10, 8)),
            Row(
                [avatar(text("sender")), Column(people, grow=1)], gap=12, align="start", pad=(16, 0)
            ),
            prose(text("body"), id="body", pad=16),
            padded(solid(app, text("link_label") or text("link"), follow, "link"))
            if text("link")
            else None,
            Strip([self._attachment(file) for file in files], key="attachments") if files else None,
            section(tr("In this conversation", "同一会话")) if others else None,
            *(self._related(other) for other in others[:20]),
        ]
        answers = [
            link(tr("Reply", "回复"), self.opener(compose.reply, message, False), "reply", grow=1),
            link(
                tr("Reply all", "全部回复"),
                self.opener(compose.reply, message, True),
                "reply_all",
                grow=1,
            ),
            link(tr("Forward", "转发"), self.opener(compose.forward, message), "forward", grow=1),
        ]
        more = tool("dots_vertical", "more", partial(self._menu, message))
        tools = [*_tools(self, [message.id], self.close), more]
        return self.page("", Scroll(parts), divider(), Row(answers, pad=(0, 4)), actions=tools)
