"""What an app of the virtual phone is made of: a database, and screens built from it."""

import math
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from .crashes import log_crash
from .profiles import Profile
from .state import State, pid_of
from .storage import Provider
from .ui import Column, Entry, Handler, Row, Text, Widget, icon_button
from .ui.widget import ViewState


class AppFault(Exception):
    """What an app relies on outside the phone has broken. The command that met it fails."""


@dataclass(frozen=True)
class Intent:
    """What `am start` or `am broadcast` was given."""

    action: str
    data: str
    type: str
    extras: dict[str, str]


@dataclass
class Notification:
    """An entry in the notification shade."""

    package: str
    title: str
    text: str
    tag: str = ""
    id: int = 1
    opens: "Callable[[], Screen[Any]] | None" = None  # shown above the app's first screen on a tap
    stays: bool = False  # after a tap, since the app does not show what it says

    @property
    def key(self) -> tuple[str, ...]:
        return self.package, self.tag, self.title, self.text


class Record:
    """A database row. SQLite lets any column hold anything, so a read says which type it wants."""

    _LARGEST = 1e15

    def __init__(self, row: sqlite3.Row) -> None:
        self._row = row

    @property
    def id(self) -> int:
        return int(self._row["_id"])

    def text(self, column: str) -> str:
        value = self._row[column]
        if isinstance(value, bytes):
            return _decode(value)
        return "" if value is None else str(value)

    def real(self, column: str) -> float:
        """The column as a number, or 0 if it is none."""
        try:
            value = float(self.text(column))
        except ValueError:
            return 0
        return min(max(value, -self._LARGEST), self._LARGEST) if math.isfinite(value) else 0

    def integer(self, column: str) -> int:
        value = self._row[column]
        if isinstance(value, int) and abs(value) < self._LARGEST:
            return value
        return int(self.real(column))

    def flag(self, column: str) -> bool:
        return self.real(column) != 0


def _decode(data: bytes) -> str:
    return data.decode(errors="replace")


class App(ABC):
    """An app of the virtual phone.

    Lasting state belongs in the database or the settings, where checks can read it over ADB.
    """

    package: ClassVar[str]
    names: ClassVar[tuple[str, str]]  # English, Chinese
    icon: ClassVar[str]
    colour: ClassVar[str]
    system: ClassVar[bool] = False
    home_order: ClassVar[int] = 0  # icons with a higher one come later on the home screen
    database: ClassVar[str] = ""  # path on the phone; `pm clear` of the package in it empties it
    schema: str = ""
    # If not, on first use. None is at the start for an added app, whose `seed` may do anything.
    seeds_at_start: ClassVar[bool | None] = None
    providers: ClassVar[Sequence[Provider]] = ()
    stands_in_for: ClassVar[Sequence[str]] = ()  # launching one of these packages opens this app
    aliases: ClassVar[Sequence[str]] = ()  # more names for the activity of its first screen

    def __init__(self, android: "Host") -> None:
        self.android = android

    @abstractmethod
    def first_screen(self) -> "Screen[Any]": ...

    @property
    def main_activity(self) -> str:
        return self.first_screen().activity

    @property
    def authorities(self) -> tuple[str, ...]:
        return tuple(each.authority for each in self.providers)

    @property
    def is_in_a_call(self) -> bool:
        return False

    def seed(self) -> None:  # noqa: B027
        """Fill the new database, in the phone's language.

        It runs once in a process, when the data is first needed, and on a phone of its own that
        has just started. Every phone with that language and profile gets the result.
        """

    def notifications(self) -> list[Notification]:
        """What the app's state calls for now, such as one for each unread message."""
        return []

    def screen_for(self, uri: str) -> "Screen[Any] | None":
        """The screen for a link that this app handles, such as `smsto:5550100`."""
        return None

    def opens(self, uri: str) -> bool:
        """Whether it takes the intent to view `uri`, as a browser takes a web address."""
        return False

    def view(self, uri: str) -> None:
        """Comes to the front and shows what it `opens`."""
        raise NotImplementedError

    @property
    def on_home_screen(self) -> bool:
        return True

    def screen_for_intent(self, intent: Intent) -> "Screen[Any] | None":
        """The screen for an intent that names no app, if this app takes it."""
        return None

    def receive_broadcast(self, intent: Intent) -> tuple[int, str | None] | None:
        """The result's code and data, if this app receives the broadcast."""
        return None

    def receive_share(self, text: str) -> "Screen[Any] | None":
        """The screen for text shared to this app; None keeps it off the share sheet.

        It is asked whenever the sheet is drawn, so it must change nothing.
        """
        return None

    def share(self, text: str) -> None:
        """Open the share sheet."""
        self.android.windows.share(self, text)

    def copy(self, text: str) -> None:
        """Put text on the clipboard. That shows nothing, so a button must show it itself."""
        self.android.clipboard = text

    def log(self, message: str, *, tag: str = "App", level: str = "I") -> None:
        """Write a line to the phone's log."""
        self.android.log.add(self.android.now, level, tag, message, pid_of(self.package))

    def crash(self, exception: str) -> None:
        """End as if by an uncaught exception. As on a first crash, no dialog comes up."""
        log_crash(self.android, self.package, exception)
        self.android.windows.stop(self.package)

    def open_link(self, uri: str) -> None:
        """Switch to the app that handles `uri`."""
        if viewer := self.android.viewer_of(uri):
            viewer.view(uri)
            return
        for app in self.android.apps.listed.values():
            if screen := app.screen_for(uri):
                self.android.windows.show(screen)
                return

    @property
    def label(self) -> str:
        return self.tr(*self.names)

    def tr(self, english: str, chinese: str) -> str:
        return chinese if self.android.chinese else english

    def query(self, sql: str, *values: object) -> list[Record]:
        return [Record(row) for row in self.android.storage.query(self.database, sql, values)]

    def find(self, table: str, row_id: int) -> Record | None:
        return next(iter(self.query(f"SELECT * FROM {table} WHERE _id = ?", row_id)), None)

    def insert(self, table: str, **row: object) -> int:
        marks = ", ".join("?" * len(row))
        self.query(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", *row.values())
        return self.query("SELECT last_insert_rowid() AS _id")[0].id

    def insert_many(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> None:
        """Inserts seed rows. `columns` is as in SQL: "name, price", with commas."""
        marks = ", ".join("?" * len(columns.split(",")))
        db = self.android.storage.database(self.database)
        db.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", rows)

    def update(self, table: str, row_id: int, **changes: object) -> None:
        columns = ", ".join(f"{column} = ?" for column in changes)
        self.query(f"UPDATE {table} SET {columns} WHERE _id = ?", *changes.values(), row_id)

    def delete(self, table: str, row_id: int) -> None:
        self.query(f"DELETE FROM {table} WHERE _id = ?", row_id)


AppT = TypeVar("AppT", bound=App)


class Screen(ABC, Generic[AppT]):
    """One page or dialog of an app. It is built anew for every frame and touch."""

    activity: ClassVar[str] = ".MainActivity"
    backdrop: ClassVar[str] = "surface"  # also behind the status and navigation bars
    light_bars: ClassVar[bool] = False  # white status icons, for a dark backdrop
    floating: ClassVar[bool] = False  # a window of its own over the dimmed screen below
    secure: ClassVar[bool] = False  # FLAG_SECURE: no screenshots

    def __init__(self, app: AppT) -> None:
        self.app = app
        self.tr = app.tr
        self.view = ViewState()

    @abstractmethod
    def build(self) -> Widget: ...

    def push(self, screen: "Screen[Any]") -> None:
        self.app.android.windows.push(screen)

    def close(self) -> None:
        self.app.android.windows.close(self)

    def on_back(self) -> None:
        self.close()

    def on_key(self, key: str) -> bool:
        """Whether it took the key, which is named as in Android."""
        return False

    def on_destroy(self) -> None:
        """Its app was stopped."""

    def catch_up(self, *, picture: bool) -> None:
        """Called before a screenshot or a dump, for contents that change by themselves."""

    def focus(self, entry: Entry | None) -> None:
        """Give a field the cursor and raise the keyboard; None lowers it."""
        self.view.focus = entry
        self.app.android.windows.keyboard_up = entry is not None

    def setter(self, name: str, value: object) -> Handler:
        """A handler that sets one of this screen's attributes."""
        return lambda: setattr(self, name, value)

    def page(
        self,
        title: str | Widget,
        *body: Widget | None,
        actions: Sequence[Widget | None] = (),
        back: bool = True,
    ) -> Widget:
        """An app bar above `body`."""
        up = icon_button("arrow_left", self.tr("Navigate up", "转到上一层级"), self.on_back)
        if isinstance(title, str):
            title = Text(title, id="toolbar_title", font=21, grow=1, pad=(4 if back else 12, 0))
        bar = Row([up if back else None, title, *actions], id="toolbar", height=60, pad=(4, 0))
        return Column([bar, *body])


class Searchable(Screen[AppT]):
    """A list with a search box, which the first Back empties."""

    def __init__(self, app: AppT) -> None:
        super().__init__(app)
        self.search = Entry()

    def on_back(self) -> None:
        if self.search.text:
            self.search.text = ""
        else:
            self.close()


class Navigation(Protocol):
    """What apps and screens may ask of the phone's windows."""

    tasks: dict[str, list[Screen[Any]]]  # each package's back stack; the last is in front
    keyboard_up: bool

    def launch(self, app: App) -> None: ...
    def stop(self, package: str) -> None: ...
    def push(self, screen: Screen[Any]) -> None: ...
    def show(self, screen: Screen[Any]) -> None: ...
    def close(self, screen: Screen[Any]) -> None: ...
    def share(self, app: App, text: str) -> None: ...
    def go_home(self) -> None: ...
    def go_back(self) -> None: ...
    def show_recents(self) -> None: ...
    @property
    def stack(self) -> list[Screen[Any]]: ...
    @property
    def activity(self) -> Screen[Any]: ...
    @property
    def front(self) -> Screen[Any]: ...


class Apps(MutableMapping[str, App]):
    """A phone's apps by package. Taking one out loads its code, so look at all through `listed`."""

    listed: dict[str, App]  # one that is not loaded has only what `App` declares

    @abstractmethod
    def of_kind(self, kind: Callable[..., AppT]) -> list[AppT]:
        """The apps of a class that only one app's modules define, such as the address book."""


class Host(State):
    """The phone as an app sees it: its state, the other apps, notifications and windows."""

    apps: Apps
    launcher: App
    windows: Navigation

    def __init__(self, profile: Profile, serial: str, locale: str) -> None:
        super().__init__(profile, serial, locale)
        self.posted: list[Notification] = []
        self.snoozed: set[str] = set()  # tags of posted notifications
        self.dismissed: set[tuple[str, ...]] = set()

    def viewer_of(self, uri: str) -> App | None:
        return next((app for app in self.apps.listed.values() if app.opens(uri)), None)

    def notifications(self) -> list[Notification]:
        from_apps = [each for app in self.apps.listed.values() for each in app.notifications()]
        posted = [each for each in self.posted[::-1] if each.tag not in self.snoozed]
        return [each for each in posted + from_apps if each.key not in self.dismissed]
