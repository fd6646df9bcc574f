"""The phone's files, SQLite databases and content providers, all in memory and never on disk."""

import errno
import os
import posixpath
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from .databases import Database, SharedBytes

SDCARD = "/storage/emulated/0"
LINKS = {"/sdcard": SDCARD, "/storage/self/primary": SDCARD, "/data/user/0": "/data/data"}
FACTORY = "/data/factory"  # before a path, it reads that file as the phone came with it
CAPACITY = 256 * 1024 * 1024

_FOLDERS = ("Alarms", "DCIM", "Documents", "Download", "Movies", "Music", "Pictures")
_OPEN_TO_SHELL = (f"{SDCARD}/", "/data/local/tmp/")
_SCRATCH = ("/data/local/tmp/", "/dev/")  # which no app shows
_APKS = "/data/app/"  # anyone may read them
_JOURNALS = ("-wal", "-journal")
_PATH_MAX = 4096
_MAX_FOLDER_DEPTH = 200
_WRITABLE = ("/data/", "/storage/", "/dev/")


def _error(code: int) -> OSError:
    return OSError(code, os.strerror(code))


@lru_cache(maxsize=2048)
def _real_path(path: str) -> str:
    path = "/" + posixpath.normpath("/" + path).lstrip("/")
    for link, target in LINKS.items():
        if f"{path}/".startswith(f"{link}/"):
            path = target + path[len(link) :]
    return path


Contents = bytes | Callable[[], bytes]  # a function makes a file when it is first read


def _made(contents: Contents) -> bytes:
    return contents if isinstance(contents, bytes) else contents()


@dataclass(frozen=True)
class StorageImage:
    """All that a `Storage` held at one time. Contents are shared, not copied."""

    folders: frozenset[str]
    files: Mapping[str, Contents]
    factory: Mapping[str, Contents]

    def __reduce__(self) -> tuple[Any, ...]:
        made = ({path: _made(c) for path, c in each.items()} for each in (self.files, self.factory))
        return StorageImage, (self.folders, *made)

    def differences(self, other: "StorageImage") -> set[str]:
        """The paths that only one has, or whose contents differ."""
        mine, theirs = self.files, other.files
        both = (path for path in mine.keys() & theirs.keys() if mine[path] is not theirs[path])
        changed = {path for path in both if _made(mine[path]) != _made(theirs[path])}
        return changed | (mine.keys() ^ theirs.keys()) | (self.folders ^ other.folders)


class Storage:
    """The file system.

    Methods raise OSError as a kernel would. `root` is whether the caller is the superuser.
    """

    def __init__(self, image: StorageImage | None = None) -> None:
        self._files: dict[str, Contents] = dict(image.files) if image else {}
        self._factory: dict[str, Contents] = dict(image.factory) if image else {}
        self._databases: dict[str, Database] = {}  # those that are open for writing
        self._folders = set(image.folders) if image else {"/", "/system", "/system/bin"}
        self.version = 0  # counts the changes to files that an app can show
        self.may_have_lost_a_database = image is not None
        if image:
            return
        for path in ("/data/local/tmp", "/data/data", "/dev"):
            self.make_folders(path)
        for name in _FOLDERS:
            self.make_folders(f"{SDCARD}/{name}")

    def resolve(self, path: str, root: bool = True) -> str:
        if len(path) >= _PATH_MAX or path.count("/") > _MAX_FOLDER_DEPTH:
            raise _error(errno.ENAMETOOLONG)
        path = _real_path(path)
        if root:
            return path
        is_open = f"{path}/".startswith(_OPEN_TO_SHELL) or path.startswith(_APKS)
        if path.startswith("/data/") and not is_open:
            raise _error(errno.EACCES)
        return path

    def is_folder(self, path: str, root: bool = True) -> bool:
        return self.resolve(path, root) in self._folders

    def exists(self, path: str, root: bool = True) -> bool:
        path = self.resolve(path, root)
        return path in self._folders or path in self._files or path in self._databases

    def names_in(self, path: str, root: bool = True) -> list[str]:
        path = self.resolve(path, root)
        if path not in self._folders:
            raise _error(errno.ENOTDIR) if self.exists(path) else self._missing(path)
        everything = [*self._folders, *self._files, *self._databases, *LINKS]
        prefix = path.rstrip("/") + "/"
        below = (each[len(prefix) :] for each in everything if each.startswith(prefix))
        return sorted(name for name in below if name and "/" not in name)

    def read(self, path: str, root: bool = True) -> bytes:
        path = self.resolve(path, root)
        if (original := self._original(path)) is not None:
            return _made(original)
        if path in self._databases:
            return self._databases[path].contents()
        if path in self._files:
            return _made(self._files[path])
        if path == "/dev/null":
            return b""
        raise _error(errno.EISDIR) if path in self._folders else self._missing(path)

    def write(self, path: str, data: bytes, root: bool = True) -> None:
        path = self._writable(path, root)
        if path == "/dev/null":
            return
        if path in self._folders:
            raise _error(errno.EISDIR)
        if posixpath.dirname(path) not in self._folders:
            raise self._missing(path)
        others = (each for name, each in self._files.items() if name != path)
        if len(data) + sum(len(each) for each in others if isinstance(each, bytes)) > CAPACITY:
            raise _error(errno.ENOSPC)
        self.may_have_lost_a_database |= self.holds_database(path)
        self._databases.pop(path, None)
        self._files[path] = data
        self._note_change(path)

    def make_folders(self, path: str, root: bool = True) -> None:
        if self.is_folder(path, root):
            return
        if self.exists(path):
            raise _error(errno.EEXIST)
        path = self._writable(path, root)
        if (missing := self._missing(path)).errno == errno.ENOTDIR:
            raise missing
        self.make_folders(posixpath.dirname(path))
        self._folders.add(path)
        self._note_change(path)

    def remove(self, path: str, root: bool = True) -> None:
        """Remove a file, or a folder with all that is in it."""
        path = self._writable(path, root)
        if not self.exists(path):
            raise self._missing(path)

        def doomed(each: str) -> bool:
            return f"{each}/".startswith(f"{path}/")

        self._folders = {each for each in self._folders if not doomed(each)}
        self._files = {each: data for each, data in self._files.items() if not doomed(each)}
        self._databases = {each: db for each, db in self._databases.items() if not doomed(each)}
        self.may_have_lost_a_database |= not path.startswith(_SCRATCH)
        self._note_change(path)

    def _note_change(self, path: str) -> None:
        if not path.startswith(_SCRATCH):
            self.version += 1

    def _missing(self, path: str) -> OSError:
        """The error for a path that is not there, perhaps because it leads through a file."""
        while not self.exists(path):
            path = posixpath.dirname(path)
        return _error(errno.ENOENT if path in self._folders else errno.ENOTDIR)

    def _writable(self, path: str, root: bool) -> str:
        path = self.resolve(path, root)
        if not f"{path}/".startswith(_WRITABLE):
            raise _error(errno.EROFS)
        if not root and path.startswith(_APKS):
            raise _error(errno.EACCES)
        return path

    def holds_database(self, path: str) -> bool:
        path = self.resolve(path)
        contents = self._files.get(path, b"")
        if path in self._databases or not isinstance(contents, bytes):
            return True
        return contents.startswith(b"SQLite format 3")

    def promise(self, path: str, make: Callable[[], bytes]) -> None:
        """Adds a file that the phone comes with. It is made only when it is first read."""
        path = self._writable(path, root=True)
        self.make_folders(posixpath.dirname(path))
        self._files[path] = self._factory[path] = make

    def is_untouched(self, path: str) -> bool:
        """Whether the phone came with the file, and nobody has opened it for writing since."""
        return path in self._factory and self._files.get(path) is self._factory[path]

    def untouched(self) -> list[str]:
        """Such files, but for a database that has been given a journal."""
        return [
            path
            for path in self._factory
            if self.is_untouched(path) and not any(path + each in self._files for each in _JOURNALS)
        ]

    def _original(self, path: str) -> Contents | None:
        if not path.startswith(f"{FACTORY}/"):
            return None
        return self._factory.get(_real_path(path.removeprefix(FACTORY)))

    def database(self, path: str) -> sqlite3.Connection:
        """The file at `path`, live. It is created if need be."""
        path = self._writable(path, root=True)
        if path in self._folders:
            raise _error(errno.EISDIR)
        if path not in self._databases:
            self.make_folders(posixpath.dirname(path))
            self._databases[path] = Database(_made(self._files.get(path, b"")))
            self._files.pop(path, None)
        return self._databases[path].connection()

    def query(self, path: str, sql: str, values: Sequence[object]) -> list[sqlite3.Row]:
        """Runs one statement. A phone gets its own copy of a shared database only to write."""
        path = self.resolve(path)
        contents = _made(self._original(path) or self._files.get(path, b""))
        if isinstance(contents, SharedBytes) and sql.lstrip()[:6].upper() == "SELECT":
            return contents.select(sql, values)
        return self.database(path).execute(sql, values).fetchall()

    def image(self) -> StorageImage:
        """What it holds now. The databases are closed, so the next image can share them too."""
        while self._databases:
            path, db = self._databases.popitem()
            self._files[path] = SharedBytes(db.contents())
        return StorageImage(frozenset(self._folders), dict(self._files), dict(self._factory))

    def close(self) -> None:
        self._databases.clear()


@dataclass(frozen=True)
class Route:
    """The table that one path of a provider leads to."""

    table: str
    view: str = ""  # read from here instead, when rows show columns of other tables
    fixed: Mapping[str, object] = field(default_factory=dict)  # filters reads, fills in inserts
    order: str = "_id"
    delete_sets: str = ""  # deleting only runs this assignment, unless a sync adapter asks


@dataclass(frozen=True)
class Provider:
    """A content provider: URIs that lead to tables of an app's database."""

    authority: str
    routes: Mapping[str, Route]  # by path; "" is the authority itself
    exported: bool = True  # else only root may use it


@dataclass
class Rows:
    """The rows that one URI stands for."""

    execute: Callable[[str, Sequence[object]], list[sqlite3.Row]]
    route: Route
    row_id: int | None = None
    for_sync_adapter: bool = False

    def _select(self, columns: str, where: str) -> tuple[str, list[object]]:
        fixed = dict(self.route.fixed) | ({} if self.row_id is None else {"_id": self.row_id})
        terms = [f"{column} = ?" for column in fixed] + [f"({where or 1})"]
        source = self.route.view or self.route.table
        return f"SELECT {columns} FROM {source} WHERE {' AND '.join(terms)}", [*fixed.values()]

    def query(self, projection: list[str], where: str, sort: str) -> list[sqlite3.Row]:
        select, values = self._select(", ".join(projection) or "*", where)
        return self.execute(f"{select} ORDER BY {sort or self.route.order}", values)

    def insert(self, values: dict[str, Any]) -> None:
        row = {**values, **self.route.fixed}
        sql = (
            f"INSERT INTO {self.route.table} ({', '.join(row)}) VALUES ({','.join('?' * len(row))})"
        )
        self.execute(sql, [*row.values()])

    def update(self, values: dict[str, Any], where: str) -> None:
        changes = ", ".join(f"{column} = ?" for column in values)
        self._change(f"UPDATE {self.route.table} SET {changes}", [*values.values()], where)

    def delete(self, where: str) -> None:
        if self.route.delete_sets and not self.for_sync_adapter:
            self._change(f"UPDATE {self.route.table} SET {self.route.delete_sets}", [], where)
        else:
            self._change(f"DELETE FROM {self.route.table}", [], where)

    def _change(self, statement: str, values: list[object], where: str) -> None:
        select, filters = self._select("_id", where)
        self.execute(f"{statement} WHERE _id IN ({select})", values + filters)
