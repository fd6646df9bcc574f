"""An Android phone in pure Python, reached only through the ADB wire protocol."""

from functools import partial
from typing import Self

from .adb.listener import HOST, Listener
from .adb.server import serve_client
from .machine import Machine
from .profiles import profile_named


class VirtualPhone:
    """Listens on a loopback port as an adb server that has this one phone."""

    host = HOST

    def __init__(self, profile: str = "", *, port: int = 0, locale: str = "en") -> None:
        self.profile = profile_named(profile)
        self.serial = f"virtual-{profile or 'phone'}"
        self.machine = Machine(self.profile, self.serial, locale)
        self._listener = Listener(port, partial(serve_client, self.machine))
        self.port = self._listener.port

    def reset(self, locale: str = "en") -> None:
        """Back to the factory state, with the language and data of `locale`."""
        self.machine.reset(locale)

    def close(self) -> None:
        self._listener.close()
        self.machine.power_off()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
