"""A virtual phone's system, put together. Resetting the phone is building a new one."""

import itertools
import threading
from dataclasses import replace
from functools import lru_cache, partial

from ..errors import ConfigError
from . import sample_files
from .app import App, Host
from .app_list import IMPORTING, AppKind, AppList, UnloadedApp, class_of
from .apps import listed_apps
from .browser.app import Chrome
from .browser.engine import Engine
from .browser.program import why_there_is_no_browser
from .databases import SharedBytes
from .installed import InstalledApp
from .profiles import Profile
from .system.google_calendar import GoogleCalendar
from .system.launcher import Launcher
from .windows import Windows

_SEEDING = threading.RLock()


class Android(Host):
    """The state, the installed apps and their windows."""

    launcher: Launcher
    windows: Windows

    def __init__(
        self, profile: Profile, serial: str, locale: str = "en", engine: Engine | None = None
    ) -> None:
        super().__init__(profile, serial, locale)
        kinds = list(listed_apps())
        if profile.pixel:
            with IMPORTING:
                from .pixel import pixel_apps

            kinds = pixel_apps(kinds)
        self.apps = AppList(self, kinds)
        if profile.emulator:
            self.apps[GoogleCalendar.package] = GoogleCalendar(self)
        if missing := why_there_is_no_browser():
            if profile.page_only:
                raise ConfigError("This phone shows only a web page, but {}. {}".format(*missing))
        elif engine:
            self.apps.setdefault(Chrome.package, Chrome(self, engine))
        self.installed_apks: dict[str, InstalledApp] = {}  # in `apps` too, if they have an icon
        self.data_kept: set[str] = set()  # packages that were uninstalled with -k
        self.install_sessions: dict[str, tuple[list[str], dict[str, bytes]]] = {}  # flags, files
        self.session_numbers = itertools.count(1_073_741_001)
        self.launcher = Launcher(self)
        self.windows = Windows(self, self.launcher)
        self._seed(locale)
        if profile.page_only:
            self.show_only_the_page(profile.page_only)

    def _seed(self, locale: str) -> None:
        """Seeds the apps that cannot wait. All other data is made on first use."""
        sample_files.promise(self.storage, self.chinese)
        apps = list(self.apps.listed.values())
        early = {app.database for app in apps if _seeds_at_start(app)}
        for path in {app.database for app in apps} - early:
            owners = tuple(_kind_of(app) for app in apps if app.database == path)
            self.storage.promise(path, partial(_seeded, owners, self.profile, locale))
        self.storage.may_have_lost_a_database = True
        waiting = [
            self.apps[app.package]
            for app in apps
            if not (app.database and self.storage.holds_database(app.database))
        ]
        self.recreate_databases()
        for app in waiting:
            app.seed()

    def show_only_the_page(self, size: tuple[int, int] | None) -> None:
        """Makes the screen a blank page of that size, or with None a phone's again."""
        self.windows.pinned = None
        self.windows.stop(Chrome.package)
        self.page_only = size
        if size:
            self.windows.pinned = self.apps[Chrome.package]
            self.windows.go_home()

    def app_for(self, package: str) -> App | None:
        """The app that launching `package` opens: its own, or else the one that stands in."""
        app = self.listed_for(package)
        return app and self.apps[app.package]

    def listed_for(self, package: str) -> App | None:
        """The same, without loading it."""
        apps = self.apps.listed
        stand_ins = (app for app in apps.values() if package in app.stands_in_for)
        return apps.get(package) or next(stand_ins, None)

    def recreate_databases(self) -> None:
        """Gives an app whose database is gone or corrupt an empty one, as Android does."""
        if not self.storage.may_have_lost_a_database:
            return
        for package, app in self.apps.listed.items():
            if app.database and not self.storage.holds_database(app.database):
                if self.storage.exists(app.database):
                    self.storage.remove(app.database)
                self.storage.database(app.database).executescript(self.apps[package].schema)
        self.storage.may_have_lost_a_database = False


def _kind_of(app: App) -> AppKind:
    return app.manifest if isinstance(app, UnloadedApp) else type(app)


def _seeds_at_start(app: App) -> bool:
    is_ours = type(app).__module__.startswith(f"{__package__}.")
    return not app.database or (not is_ours if app.seeds_at_start is None else app.seeds_at_start)


def _seeded(owners: tuple[AppKind, ...], profile: Profile, locale: str) -> SharedBytes:
    """The factory contents of the database that these apps keep, made once in a process."""
    with _SEEDING:
        return _seed_on_a_new_phone(owners, replace(profile, page_only=None), locale)


@lru_cache(maxsize=256)
def _seed_on_a_new_phone(owners: tuple[AppKind, ...], profile: Profile, locale: str) -> SharedBytes:
    """On a new one, so that the data is the same whatever a task has done to clock or apps."""
    android = Android(replace(profile, ticking_clock=False), "factory", locale)
    apps, storage = [class_of(kind)(android) for kind in owners], android.storage
    android.apps.update((app.package, app) for app in apps)
    path = storage.resolve(apps[0].database)

    def the_rest() -> tuple[object, ...]:
        return (
            repr(android.settings),
            repr(android.accounts),
            len(android.posted),
            *(repr(vars(app)) for app in apps),
        )

    storage.remove(path)
    storage.database(path).executescript(apps[0].schema)
    files, rest = storage.image(), the_rest()
    for app in apps:
        app.seed()
    if storage.image().differences(files) - {path} or the_rest() != rest:
        raise ConfigError(
            f"{type(apps[0]).__name__}.seed changes more than its database. "
            "Give the app `seeds_at_start = True`."
        )
    contents = storage.read(path)
    assert isinstance(contents, SharedBytes)
    return contents
