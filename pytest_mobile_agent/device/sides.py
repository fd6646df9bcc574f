"""The sides of a phone, and their combinations."""

import threading
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from typing import Protocol

from PIL import Image

from ..actions import Action
from ..specs.profiles import PhoneSettings
from ..vision.frame import Frame
from .data import (
    Command,
    Element,
    Notification,
    ScreenCapture,
    ShellResult,
)
from .services import (
    AppService,
    BrowserService,
    ClockService,
    ContentService,
    ControlService,
    DisplayService,
    FileService,
    InputWatch,
    InstallService,
    InterruptionService,
    LocationService,
    LogService,
    NetworkService,
    RecorderService,
    SettingsService,
    SnapshotService,
    SystemService,
    TreeService,
    UndoList,
)


class Configured(Protocol):
    """A phone's name, and its settings from the profile file."""

    serial: str
    config: PhoneSettings

    def __hash__(self) -> int: ...


class Screen(Configured, Protocol):
    """A phone that can be looked at."""

    def screenshot(self) -> Image.Image: ...
    def peek(self) -> Frame: ...
    def settle(self) -> ScreenCapture: ...
    def glance(self, *, watch: bool = ...) -> ScreenCapture: ...
    def ui_tree(self, mask: Callable[[str], str] | None = ...) -> list[Element]: ...
    @property
    def screen_size(self) -> tuple[int, int]: ...
    @property
    def input_size(self) -> tuple[int, int]: ...


class Input(Protocol):
    """A phone that can be touched and typed on."""

    def perform(self, action: Action) -> None: ...
    def keep_awake(self) -> None: ...
    @property
    def interruptions(self) -> InterruptionService: ...
    @property
    def control(self) -> ControlService: ...
    @property
    def display(self) -> DisplayService: ...


class Shell(Configured, Protocol):
    """A phone that runs commands."""

    def shell(self, command: Command, *, root: bool = ...) -> ShellResult: ...
    @property
    def system(self) -> SystemService: ...


class Apps(Protocol):
    """A phone's apps, and what they show outside their windows."""

    def foreground(self) -> str | None: ...
    def notifications(self) -> list[Notification]: ...
    @property
    def apps(self) -> AppService: ...


class Storage(Protocol):
    """A phone's files, content providers and settings."""

    def setting(self, key: str) -> str | None: ...
    @property
    def files(self) -> FileService: ...
    @property
    def content(self) -> ContentService: ...
    @property
    def settings(self) -> SettingsService: ...


class Capabilities(Protocol):
    """What a phone can do. Decide by these, never by its kind."""

    def why_it_cannot_type(self, text: str | None = ...) -> str | None: ...
    def why_it_cannot_pinch(self) -> str | None: ...
    @property
    def can_factory_reset(self) -> bool: ...
    @property
    def is_disposable(self) -> bool: ...
    @property
    def has_console(self) -> bool: ...
    @property
    def needs_its_network(self) -> bool: ...


# Python has no intersection type, so the combinations in use have names.


class AppScreen(Screen, Apps, Protocol):
    """A screen, and which app it shows."""


class ShellScreen(Screen, Shell, Protocol):
    """A screen, and what Android says about it."""


class TouchScreen(Screen, Input, Protocol):
    """What a person has of a phone."""


class DeviceState(Screen, Shell, Apps, Storage, Capabilities, Protocol):
    """All that a check may ask, which leaves out input."""

    @property
    def log(self) -> LogService: ...
    @property
    def installer(self) -> InstallService: ...
    @property
    def location(self) -> LocationService: ...
    @property
    def network(self) -> NetworkService: ...
    @property
    def browser(self) -> BrowserService: ...


class Device(DeviceState, Input, Protocol):
    """A whole phone, for the code that runs an episode on it."""

    notes: list[str]

    def console(self, command: str, *, undo: str | None = ...) -> str: ...
    def answers(self) -> bool: ...
    def ban(self, threads: Collection[threading.Thread]) -> None: ...
    def sparing_accessibility(self) -> AbstractContextManager[None]: ...
    def noting_trees(self) -> AbstractContextManager[list[list[Element]]]: ...
    def watch_unrecorded(self) -> InputWatch: ...
    def in_use(self) -> AbstractContextManager[None]: ...
    @property
    def trees(self) -> TreeService: ...
    @property
    def clock(self) -> ClockService: ...
    @property
    def recorder(self) -> RecorderService: ...
    @property
    def journal(self) -> UndoList: ...
    @property
    def snapshots(self) -> SnapshotService: ...
    @property
    def kind(self) -> str: ...
    @property
    def last_known_kind(self) -> str: ...
