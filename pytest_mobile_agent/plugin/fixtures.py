"""The fixtures. A conftest may override any of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from ..agents.base import Agent
    from ..device.lease import Lease
    from ..device.phone import Phone
    from ..judge.base import Judge
    from ..record.models import Episode
    from ..specs.task import Task
    from .attempt import Attempt
    from .entrants import Entrant


@pytest.fixture
def _mobile_entrant(request: pytest.FixtureRequest) -> Entrant | None:
    return getattr(request, "param", None)


@pytest.fixture
def _mobile_attempt(request: pytest.FixtureRequest) -> Attempt:
    from .attempt import Attempt

    return Attempt(request)


@pytest.fixture
def mobile_task(_mobile_attempt: Attempt) -> Task:
    """The item's task, with its placeholders filled."""
    return _mobile_attempt.bound_task()


@pytest.fixture
def phone_lease(_mobile_attempt: Attempt) -> Iterator[Lease]:
    """The sole use of a phone that has what the task requires. It is not reset yet."""
    with _mobile_attempt.take_lease() as lease:
        yield lease


@pytest.fixture
def phone(_mobile_attempt: Attempt, phone_lease: Lease) -> Phone:
    """The leased phone: reset, awake and on its home screen."""
    return _mobile_attempt.reset(phone_lease)


@pytest.fixture
def mobile_agent(_mobile_attempt: Attempt, _mobile_entrant: Entrant | None) -> Agent:
    """A new instance of the agent that --agent names."""
    return _mobile_attempt.default_agent()


@pytest.fixture
def mobile_judge(_mobile_attempt: Attempt) -> Judge:
    """The judge that --judge names."""
    return _mobile_attempt.default_judge()


@pytest.fixture
def run_task(
    _mobile_attempt: Attempt, _mobile_entrant: Entrant | None, mobile_judge: Judge, phone: Phone
) -> Iterator[Callable[..., Episode]]:
    """`run_task(task, agent=None)` plays an episode and returns its record.

    `task` is a task's id, the path of a task file, or a dict. `agent` is a name as for --agent, a
    class or an instance; the default is `mobile_agent`. The phone stays as the agent left it until
    the next call or the end of the test.
    """
    from .run_task import TaskRunner

    runner = TaskRunner(_mobile_attempt, phone, mobile_judge)
    yield runner
    runner.clean_up()
