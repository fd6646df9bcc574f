"""Filling a new database in the phone's language."""

from collections.abc import Iterable, Sequence

from ...app import App


def fill(app: App, table: str, columns: str, rows: Iterable[Sequence[object]]) -> None:
    """Like `insert_many`, but a value may be an (English, Chinese) pair."""
    language = int(app.android.chinese)
    chosen = ([each[language] if isinstance(each, tuple) else each for each in row] for row in rows)
    app.insert_many(table, columns, chosen)
