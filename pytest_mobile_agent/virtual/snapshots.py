"""The virtual phone's snapshots. ADB carries only their names, so no client can send one."""

import pickle
import time
from collections import deque
from itertools import islice
from weakref import WeakValueDictionary

from PIL import Image

from ..frozen import Frozen
from .android import Android
from .app import AppFault
from .app_list import Manifest
from .assistant.app import assistant_of
from .browser.app import Chrome
from .browser.engine import Engine
from .processes import Processes
from .state import LogEntry
from .storage import Storage

_MOST_KEPT = 1000
_REQUESTS_KEPT = 20


class PhoneImage:
    """All that a virtual phone held at one time, but for the programs that ADB had started."""

    def __init__(self, android: Android, engine: Engine) -> None:
        chrome = android.apps.get(Chrome.package)
        if chrome and (chrome.on_home_screen or chrome.package in android.windows.tasks):
            raise AppFault("Chrome has run, and a live web page cannot be put in a snapshot")
        self._profile, self._taken_at = android.profile, time.monotonic()
        self._storage = android.storage.image()
        outside = {
            "storage": android.storage,
            "processes": android.processes,
            "requests": android.log.requests,
            "profile": android.profile,
            "engine": engine,
        }
        try:
            self._rest = Frozen(android, outside, (LogEntry, Image.Image, Manifest))
        except (TypeError, pickle.PicklingError) as error:
            raise AppFault(f"an app or a screen holds what cannot be copied: {error}") from None

    def replacing(self, present: Android, engine: Engine) -> Android:
        """A copy of the system, for the phone that runs `present`."""
        if present.profile != self._profile:
            raise AppFault("the snapshot is of a virtual phone with another profile")
        android: Android = self._rest.thaw(
            {
                "storage": Storage(self._storage),
                "processes": Processes(),
                "requests": deque(maxlen=present.log.requests.maxlen),
                "profile": present.profile,
                "engine": engine,
            }
        )
        android.serial = present.serial
        # The latest requests stay, so that the one for this is on record.
        for each in reversed(list(islice(reversed(present.log.requests), _REQUESTS_KEPT))):
            android.log.add(android.now, each.level, each.tag, each.message)
        paused = time.monotonic() - self._taken_at
        android.skip_host_time(paused)
        android.windows.skip_host_time(paused)
        if assistant := assistant_of(android):
            assistant.skip_host_time(paused)
        return android


# By names that cannot be guessed, for all the phones of this process.
_kept: dict[str, PhoneImage] = {}  # until they are deleted
_held: WeakValueDictionary[str, PhoneImage] = WeakValueDictionary()  # while a caller has them


def keep(name: str, image: PhoneImage) -> None:
    if len(_kept) >= _MOST_KEPT:
        raise AppFault(f"it keeps {_MOST_KEPT} snapshots already")
    _kept[name] = image


def find(name: str) -> PhoneImage:
    if not (image := _kept.get(name) or _held.get(name)):
        raise AppFault("it does not have this snapshot: that is another phone's, or was deleted")
    return image


def delete(name: str) -> None:
    _kept.pop(name, None)


def hold(name: str, image: PhoneImage | None = None) -> PhoneImage | None:
    """Has the image last for as long as the caller holds it. None if it is in another process."""
    if image := image or _kept.pop(name, None):
        _held[name] = image
    return image
