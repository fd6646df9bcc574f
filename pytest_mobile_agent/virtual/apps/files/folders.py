"""Walking through folders, and choosing one to move or copy to."""

import posixpath
from collections.abc import Callable
from functools import partial

from ...app import Screen
from ...dialogs import Dialog
from ...ui import Handler, Icon, Row, Scroll, Text, Widget, button, icon_button, list_item
from ..common import WHITE, empty_state
from .look import TEAL, NamePrompt, place_name, size_name, thumbnail
from .store import Disk, Item

_MOST_CRUMBS = 3


class FolderScreen(Screen[Disk]):
    folder = ""

    def go_to(self, folder: str) -> None:
        self.folder = folder

    def on_back(self) -> None:
        if self.folder:
            self.go_to(posixpath.dirname(self.folder))
        else:
            self.close()

    def crumbs(self) -> Widget:
        names = place_name(self.app, self.folder).split("/")
        parts: list[Widget] = []
        for depth in sorted({0, *range(len(names))[1 - _MOST_CRUMBS :]}):
            here, path = depth == len(names) - 1, "/".join(names[1 : depth + 1])
            crumb = Text(names[depth], id="crumb", font=14, height=36, bold=here, grow=here)
            crumb.colour = TEAL if here else "muted"
            crumb.on_tap = None if here else partial(self.go_to, path)
            parts += [Icon("chevron_right", side=18), crumb]
        return Row(parts[1:], gap=2, pad=(16, 0))

    def attempt(self, change: Handler) -> None:
        try:
            change()
        except OSError as error:
            self.push(
                Dialog(self.app, self.tr("That didn't work", "操作失败"), error.strerror or "")
            )

    def new_folder_button(self, then: Callable[[str], object] = lambda _: None) -> Widget:
        def make(name: str) -> None:
            path = posixpath.join(self.folder, name)
            self.attempt(partial(self.app.make_folder, path))
            then(path)

        label = self.tr("New folder", "新建文件夹")
        prompt = NamePrompt(self.app, label, self.folder, "", make)
        return icon_button("folder_plus_outline", label, partial(self.push, prompt))


class Destination(FolderScreen):
    activity = ".picker.PickActivity"

    def __init__(
        self, app: Disk, items: list[Item], keep: bool, on_done: Callable[[str], object]
    ) -> None:
        super().__init__(app)
        self.items, self.keep, self.on_done = items, keep, on_done

    def build(self) -> Widget:
        tr, app = self.tr, self.app
        chosen = {item.path for item in self.items}
        rows = [
            list_item(
                item.name,
                size_name(app, item),
                leading=thumbnail(app, item, 48, 44),
                enabled=item.is_folder and item.path not in chosen,
                on_tap=partial(self.go_to, item.path),
                pad=(12, 6),
            )
            for item in sorted(app.inside(self.folder), key=lambda item: not item.is_folder)
        ]
        nothing = empty_state("folder_open_outline", tr("This folder is empty", "此文件夹为空"))
        label = tr("Copy here", "复制到此处") if self.keep else tr("Move here", "移动到此处")
        useful = self.keep or any(item.parent != self.folder for item in self.items)
        go = button(label, self._finish, id="confirm", enabled=useful)
        if useful:
            go.bg, go.colour = TEAL, WHITE
        return self.page(
            tr("Copy to…", "复制到…") if self.keep else tr("Move to…", "移动到…"),
            self.crumbs(),
            Scroll(rows, id="list", key=self.folder) if rows else nothing,
            Row(
                [button(tr("Cancel", "取消"), self.close, filled=False), go],
                justify="end",
                gap=8,
                pad=12,
            ),
            actions=[self.new_folder_button(self.go_to)],
        )

    def _finish(self) -> None:
        self.close()
        self.on_done(self.folder)
        self.attempt(self._transfer)

    def _transfer(self) -> None:
        for item in self.items:
            if self.keep or item.parent != self.folder:
                self.app.transfer(item.path, self.app.free_path(self.folder, item.name), self.keep)
