"""The body of a dataset's item. It leases no phone, and asks no judge."""

import platform
from collections.abc import Callable, Iterator
from functools import partial

from ..agents.base import Agent
from ..offline.examples import Example
from ..record.models import Prices
from ..runner.episode import blank_record
from ..runner.offline import Quiz, require
from .attempt import Attempt
from .items import key_of


def play_and_assert(attempt: Attempt, agent: Agent | None) -> None:
    """`agent` is None for predictions."""
    session, example = attempt.session, attempt.spec
    assert isinstance(example, Example)
    assert session.run is not None
    require(example, agent, session.conditions)
    episode = blank_record(example, key_of(attempt.item, example), session.conditions)
    episode.machine = platform.node() if session.is_far else ""
    agents: Callable[[], Agent] | None = None
    if agent is not None:
        agents = partial(next, _one_for_each_screen(attempt, agent))
        episode.agent_class = f"{type(agent).__module__}.{type(agent).__qualname__}"
        episode.scripted = getattr(agent, "scripted", False) is True
        profile = session.profiles.agents.get(episode.agent)
        if profile and profile.token_prices:
            episode.prices = Prices(**profile.token_prices.model_dump())
    attempt.folders.append(session.run.begin(episode.key))
    Quiz(example, episode, attempt.folders[-1], session.conditions, agents).run()
    attempt.assert_passed(episode)


def _one_for_each_screen(attempt: Attempt, agent: Agent) -> Iterator[Agent]:
    """One that a user's fixture made cannot be made again."""
    choice = attempt.choice_behind(agent)
    while True:
        yield agent
        agent = attempt.build(choice) if choice else agent
