"""The apps of `virtual:pixel`: an emulator with Google's apps, as AndroidWorld prepares it."""

from collections.abc import Iterable

from ..app import App
from ..app_list import AppKind
from .camera import Camera
from .clipper import Clipper
from .contacts import GoogleContacts
from .renamed import GoogleClock, GoogleDialer, GoogleFiles, SimpleSms

_OWN: tuple[type[App], ...] = (GoogleContacts, GoogleClock, GoogleDialer, GoogleFiles, SimpleSms)
_IN_PLACE_OF = {
    base.package: kind for kind in _OWN for base in kind.__bases__ if issubclass(base, App)
}


def pixel_apps(usual: Iterable[AppKind]) -> list[AppKind]:
    return [*(_IN_PLACE_OF.get(kind.package, kind) for kind in usual), Camera, Clipper]
