"""Hands out phones: one that suits the task, that nobody else holds, and that is not sick."""

import re
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from ..errors import LinkError, NothingLeftToTry, PhoneError, PhoneUnusable, Unmet
from ..record.files import write_bytes
from ..specs.profiles import ResetStrategy
from .lease import Lease
from .locks import file_name, journal_path, try_lock
from .phone import Phone

_POLL_SECONDS = 0.1


class SickList:
    """Phones, and apps on phones, that this run has given up on. All its workers share it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, phone: Phone, app: str) -> Path:
        name = file_name(f"{phone.serial} {phone.link.server} {app}")
        return self._folder / f"{'app' if app else 'phone'}-{name}.txt"

    @property
    def any_app(self) -> bool:
        return any(self._folder.glob("app-*.txt"))

    def add(self, phone: Phone, reason: str, app: str = "") -> None:
        named = reason if phone.serial in reason else f"{phone.serial}: {reason}"
        if not self.reason(phone, app):  # the first fault is the cause, and the rest its echoes
            write_bytes(self._path(phone, app), named.encode(errors="replace"))

    def add_from(self, machine: str, reason: str) -> None:
        """Of a phone on another machine, which is only to be reported here."""
        text = f"{reason} (on {machine})"
        write_bytes(self._folder / f"far-{file_name(text)}.txt", text.encode(errors="replace"))

    def reason(self, phone: Phone, app: str = "") -> str | None:
        path = self._path(phone, app)
        return path.read_text("utf-8") if path.exists() else None

    def reasons(self) -> list[str]:
        return sorted(path.read_text("utf-8") for path in self._folder.glob("[!.]*.txt"))


class Pool:
    def __init__(
        self,
        phones: Sequence[Phone],
        sick: SickList,
        *,
        private: Sequence[Phone] = (),
        strategy: ResetStrategy = "soft",
        allow_wipe: bool = False,
        say: Callable[[str], object] = print,
    ) -> None:
        """`private` phones are this process's own, and need no lock."""
        self.phones, self.sick, self._private = [*phones, *private], sick, private
        self._strategy, self._allow_wipe, self._say = strategy, allow_wipe, say

    def lease(
        self, lacks: Callable[[Phone], str | None] = lambda _: None, apps: Sequence[str] = ()
    ) -> Lease:
        """Waits while every suitable phone is busy. `lacks` says why a phone will not do."""
        self.phones.append(self.phones.pop(0))  # a serial run wears the phones evenly
        verdicts: dict[Phone, str | None] = {}
        said = False
        while True:
            trouble, suitable = [], False
            for phone in self.phones:
                if problem := self._trouble(phone, apps, lacks, verdicts):
                    trouble.append(problem)
                elif verdicts[phone] is None:
                    if lease := self._try(phone):
                        return lease
                    if problem := self.sick.reason(phone):
                        trouble.append(problem)
                    else:
                        suitable = True
            if not suitable:
                raise self._none_will_do(trouble, verdicts)
            if not said:
                self._say(f"waiting for a free phone (there are {len(self.phones)})")
                said = True
            time.sleep(_POLL_SECONDS)

    def restore_idle(self) -> None:
        """Puts back what a killed worker left on phones that nobody has leased since."""
        for phone in self.phones:
            with suppress(PhoneError):
                if not self.sick.reason(phone) and (lease := self._try(phone)):
                    lease.release()

    def _trouble(
        self,
        phone: Phone,
        apps: Sequence[str],
        lacks: Callable[[Phone], str | None],
        verdicts: dict[Phone, str | None],
    ) -> str | None:
        if reason := self.sick.reason(phone):
            return reason
        try:
            if phone not in verdicts:
                _identity(phone)  # the first contact, if this is a phone that never answers
                verdicts[phone] = lacks(phone)
            packages = filter(None, map(phone.apps.package, apps if self.sick.any_app else ()))
            return next(filter(None, (self.sick.reason(phone, app) for app in packages)), None)
        except PhoneError as error:
            self.sick.add(phone, str(error))
            return self.sick.reason(phone)

    def _none_will_do(self, trouble: list[str], verdicts: dict[Phone, str | None]) -> Exception:
        if all(self.sick.reason(phone) for phone in self.phones):
            return NothingLeftToTry("No usable phone is left.\n" + "\n".join(trouble))
        if trouble:  # one of these might have suited, so this is no mere skip
            return PhoneError("No phone that is left can run this task.\n" + "\n".join(trouble))
        return Unmet("; ".join(dict.fromkeys(filter(None, verdicts.values()))))

    def _try(self, phone: Phone) -> Lease | None:
        if phone in self._private:
            return Lease(phone, self._strategy, self._allow_wipe)
        name = _identity(phone)
        if not (lock := try_lock(name)):
            return None
        with ExitStack() as unless_leased:
            unless_leased.callback(lock.release)
            if self.sick.reason(phone):  # set aside by its last holder, just now
                return None
            try:
                if not phone.system.factory_reset_command:
                    phone.journal.keep_in(journal_path(name))
                phone.journal.undo()  # here, since a user's own `phone` fixture may never reset
            except (LinkError, PhoneUnusable) as error:
                self.sick.add(phone, str(error))
                return None
            return Lease(phone, self._strategy, self._allow_wipe, unless_leased.pop_all().close)


def _identity(phone: Phone) -> str:
    """The same for a phone however it is reached: by USB, over Wi-Fi, or through another server."""
    properties, server, serial = phone.system.properties, phone.link.server, phone.serial
    hardware = properties.get("ro.serialno", "")
    if not phone.system.is_emulator and hardware not in ("", "unknown", "0123456789ABCDEF"):
        return hardware
    if local := re.fullmatch(r"(?:127\.0\.0\.1|localhost):(\d+)", serial):
        serial = f"emulator-{int(local[1]) - 1}"  # an emulator's other name, after `adb connect`
    host = "127.0.0.1" if server.host in ("localhost", "::1") else server.host
    # The next emulator on the same port may be another AVD, which must not get this undo list.
    avd = properties.get("ro.boot.qemu.avd_name") or properties.get("ro.kernel.qemu.avd_name", "")
    return f"{host} {serial} {avd}"
