"""Reading and writing app data: `content` and `sqlite3`."""

import re
import sqlite3
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..storage import FACTORY, Rows
from .base import Call, Failure, command
from .media import DOWNLOADS, downloads

_URI = re.compile(r"content://([^/?]+)/?([^?]*?)(?:(?:^|(?<=/))(\d{1,18}))?/?(?:\?(.*))?")
_TYPES: dict[str, Any] = {"s": str, "i": int, "l": int, "f": float, "d": float}
_TYPES |= {"b": lambda text: int(text.lower() == "true"), "n": lambda _: None}
_OPEN_TO_SHELL_SINCE = {"sms": 29, "call_log": 31}
_SQL_ERRORS = (sqlite3.Error, OverflowError, ValueError)


class _Usage(Exception):
    pass


@command("content")
def content(call: Call) -> None:
    """Reads and writes providers. Every failure exits with 0, as on Android."""
    uri = _URI.fullmatch(call.after("--uri"))
    try:
        if call.arg(0) not in ("query", "insert", "update", "delete"):
            raise _Usage(f"Unsupported operation: {call.arg(0)}")
        if not uri:
            raise _Usage("Content provider URI not specified. Did you specify --uri argument?")
        if f"{uri[1]}/{uri[2]}".rstrip("/") == DOWNLOADS and call.arg(0) in ("query", "delete"):
            with downloads(call, int(uri[3]) if uri[3] else None) as rows:
                _run(call, rows, uri[1])
        else:
            _run(call, _rows(call, uri), uri[1])
    except _Usage as problem:
        call.say("usage: adb shell content [subcommand] [options]", "", f"[ERROR] {problem}")
    except _SQL_ERRORS as error:
        raise _provider_error(uri, f"android.database.sqlite.SQLiteException: {error}") from None


def _provider_error(uri: re.Match[str] | None, exception: str) -> Failure:
    return Failure(f"Error while accessing provider:{uri and uri[1]}\n{exception}", 0)


def _rows(call: Call, uri: re.Match[str]) -> Rows:
    authority, path, row_id, query = uri.groups()
    apps = call.android.apps
    for app in (apps[name] for name, each in apps.listed.items() if authority in each.authorities):
        for provider in (each for each in app.providers if each.authority == authority):
            too_old = call.sdk < _OPEN_TO_SHELL_SINCE.get(authority, 0)
            if not call.root and (too_old or not provider.exported):
                denial = f"Permission Denial: opening provider {authority} from (uid=2000)"
                raise _provider_error(uri, f"java.lang.SecurityException: {denial}")
            if (route := provider.routes.get(path.strip("/"))) is None:
                raise _provider_error(uri, f"java.lang.IllegalArgumentException: URI: {uri[0]}")
            as_new = call.root and call.arg(0) == "query" and query == "factory=true"
            database = FACTORY + app.database if as_new else app.database
            execute = partial(call.android.storage.query, database)
            for_sync = "caller_is_syncadapter=true" in (query or "")
            return Rows(execute, route, int(row_id) if row_id else None, for_sync)
    raise _provider_error(
        uri, f"java.lang.IllegalStateException: Could not find provider: {authority}"
    )


def _run(call: Call, rows: Rows, authority: str) -> None:
    verb = call.arg(0)
    where = call.after("--where")
    caller = "root" if call.root else "com.android.shell"
    values = _bindings(call) if verb in ("insert", "update") else {}
    if verb == "query":
        projection = [each for each in call.after("--projection").split(":") if each]
        found = rows.query(projection, where, call.after("--sort"))
        for number, row in enumerate(found):
            cells = (f"{name}={_shown(value)}" for name, value in zip(row.keys(), row, strict=True))
            call.say(f"Row: {number} {', '.join(cells)}")
        if not found:
            call.say("No result found.")
    elif authority == "sms" and call.android.app_ops.get((caller, "WRITE_SMS")) != "allow":
        return  # only the default SMS app has that op; others, root too, are ignored without a word
    elif verb == "delete":
        rows.delete(where)
    elif verb == "insert":
        rows.insert(values)
    else:
        rows.update(values, where)


def _shown(value: object) -> object:
    return "NULL" if value is None else "BLOB" if isinstance(value, bytes) else value


def _bindings(call: Call) -> dict[str, Any]:
    values = {}
    escapes = call.sdk >= 30
    for binding in (b for a, b in zip(call.args, call.args[1:], strict=False) if a == "--bind"):
        value = r"(?:\\.|[^:\\])*" if escapes else ".*"
        parsed = re.fullmatch(rf"(\w+):(\w):({value})", binding, re.DOTALL)
        if not parsed:
            raise _Usage(f"Binding not well formed: {binding}")
        if parsed[2] not in _TYPES or (parsed[2] == "n" and call.sdk < 29):
            raise _Usage(f"Unsupported type: {parsed[2]}")
        text = re.sub(r"\\(.)", r"\1", parsed[3], flags=re.DOTALL) if escapes else parsed[3]
        values[parsed[1]] = _TYPES[parsed[2]](text)
    if not values:
        raise _Usage("Bindings not specified. Did you specify --bind argument(s)?")
    return values


@command("sqlite3")
def sqlite3_(call: Call) -> None:
    name = call.arg(0)
    if name.startswith("-"):
        raise Failure(f"sqlite3: Error: unknown option: {name}")
    try:
        call.android.storage.resolve(call.path(name), call.root)
        db = call.android.storage.database(call.path(name))
        for script in call.args[1:] or [call.stdin.decode(errors="replace")]:
            for statement in _statements(script):
                for row in db.execute(statement):
                    call.say("|".join("" if cell is None else str(cell) for cell in row))
    except OSError:
        raise Failure(f'Error: unable to open database "{name}"') from None
    except _SQL_ERRORS as error:
        raise Failure(f"Error: in prepare, {error}") from None


def _statements(script: str) -> Iterator[str]:
    shortcuts = {
        ".tables": "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') ORDER BY 1",
        ".schema": "SELECT sql || ';' FROM sqlite_master WHERE sql IS NOT NULL",
    }
    pending = ""
    for piece in shortcuts.get(script.strip(), script).split(";"):
        pending += f"{piece};"
        if sqlite3.complete_statement(pending):
            yield pending
            pending = ""
    yield pending
