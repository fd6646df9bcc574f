"""The shared storage as the app sees it."""

import posixpath
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import quote

from ...app import App
from ...sample_files import FILES
from ...storage import SDCARD

# The phone's storage keeps no times. A file that is not listed here at its size has just changed.
_SCHEMA = """
CREATE TABLE date_cache (
    _id INTEGER PRIMARY KEY, path TEXT UNIQUE ON CONFLICT REPLACE,  -- from /sdcard: Download/a.pdf
    size INTEGER, modified INTEGER
);
-- The part of `source` that the cropped picture at `path` shows, in pixels of the source.
CREATE TABLE crop_history (
    _id INTEGER PRIMARY KEY, path TEXT UNIQUE ON CONFLICT REPLACE, source TEXT,
    x INTEGER, y INTEGER, width INTEGER, height INTEGER
);
"""
_KINDS = {
    "image": ("png", "jpg", "jpeg", "gif", "webp", "bmp"),
    "text": ("txt", "md", "csv", "log", "json", "xml"),
    "pdf": ("pdf",),
    "office": ("doc", "docx", "xls", "xlsx", "ppt", "pptx"),
    "audio": ("mp3", "m4a", "wav", "ogg"),
    "archive": ("zip", "rar", "7z"),
}
_LONGEST_NAME = 255  # bytes


class Item(NamedTuple):
    path: str  # from /sdcard
    is_folder: bool
    size: int
    modified: int

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)

    @property
    def parent(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def kind(self) -> str:
        ending = posixpath.splitext(self.name)[1][1:].lower()
        known = (kind for kind, endings in _KINDS.items() if ending in endings)
        return "folder" if self.is_folder else next(known, "other")


def _absolute(path: str) -> str:
    return f"{SDCARD}/{path}"


class Disk(App):
    database = "/data/data/com.android.documentsui/databases/files.db"
    schema = _SCHEMA

    def seed(self) -> None:
        rows = []
        for paths, when, _, _ in FILES:
            path = paths[self.android.chinese]
            changed = datetime.fromisoformat(f"2025-{when}").replace(tzinfo=UTC)
            rows.append((path, len(self.read(path)), int(changed.timestamp() * 1000)))
        self.insert_many("date_cache", "path, size, modified", rows)

    def exists(self, path: str) -> bool:
        return self.android.storage.exists(_absolute(path))

    def link_to(self, path: str) -> str:
        return f"file://{quote(_absolute(path))}"

    def read(self, path: str) -> bytes:
        """Nothing, if it has gone."""
        try:
            return self.android.storage.read(_absolute(path))
        except OSError:
            return b""

    def item(self, path: str) -> Item:
        size = len(self.read(path))
        known = "SELECT modified FROM date_cache WHERE path = ? AND coalesce(size, ?2) = ?2"
        dates = [row.integer("modified") for row in self.query(known, path, size)]
        is_folder = self.android.storage.is_folder(_absolute(path))
        return Item(path, is_folder, size, dates[0] if dates else self.android.now_ms)

    def names_in(self, folder: str, hidden: bool = False) -> list[str]:
        try:
            names = self.android.storage.names_in(_absolute(folder))
        except OSError:
            return []
        return [name for name in names if hidden or not name.startswith(".")]

    def inside(self, folder: str) -> list[Item]:
        return [self.item(posixpath.join(folder, name)) for name in self.names_in(folder)]

    def below(self, folder: str) -> Iterator[Item]:
        for item in self.inside(folder):
            yield item
            if item.is_folder:
                yield from self.below(item.path)

    def name_problem(self, folder: str, name: str) -> str:
        """Why nothing new in `folder` can have this name."""
        if not name.strip("."):
            return self.tr("Enter a name", "请输入名称")
        if set(name) & set('/\\:*?"<>|\0') or len(name.encode(errors="replace")) > _LONGEST_NAME:
            return self.tr("This name is not allowed", "不能使用这个名称")
        if name in self.names_in(folder, hidden=True):
            return self.tr("This name is already used", "已有同名的文件或文件夹")
        return ""

    def make_folder(self, path: str) -> None:
        self.android.storage.make_folders(_absolute(path))

    def remove(self, path: str) -> None:
        if self.exists(path):
            self.android.storage.remove(_absolute(path))
        self.query("DELETE FROM crop_history WHERE instr(path || '/', ?) = 1", f"{path}/")

    def save_crop(
        self, source: str, path: str, edges: tuple[int, int, int, int], contents: bytes
    ) -> None:
        """Writes a part of `source` to `path`. A crop of a crop is noted as one of the original."""
        left, top, right, bottom = edges
        x, y = left, top
        for earlier in self.query("SELECT * FROM crop_history WHERE path = ?", source):
            source = earlier.text("source")
            x, y = left + earlier.integer("x"), top + earlier.integer("y")
        self.android.storage.make_folders(_absolute(posixpath.dirname(path)))
        self.android.storage.write(_absolute(path), contents)
        self.insert("date_cache", path=path, size=len(contents), modified=self.android.now_ms)
        size = {"width": right - left, "height": bottom - top}
        self.insert("crop_history", path=path, source=source, x=x, y=y, **size)

    def free_path(self, folder: str, name: str) -> str:
        """As on Android, nothing is overwritten: a second a.txt becomes a (1).txt."""
        (stem, ending), taken, number = posixpath.splitext(name), self.names_in(folder, True), 0
        while name in taken:
            number += 1
            name = f"{stem} ({number}){ending}"
        return posixpath.join(folder, name)

    def transfer(self, path: str, target: str, keep: bool) -> None:
        """Copy or move. A moved file keeps its date."""
        if not self.exists(path):
            return
        item = self.item(path)
        if item.is_folder:
            names = self.names_in(path, hidden=True)
            self.make_folder(target)
            for name in names:
                self.transfer(f"{path}/{name}", f"{target}/{name}", keep)
        else:
            self.android.storage.write(_absolute(target), self.read(path))
            modified = self.android.now_ms if keep else item.modified
            self.insert("date_cache", path=target, size=item.size, modified=modified)
            columns = "source, x, y, width, height"
            same_crop = f"SELECT ?, {columns} FROM crop_history WHERE path = ?"
            self.query(f"INSERT INTO crop_history (path, {columns}) {same_crop}", target, path)
        if not keep:
            self.remove(path)
