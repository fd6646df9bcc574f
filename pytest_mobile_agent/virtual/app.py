"""What an app of the virtual phone is made of: a database, and screens built from it."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from .providers import Provider
from .ui import Column, Entry, Handler, Row, Text, Widget, icon_button
from .ui.widget import ViewState

if TYPE_CHECKING:
    from .android import Android


@dataclass
class Notification:
    package: str
    title: str
    text: str
    tag: str = ""
    id: int = 1
    opens: "Callable[[], Screen[Any]] | None" = None  # shown above the app's first screen on a tap

    @property
    def key(self) -> tuple[str, ...]:
        return self.package, self.tag, self.title, self.text


class App(ABC):
    """Lasting state belongs in the database or the settings, where checks can read it over ADB."""

    package: ClassVar[str]
    names: ClassVar[tuple[str, str]]  # English, Chinese
    icon: ClassVar[str]
    colour: ClassVar[str]
    system: ClassVar[bool] = False
    database: ClassVar[str] = ""  # path on the phone; `pm clear` of the package in it empties it
    schema: ClassVar[str] = ""
    providers: ClassVar[Sequence[Provider]] = ()

    def __init__(self, android: "Android") -> None:
        self.android = android

    @abstractmethod
    def first_screen(self) -> "Screen[Any]": ...

    def seed(self) -> None:  # noqa: B027
        """Fill the new database, in the phone's language."""

    def notifications(self) -> list[Notification]:
        """What the app's state calls for now, such as one for each unread message."""
        return []

    @property
    def label(self) -> str:
        return self.tr(*self.names)

    def tr(self, english: str, chinese: str) -> str:
        return chinese if self.android.chinese else english

    def query(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return self.android.storage.database(self.database).execute(sql, values).fetchall()

    def insert(self, table: str, **row: object) -> int:
        marks = ", ".join("?" * len(row))
        self.query(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", *row.values())
        return int(self.query("SELECT last_insert_rowid()")[0][0])


AppT = TypeVar("AppT", bound=App)


class Screen(ABC, Generic[AppT]):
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
