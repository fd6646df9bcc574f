"""The sole use of one phone."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from ..errors import PhoneError
from ..specs.profiles import ResetStrategy
from .phone import Phone
from .reset import reset


@dataclass
class Lease:
    """`Lease(phone)` is all that an override of `phone_lease` needs."""

    phone: Phone
    strategy: ResetStrategy = "soft"
    allow_wipe: bool = False
    unlock: Callable[[], object] | None = None
    lost: bool = False  # set when the link is known to be down, so that no more time goes on it
    reset_failed: bool = False

    def reset(self, apps: Sequence[str] = (), language: str = "en") -> Phone:
        self.reset_failed = True
        reset(self.phone, apps, language, self.phone.config.reset or self.strategy, self.allow_wipe)
        self.reset_failed = False
        return self.phone

    def release(self) -> None:
        """What cannot be put back now stays on the undo list, for whoever leases the phone next."""
        try:
            if not self.lost:
                with suppress(PhoneError):
                    self.phone.journal.undo()
        finally:
            if self.unlock:
                self.unlock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()
