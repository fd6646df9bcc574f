"""Files and SQLite databases on the phone."""

import posixpath
import re
import secrets
import sys
from collections.abc import Sequence
from shlex import quote

from ..device import NoSuchFile, needs_root
from ..errors import PhoneError
from .database_copy import COPIES, SUFFIXES, Checksums, DatabaseCopy
from .journal import Journal
from .link import SCRATCH
from .replies import MAX_REPLY
from .system import System

MAX_SQL_ROWS = 1_000_000

_PRIVATE = re.compile(r"/data/(?:data|user/\d+|user_de/\d+)/([\w.]+)/")
_CHECKSUM = re.compile(r"^([0-9a-f]{32})  (.*?)\r?$", re.MULTILINE)
_DATABASES_A_COMMAND = 12
_UNTOUCHED = "ro.pma.untouched"


class Files:
    """The files and databases of one phone."""

    def __init__(self, system: System, journal: Journal) -> None:
        self._system, self._journal = system, journal

    def read(self, path: str) -> bytes | None:
        """The file's contents, or None if there is none. Not being allowed to look is an error."""
        result = self._system.run(["cat", path], root=needs_root(path), repeatable=True)
        if result.status == 0:
            return result.output
        if "No such file or directory" in result.complaint:
            return None
        raise PhoneError(f"Could not read {path}: {result.complaint}")

    def write(self, path: str, data: bytes | None) -> None:
        """Replaces a file, or removes it with None, and has it put back later."""
        root = needs_root(path)
        self._journal.note(self._installer(path, self.read(path)), root=root)
        self._system.change(self._installer(path, data), root=root)
        if self.read(path) != data:
            raise PhoneError(f"{path} does not hold what was written to it.")

    def _installer(self, path: str, data: bytes | None, first: str = "true") -> str:
        """A command that gives `path` these contents. Writing in place keeps owner and label."""
        if data is None:
            return f"rm -f {quote(path)}"
        staged = f"{SCRATCH}/file-{secrets.token_hex(6)}"
        self._system.link.push(staged, data)
        folder = quote(posixpath.dirname(path))
        return f"[ -f {staged} ] && {first} && mkdir -p {folder} && cat {staged} > {quote(path)}"

    def query(self, path: str, sql: str) -> list[tuple[object, ...]]:
        with self._copy_of(path).reading() as db:
            db.execute("PRAGMA query_only = ON")
            rows = []
            room = MAX_REPLY
            for row in db.execute(sql):
                rows.append(row)
                room -= sum(map(sys.getsizeof, row))
                if room < 0 or len(rows) > MAX_SQL_ROWS:
                    most = f"{MAX_SQL_ROWS} rows or {MAX_REPLY >> 20} MB"
                    raise PhoneError(f"SQL on {path} gave over {most}.")
            return rows

    def databases(self, paths: Sequence[str]) -> dict[str, DatabaseCopy]:
        """Copies of those that exist. Only one whose checksums are new is fetched."""
        copies = {}
        for start in range(0, len(paths), _DATABASES_A_COMMAND):
            batch = paths[start : start + _DATABASES_A_COMMAND]
            for path, checksums in self._checksums(batch).items():
                if copy := self._fetched(path, checksums):
                    copies[path] = copy
        return copies

    def untouched(self) -> list[str]:
        """The paths and `content://AUTHORITY`s that are as the phone came, if it can tell.

        Such a phone can be asked later for what any of them held at first.
        """
        program = self._system.properties.get(_UNTOUCHED)
        if not (program and self._system.has_root):
            return []
        return self._system.read([program], root=True).splitlines()

    def execute(self, path: str, script: str) -> None:
        """Changes a database, and has it put back later. Its app is stopped first."""
        root = needs_root(path)
        self._system.change(_stopping(path))
        with self._copy_of(path).opened() as (db, copy):
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            before = copy.read_bytes()
            db.executescript(script)
            db.commit()
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            after = copy.read_bytes()
        clear = _clearing(path)
        undo, do = (self._installer(path, data, first=clear) for data in (before, after))
        self._journal.note(undo, root=root)
        self._system.change(do, root=root)

    def execute_live(self, path: str, script: str) -> None:
        """As `execute`, but the app goes on running if the phone has `sqlite3`."""
        root = needs_root(path)
        if self._system.run(["sqlite3", "-version"], root=root, repeatable=True).status == 127:
            self.execute(path, script)
            return
        with self._copy_of(path).opened() as (db, copy):
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            before = copy.read_bytes()
        self._journal.note(self._installer(path, before, first=_clearing(path)), root=root)
        # With the space, a comment at its start is not taken for an option.
        self._system.change(["sqlite3", path, f" {script}"], root=root, once=True)

    def _copy_of(self, path: str) -> DatabaseCopy:
        if not (copy := self.databases([path]).get(path)):
            raise NoSuchFile(f"There is no database at {path}.")
        return copy

    def _checksums(self, paths: Sequence[str]) -> dict[str, Checksums]:
        """Those of each database's files. Not being allowed to look is an error."""
        names = [path + suffix for path in paths for suffix in SUFFIXES]
        root = any(map(needs_root, paths))
        result = self._system.run(["md5sum", *names], root=root, repeatable=True)
        sums = {name: digest for digest, name in _CHECKSUM.findall(result.stdout)}
        said = (result.stderr + result.stdout).replace("': No such", ": No such")  # busybox quotes
        for name in names:
            if name not in sums and f"{name}: No such file or directory" not in said:
                raise PhoneError(f"Could not read {name}: {result.complaint}")
        return {path: tuple(sums.get(path + suffix) for suffix in SUFFIXES) for path in paths}

    def _fetched(self, path: str, checksums: Checksums) -> DatabaseCopy | None:
        """The database and its side files, read until they are what was just hashed.

        Stopping the app would change what other checks see.
        """
        for _ in range(6):
            if checksums[0] is None:
                return None
            if copy := COPIES.get(path, checksums):
                return copy
            there = (suffix for suffix, md5 in zip(SUFFIXES, checksums, strict=True) if md5)
            parts = {s: data for s in there if (data := self.read(path + s)) is not None}
            if (copy := DatabaseCopy(path, parts)).checksums == checksums:
                COPIES.add(path, copy)
                return copy
            checksums = self._checksums([path])[path]
        raise PhoneError(f"{path} keeps changing while it is read.")


def _stopping(path: str) -> str:
    """A command that stops the app whose database it is."""
    owner = _PRIVATE.match(path)
    return f"am force-stop {owner[1]}" if owner else "true"


def _clearing(path: str) -> str:
    """A command after which the database's file can be replaced."""
    sidecars = " ".join(quote(path + suffix) for suffix in (*SUFFIXES[1:], "-shm"))
    return f"{_stopping(path)} && rm -f {sidecars}"
