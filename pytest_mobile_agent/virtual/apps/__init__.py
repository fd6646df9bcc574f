"""The apps of the virtual phone: those in this package, and those that entry points add."""

import importlib
import inspect
import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib.metadata import entry_points

from ...errors import ConfigError
from ..app import App

ENTRY_POINTS = "pytest_mobile_agent.apps"
_FIRST = ("contacts", "messages", "clock", "maps", "chat", "settings", "dialer")


@cache
def installed_apps() -> tuple[type[App], ...]:
    """In the launcher's order."""
    names = dict.fromkeys([*_FIRST, *sorted(m.name for m in pkgutil.iter_modules(__path__))])
    modules = (importlib.import_module(f"{__name__}.{name}") for name in names)
    own = (each for module in modules for each in vars(module).values() if _is_app(each))
    apps = {kind.package: kind for kind in own}
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: each.name):
        try:
            kind = entry.load()
        except Exception as error:
            raise ConfigError(f"The app {entry.value} cannot be loaded: {error!r}") from None
        if not _is_app(kind):
            raise ConfigError(f"{entry.value} is not an App with a package and a first screen.")
        if apps.setdefault(kind.package, kind) is not kind:
            raise ConfigError(f"{entry.value} uses the package {kind.package}, which is taken.")
    return tuple(apps.values())


def _is_app(thing: object) -> bool:
    is_class = isinstance(thing, type) and issubclass(thing, App)
    return is_class and hasattr(thing, "package") and not inspect.isabstract(thing)


class _Apps:
    """Found when a phone starts, not at import: an added app's module imports this package."""

    def __iter__(self) -> Iterator[type[App]]:
        return iter(installed_apps())


APPS = _Apps()
