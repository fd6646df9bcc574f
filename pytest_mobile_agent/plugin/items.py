"""What a pytest item stands for."""

from typing import TYPE_CHECKING

import pytest

from ..record.models import Key
from ..specs.task import Task
from .entrants import Entrant

if TYPE_CHECKING:
    from .attempt import Attempt

ATTEMPT: "pytest.StashKey[Attempt]" = pytest.StashKey()
KEPT = pytest.StashKey[bool]()  # it is not played this time: its record speaks, and stays as it is
_STEPS_TO_RESET = 2


def entrant_of(item: pytest.Item) -> Entrant | None:
    callspec = getattr(item, "callspec", None)
    return callspec.params.get("_mobile_entrant") if callspec else None


def expected_steps(task: Task) -> float:
    """From the task alone, so that every machine comes to the same figure."""
    return _STEPS_TO_RESET + (len(task.script) if task.route else task.step_budget / 2)


def key_of(item: pytest.Item, task: Task) -> Key:
    if (entrant := entrant_of(item)) is None:
        return Key("", task.id)
    # What is left of the parameter id comes from the user's own parametrized fixtures.
    ids = f"-{item.callspec.id}-"  # type: ignore[attr-defined]
    variant = "-".join(ids.rsplit(f"-{entrant.label}-", 1)).strip("-")
    return Key(entrant.agent, task.id, entrant.trial, variant)
