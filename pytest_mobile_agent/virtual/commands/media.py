"""The media provider's `downloads`, whose rows are the files in Download."""

import posixpath
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from ..storage import SDCARD, Route, Rows
from .base import Call
from .toybox import walk

DOWNLOADS = "media/external/downloads"
_FOLDER = f"{SDCARD}/Download"


@contextmanager
def downloads(call: Call, row_id: int | None) -> Iterator[Rows]:
    """The rows. A file whose row is deleted goes with it."""
    storage = call.android.storage
    names = [name for name, _ in walk(call, _FOLDER)] if storage.is_folder(_FOLDER) else []
    files = [name for name in names if not storage.is_folder(name)]
    with closing(sqlite3.connect(":memory:")) as db:
        db.row_factory = sqlite3.Row
        db.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        db.execute("CREATE TABLE downloads (_id INTEGER PRIMARY KEY, _data, _display_name, _size)")
        rows = [(name, posixpath.basename(name), len(storage.read(name))) for name in files]
        db.executemany("INSERT INTO downloads VALUES (NULL, ?, ?, ?)", rows)
        yield Rows(
            lambda sql, values: db.execute(sql, values).fetchall(), Route("downloads"), row_id
        )
        kept = {row["_id"] for row in db.execute("SELECT _id FROM downloads")}
    for number, name in enumerate(files, 1):
        if number not in kept:
            storage.remove(name)
