"""`--mobile-rerun`: what failed in a stored run, and the options that it was played with."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from pydantic import BaseModel

from ..android.addresses import is_virtual
from ..errors import ConfigError
from ..metrics.results import StoredRun, runs_at
from ..record import differences
from ..record.folder import RunFolder
from ..record.models import Episode, Key, RerunNotes, Run
from ..tasks.datasets import PREDICTIONS
from .options import OPTIONS
from .recorded import find_start
from .repeats import recorded_risk, setup_acts
from .resume import setup_differences
from .selection import Item

_FLAGS = {each.name: each.flag for each in OPTIONS}
_CONDITIONS = (
    *("seed", "trials", "min_score", "reset", "atomic", "from_subtask", "popups"),
    *("popup_handler", "elements", "resolution", "protocol", "look"),
)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Failure(BaseModel):
    """A task's episode that failed, was an error, or was never reached."""

    key: Key
    node: str
    params: dict[str, str] | None = None  # None if it has no record
    instance: int | None = None  # the trial whose values and look it had, if not its own
    risk: str | None = None  # why it must not simply be repeated
    risk_if_setup_acts: str | None = None


class Rerun(BaseModel):
    """What there is to play again. It is plain data, since a worker may not have the folder."""

    path: str
    run: Run  # of several shards: the first, with the tasks of all
    failures: list[Failure]
    tests: dict[str, str | None]  # the ordinary tests that failed, each with its risk
    absent_shards: list[int]
    start: str | None = None  # RUN/EPISODE:STEP, where only that episode is played, from that step

    @classmethod
    def read(cls, path: Path) -> Self:
        """`path` is a run, or a folder of its shards."""
        runs = [StoredRun.read(RunFolder(each)) for each in runs_at(path)]
        run = runs[0].run.model_copy(deep=True)
        shards = [each.shard for each in runs]
        differ = any(
            setup_differences(run, e.run, "shard", "agent_url", "base_url") for e in runs[1:]
        )
        if len(runs) > 1 and (None in shards or len(set(shards)) < len(shards) or differ):
            raise ConfigError(f"{path} holds {len(runs)} separate runs. Name one of them.")
        for other in (each.run for each in runs[1:]):
            run.tasks |= other.tasks
            run.code |= other.code
            run.uncollected = sorted({*run.uncollected, *other.uncollected})
        if not any(each.run.selected or each.episodes or each.run.failed_tests for each in runs):
            raise ConfigError(f"{path} selected no task, so it does not say what to play again.")
        run.selected, run.skipped = [], []
        absent = set(range(1, shards[0][1] + 1)) - {s[0] for s in shards if s} if shards[0] else ()
        return cls(
            path=str(path),
            run=run,
            failures=[each for stored in runs for each in _failures(stored)],
            tests={node: risk for stored in runs for node, risk in _failed_tests(stored)},
            absent_shards=sorted(absent),
        )

    @classmethod
    def from_a_step(cls, written: str, base: Path) -> Self:
        """What `--mobile-from` asks for. The episode need not have failed."""
        folder, start = find_start(written, base)
        run, episode = folder.read(), start.episode
        nodes = (each.node for each in run.selected if each.key == episode.key)
        wanted = _failure(episode, next(nodes, episode.source.rpartition(":")[0]), None)
        run.selected, run.skipped, run.uncollected = [], [], []
        return cls(
            path=str(folder.path),
            run=run,
            failures=[wanted],
            tests={},
            absent_shards=[],
            start=f"{start.folder.path}:{start.step}",
        )

    @property
    def files(self) -> list[str]:
        """Where the failures were defined, from the rootdir."""
        nodes = (*(each.node for each in self.failures), *self.tests)
        return sorted({node.partition("::")[0] for node in nodes})

    def options(self, given: Mapping[str, Any], typed: Collection[str]) -> dict[str, Any]:
        """The options to play with. What is typed wins over the run's, and that over the ini file.

        A folder from elsewhere gives no permission, and says neither which real phone is used nor
        where a key is sent.
        """
        stored, values = self.run.options, dict(given)
        then: dict[str, Any] = {name: stored.get(name) for name in _CONDITIONS}
        then["seed"] = self.run.seed
        then["trials"] = then["trials"] or max((e.key.trial for e in self.failures), default=1)
        if size := then["resolution"]:
            then["resolution"] = "{}x{}".format(*size)
        for name in ("seed", "trials"):
            if name in typed and str(given[name]) != str(then[name]):
                raise ConfigError(
                    f"A rerun plays the same episodes, and {self.path} had "
                    f"{_FLAGS[name]}={then[name]}. Leave that option out."
                )
        then |= {
            "judge": stored.get("judge"),
            "agents": self._agents(),
            "phones": self._phones(typed),
        }
        values |= {name: value for name, value in then.items() if name not in typed}
        kept = ["redact", "max_cost"]
        if all(map(is_virtual, values["phones"])) or stored.get("risky") in ("block", "ask"):
            kept.append("risky")
        values |= {name: values[name] or stored.get(name) for name in kept}
        if set(values["agents"]) & set(self.run.agents):
            values |= self._endpoint("agent", given, typed)
        if values["judge"] == stored.get("judge"):
            values |= self._endpoint("judge", given, typed)
        return values

    def typed_then(self, values: Mapping[str, Any]) -> set[str]:
        """The endpoint options that were on the run's command line, and so win over a profile."""
        names = ("agent_url", "agent_model", "judge_url", "judge_model")
        same = (name for name in names if values[name] == self.run.options.get(name))
        return {name for name in same if _FLAGS[name] in self.run.command}

    def _agents(self) -> list[str]:
        named = self.run.stored_options.agents or list(self.run.agents)
        failed = {each.key.agent for each in self.failures}
        return [name for name in named if name in failed or self.tests] or named

    def _phones(self, typed: Collection[str]) -> list[str]:
        phones = self.run.stored_options.phones or ["virtual"]
        if "phones" not in typed and not all(map(is_virtual, phones)):
            raise ConfigError(
                f"{self.path} was played on {', '.join(phones)}, which may be another phone here. "
                "Name the one to use with --phone."
            )
        return phones

    def _endpoint(
        self, role: str, given: Mapping[str, Any], typed: Collection[str]
    ) -> dict[str, Any]:
        url, model = f"{role}_url", f"{role}_model"
        found = {name: self.run.options.get(name) for name in (url, model) if name not in typed}
        if given[url]:
            found.pop(url, None)
        elif found.get(url) and not is_on_this_machine(str(found[url])):
            raise ConfigError(
                f"{self.path} used the server {found[url]}. Your key is not sent to an address "
                f"from a file, so pass {_FLAGS[url]} yourself."
            )
        return {name: value for name, value in found.items() if value}

    def wanted(self, agents: Sequence[str]) -> dict[Key, Failure]:
        """The episodes to play.

        An agent that the run did not have plays everybody's failures. From a step, any agent does.
        """
        new = [name for name in agents if self.start or name not in self.run.agents]
        found: dict[Key, Failure] = {}
        for failure in self.failures:
            own = failure.key.agent
            players = [own] if own in (*agents, PREDICTIONS) else []
            for agent in [*players, *(new if own != PREDICTIONS else ())]:
                key = failure.key._replace(agent=agent)
                if key not in found or failure.risk or failure.risk_if_setup_acts:
                    found[key] = failure
        return found

    def instances(self, agents: Sequence[str]) -> dict[Key, int]:
        """For the episodes to play that had the values and the look of another trial: which."""
        return {key: each.instance for key, each in self.wanted(agents).items() if each.instance}

    def prepare(self, items: Sequence[Item], agents: Sequence[str], now: Run) -> RerunNotes:
        """Gives edited tasks the rows that they failed on, and notes what is not as it was.

        `now` has the hashes of the items' tasks.
        """
        wanted, notes = self.wanted(agents), RerunNotes(uncollected=self.run.uncollected)
        notes.changed = differences.edited_tasks(self.run, now)
        other_row = set()
        for item in items:
            if item.task is None:
                risk = self.tests[item.node]
            else:
                failure = wanted[item.key]
                risk = failure.risk_if_setup_acts if setup_acts(item.task) else failure.risk
                was_edited = self.run.tasks.get(item.task.id) != item.task.digest
                was_edited |= bool(item.task.generate) and item.task.id in notes.changed
                drawn = failure.instance or item.key.trial
                if was_edited and failure.params and not item.task.pin(drawn, failure.params):
                    other_row.add(item.task.id)
            if risk:
                notes.risks[item.node] = risk
        notes.other_row = sorted(other_row)
        return notes

    def header(self, now: Run) -> Iterator[str]:
        """What the user is told before the run begins."""
        tests = f" and {len(self.tests)} ordinary test(s)" if self.tests else ""
        if self.start:
            yield "playing {} from step {}, as a partial episode".format(*self.start.rsplit(":", 1))
        else:
            count = len(self.failures)
            yield f"rerunning {count} episode(s){tests} that did not pass in {self.path}"
        if self.absent_shards:
            yield f"it does not hold the shard(s) {', '.join(map(str, self.absent_shards))}"
        for each in setup_differences(self.run, now, "shard", "rerun", "from_episode", "agents"):
            yield f"not as in that run: {each}"


def is_on_this_machine(url: str) -> bool:
    with suppress(ValueError):
        return urlsplit(url).hostname in _LOOPBACK
    return False


def _failures(stored: StoredRun) -> Iterator[Failure]:
    run, episodes = stored.run, {each.key: each for each in stored.episodes}
    nodes = {key: episodes[key].source.rpartition(":")[0] for key in episodes}
    nodes |= {each.key: each.node for each in run.selected}
    skipped = {each.key for each in run.skipped}
    held = run.rerun.risks if run.rerun else {}  # by an earlier rerun, which then left no episode
    for key, node in nodes.items():
        episode, inherited = episodes.get(key), held.get(node)
        if episode and not episode.passed:
            yield _failure(episode, node, inherited)
        elif not episode and key not in skipped:
            yield Failure(key=key, node=node, risk=inherited, risk_if_setup_acts=inherited)


def _failure(episode: Episode, node: str, inherited_risk: str | None) -> Failure:
    return Failure(
        key=episode.key,
        node=node,
        params=episode.params,
        instance=episode.instance,
        risk=recorded_risk(episode, acting_setup=False) or inherited_risk,
        risk_if_setup_acts=recorded_risk(episode, acting_setup=True) or inherited_risk,
    )


def _failed_tests(stored: StoredRun) -> Iterator[tuple[str, str | None]]:
    played: list[Episode] = [folder.read() for folder in RunFolder(stored.path).of_tests()]
    held = stored.run.rerun.risks if stored.run.rerun else {}
    for node in stored.run.failed_tests:
        risks = (recorded_risk(each, acting_setup=False) for each in played if each.test == node)
        yield node, next(filter(None, risks), held.get(node))
