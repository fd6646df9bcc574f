"""The apps of the virtual phone: those in this package, and those that entry points add."""

import inspect
from collections.abc import Iterator
from functools import cache
from importlib.metadata import entry_points

from ...errors import ConfigError
from ..app import App
from ..app_list import IMPORTING, AppKind, class_of
from .manifests import MANIFESTS

ENTRY_POINTS = "pytest_mobile_agent.apps"


@cache
def listed_apps() -> tuple[AppKind, ...]:
    """In the launcher's order. Ours are manifests, so that none of them is imported."""
    apps: dict[str, AppKind] = {each.package: each for each in MANIFESTS}
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: each.name):
        try:
            with IMPORTING:
                kind = entry.load()
        except Exception as error:
            raise ConfigError(f"The app {entry.value} cannot be loaded: {error!r}") from None
        if not _is_app(kind):
            raise ConfigError(f"{entry.value} is not an App with a package and a first screen.")
        if class_of(apps.setdefault(kind.package, kind)) is not kind:
            raise ConfigError(f"{entry.value} uses the package {kind.package}, which is taken.")
    return tuple(apps.values())


def installed_apps() -> tuple[type[App], ...]:
    """The class of every app, which imports them all."""
    return tuple(map(class_of, listed_apps()))


def _is_app(thing: object) -> bool:
    is_class = isinstance(thing, type) and issubclass(thing, App)
    return is_class and hasattr(thing, "package") and not inspect.isabstract(thing)


class _Apps:
    """Found when a phone starts, not at import: an added app's module imports this package."""

    def __iter__(self) -> Iterator[type[App]]:
        return iter(installed_apps())


APPS = _Apps()
