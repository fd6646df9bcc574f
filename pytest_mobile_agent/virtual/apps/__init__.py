"""The apps of the virtual phone, in the launcher's order."""

from ..app import App
from .settings import Settings

APPS: tuple[type[App], ...] = (Settings,)
