"""The agent and trial that an item stands for."""

from dataclasses import dataclass

import pytest

from .options import read_options

NO_AGENT = "no agent to test: pass --agent=NAME (try --agent=reference)"


@dataclass(frozen=True)
class Entrant:
    agent: str
    trial: int = 1

    @property
    def label(self) -> str:
        return self.agent if self.trial == 1 else f"{self.agent}-t{self.trial}"


_ENTRANTS = pytest.StashKey[list[Entrant]]()


def entrants(config: pytest.Config) -> list[Entrant]:
    if _ENTRANTS not in config.stash:
        options = read_options(config)
        trials = range(1, options["trials"] + 1)
        config.stash[_ENTRANTS] = [Entrant(a, trial) for a in options["agents"] for trial in trials]
    return config.stash[_ENTRANTS]
