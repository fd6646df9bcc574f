"""On the controller: what workers ask of it, and what the run knows about each item."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..device.pool import SickList
from ..errors import RecordError
from ..record.files import RecordLost
from ..record.folder import RunFolder
from ..record.models import Run
from ..record.transfer import Intake
from ..runner.guards.budgets import Purse


@dataclass
class Collected:
    """A run as one worker sees it."""

    run: Run
    lengths: dict[str, float]  # by task id
    acting_setups: set[str]
    collectors: set[str]  # node ids of the files, folders and classes that were collected


class Desk:
    def __init__(self, run: RunFolder, sick: SickList, purse: Purse | None) -> None:
        self.run, self.sick, self.purse = run, sick, purse
        self.risks: dict[str, str] = {}  # why an item is not to be played again, by node id
        self.reserved: dict[str, Counter] = {}  # who has each of the tasks' `exclusive` names
        self.turn = threading.RLock()  # each worker's requests arrive in a thread of their own
        self.open = True

    def close(self) -> None:
        """After Ctrl-C, workers on other machines play on. The summary must stay true."""
        with self.turn:
            self.open = False


class Counter:
    """One worker's place at the desk. In a serial run, this process is the worker."""

    _REQUESTS = ("select", "cannot_start", "risk", "reserve", "set_aside", "spend")

    def __init__(self, desk: Desk, name: str) -> None:
        self._desk, self.name, self._intake = desk, name, Intake(desk.run)
        self.collected: Collected | None = None
        self.trouble: str | None = None

    def answer(self, request: str, *arguments: Any) -> Any:
        with self._desk.turn:
            if not self._desk.open:
                raise RecordLost("The run has ended.")
            if request in Intake.REQUESTS:
                return getattr(self._intake, request)(*arguments)
            if request in self._REQUESTS:
                return getattr(self, request)(*arguments)
        raise RecordError(f"The controller does not know {request!r}. Install the same release.")

    def hang_up(self) -> None:
        with self._desk.turn:
            self._intake.close()
            self.reserve([])

    def select(
        self,
        run: dict[str, Any],
        lengths: dict[str, float],
        acting: list[str],
        collectors: list[str],
    ) -> None:
        self.collected = Collected(Run.model_validate(run), lengths, set(acting), set(collectors))

    def cannot_start(self, why: str) -> None:
        self.trouble = why

    def risk(self, node: str) -> str | None:
        return self._desk.risks.get(node)

    def reserve(self, names: list[str]) -> bool:
        """All or none, in place of what it had: so no two workers wait for each other."""
        others = {name: who for name, who in self._desk.reserved.items() if who is not self}
        free = others.keys().isdisjoint(names)
        self._desk.reserved = others | dict.fromkeys(names if free else (), self)
        return free

    def set_aside(self, reasons: list[str]) -> None:
        for reason in reasons:
            self._desk.sick.add_from(self.name, reason)

    def spend(self, cost: float) -> float:
        """Gives what the whole run has spent."""
        if (purse := self._desk.purse) is None:
            return 0
        if cost:
            purse.add(cost)
        return purse.spent


class FarPurse(Purse):
    """On another machine, where the run's ledger is out of reach."""

    def __init__(self, limit: float, ask: Callable[..., Any]) -> None:
        self.limit, self._ask = limit, ask

    def add(self, cost: float) -> None:
        self._ask("spend", cost)

    @property
    def spent(self) -> float:
        return float(self._ask("spend", 0))
