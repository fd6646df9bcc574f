"""The phone as hardware: it outlives resets, and lets one caller in at a time."""

import random
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from .android import Android
from .display import Display
from .profiles import Profile


class Machine:
    def __init__(self, profile: Profile, serial: str, locale: str) -> None:
        self.profile = profile
        self.serial = serial
        self.hardware_id = f"VP{secrets.token_hex(5).upper()}"  # leases are locked by it
        self.chance = random.Random(0)  # for faults
        self.display = Display()
        self._lock = threading.RLock()
        self._android = Android(profile, self.hardware_id, locale)

    @property
    def adbd_is_root(self) -> bool:
        return self.profile.root == "adbd"

    @contextmanager
    def using(self) -> Iterator[Android]:
        with self._lock:
            self._android.recreate_databases()
            yield self._android

    def reset(self, locale: str) -> None:
        with self._lock:
            self._android.storage.close()
            self._android = Android(self.profile, self.hardware_id, locale)

    def power_off(self) -> None:
        with self._lock:
            self._android.storage.close()
