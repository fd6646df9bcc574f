"""A phone's apps, of which the code is imported only when one is first used."""

import pkgutil
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast

from .app import App, Apps, AppT, Host, Intent, Notification, Screen

# Apps import parts of each other, so two phones' threads that import them at once can deadlock.
IMPORTING = threading.RLock()


@dataclass(frozen=True)
class Manifest:
    """What the system knows of an app without its code. The fields are as in `App`."""

    code: str  # MODULE:CLASS
    package: str
    names: tuple[str, str]
    icon: str
    colour: str
    database: str
    system: bool = False
    home_order: int = 0
    stands_in_for: tuple[str, ...] = ()
    main_activity: str = ".MainActivity"
    authorities: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()  # those of `QUESTIONS` that it defines
    quiet_until: datetime | None = None  # till when its factory data makes no notification


AppKind = type[App] | Manifest


def class_of(kind: AppKind) -> type[App]:
    if not isinstance(kind, Manifest):
        return kind
    with IMPORTING:
        found: type[App] = pkgutil.resolve_name(kind.code)
    return found


# The methods of `App` that are called on every app, to find one that has an answer.
QUESTIONS = ("notifications", "screen_for", "screen_for_intent", "receive_share")


class UnloadedApp(App):
    """Holds an app's place in the list, and loads the app for what the manifest does not say."""

    def __init__(self, android: Host, manifest: Manifest) -> None:
        super().__init__(android)
        self.manifest = manifest
        vars(self).update((name, getattr(manifest, name)) for name in _AS_IN_THE_MANIFEST)

    @property
    def _app(self) -> App:
        return self.android.apps[self.package]

    @property
    def main_activity(self) -> str:
        return self.manifest.main_activity

    @property
    def authorities(self) -> tuple[str, ...]:
        return self.manifest.authorities

    def first_screen(self) -> Screen[Any]:
        return self._app.first_screen()

    def notifications(self) -> list[Notification]:
        if "notifications" not in self.manifest.answers:
            return []
        until = self.manifest.quiet_until
        is_early = until is None or self.android.now < until
        if is_early and self.android.storage.is_untouched(self.database):
            return []
        return self._app.notifications()

    def screen_for(self, uri: str) -> Screen[Any] | None:
        return self._app.screen_for(uri) if "screen_for" in self.manifest.answers else None

    def screen_for_intent(self, intent: Intent) -> Screen[Any] | None:
        answers = "screen_for_intent" in self.manifest.answers
        return self._app.screen_for_intent(intent) if answers else None

    def receive_share(self, text: str) -> Screen[Any] | None:
        return self._app.receive_share(text) if "receive_share" in self.manifest.answers else None


_AS_IN_THE_MANIFEST = (
    *("package", "names", "icon", "colour", "database"),
    *("system", "home_order", "stands_in_for"),
)


class AppList(Apps):
    """The apps of one phone."""

    def __init__(self, android: Host, kinds: list[AppKind]) -> None:
        self.listed = {
            kind.package: UnloadedApp(android, kind)
            if isinstance(kind, Manifest)
            else kind(android)
            for kind in kinds
        }

    def __getitem__(self, package: str) -> App:
        app = self.listed[package]
        if isinstance(app, UnloadedApp):
            app = self.listed[package] = class_of(app.manifest)(app.android)
        return app

    def __setitem__(self, package: str, app: App) -> None:
        self.listed[package] = app

    def __delitem__(self, package: str) -> None:
        del self.listed[package]

    def __contains__(self, package: object) -> bool:
        return package in self.listed

    def __iter__(self) -> Iterator[str]:
        return iter(self.listed)

    def __len__(self) -> int:
        return len(self.listed)

    def of_kind(self, kind: Callable[..., AppT]) -> list[AppT]:
        assert isinstance(kind, type)  # as `type[AppT]`, mypy would take no abstract class
        apps = (self[each] for each, app in self.listed.items() if _may_be_a(kind, app))
        return [cast(AppT, app) for app in apps if isinstance(app, kind)]


def _may_be_a(kind: type[App], app: App) -> bool:
    if not isinstance(app, UnloadedApp):
        return True
    return f"{kind.__module__}.".startswith(f"{app.manifest.code.partition(':')[0]}.")
