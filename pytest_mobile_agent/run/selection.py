"""What a run is to play, and how that is split into shards."""

import hashlib
import heapq
import json
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from ..errors import ConfigError
from ..record.models import Key, Run, Selected
from ..specs import code
from ..specs.model import suggestion
from ..tasks.task import Task
from .repeats import setup_acts

# Lengths are in steps. Of an ordinary test we know only whether it plays an episode.
_RESET, _TEST, _TEST_THAT_PLAYS = 2, 0.25, 10


@dataclass(frozen=True)
class Item:
    """One selected thing: an agent's trial of a task, or an ordinary test."""

    node: str
    key: Key
    task: Task | None = None
    plays: bool = False  # an ordinary test that plays episodes
    fixture_files: tuple[Path, ...] = ()  # that define its agent, judge or task


class Selection(BaseModel):
    """A run as one worker has collected it. Under xdist, only workers know the tasks."""

    run: Run
    lengths: dict[str, float]  # by task id
    acting_setups: set[str]  # ids of the tasks whose setup may send or pay
    collectors: set[str]  # node ids of the files, folders and classes that were collected

    @classmethod
    def of(
        cls, run: Run, items: Sequence[Item], whole: Sequence[Item] | None, collectors: set[str]
    ) -> "Selection":
        """`whole` is all that was selected before it was split into shards, if it was."""
        tasks = {item.task.id: item.task for item in items if item.task}
        selected = {
            "selected": [Selected(node=i.node, **i.key._asdict()) for i in items if i.task],
            "tasks": {name: task.digest for name, task in tasks.items()},
            "suites": {name: task.suite for name, task in tasks.items() if task.suite},
            "code": _code_of(items),
            "whole_selection": "" if whole is None else _digest(whole),
        }
        return cls(
            run=run.model_copy(update=selected),
            lengths={name: expected_steps(task) for name, task in tasks.items()},
            acting_setups={name for name, task in tasks.items() if setup_acts(task)},
            collectors=collectors,
        )


def expected_steps(task: Task) -> float:
    """A task's length, from the task alone, so that every machine comes to the same figure."""
    return _RESET + (len(task.script) if task.route else task.step_budget / 2)


def split(items: Sequence[Item], parts: int) -> list[int]:
    """Each item's shard, from 1. A task stays whole, and so does a file of ordinary tests."""
    groups = []
    lengths: dict[tuple[bool, str], float] = defaultdict(float)
    for item in items:
        if item.task:
            group, length = (False, item.task.id), expected_steps(item.task)
        else:
            group = (True, item.node.partition("::")[0])
            length = _TEST_THAT_PLAYS if item.plays else _TEST
        groups.append(group)
        lengths[group] += length
    loads, part_of = [(0.0, part) for part in range(1, parts + 1)], {}
    # Tasks first, so that a new ordinary test moves none of them.
    for group in sorted(lengths, key=lambda group: (group[0], -lengths[group], group[1])):
        load, part_of[group] = loads[0]
        heapq.heapreplace(loads, (load + lengths[group], part_of[group]))
    return [part_of[group] for group in groups]


def is_asked_for(task: Task, opt_in: Collection[str], markexpr: str, named: set[Path]) -> bool:
    """Whether a task may run. One with a tag in `opt_in` acts on real accounts.

    Such a pack is asked for by its tag in -m, or by the path of its folder or of one of its files.
    """
    packs = set(task.tags).intersection(opt_in) - set(re.findall(r"[\w.+-]+", markexpr))
    if not packs:
        return True
    file = task.path.resolve()
    return file in named or all(
        any(file.is_relative_to(path) and pack in path.parts for path in named) for pack in packs
    )


def require_markers(gates: Sequence[str], collected: set[str]) -> None:
    """Refuses a gate whose marker no collected task has, since it could never fail."""
    from ..metrics.gates import Gate  # only the controller needs it

    for gate in map(Gate.parse, gates):
        if not gate.covers(collected):
            raise ConfigError(
                f"The gate {gate.text!r} names {gate.marker!r}, which no collected task has. "
                f"{suggestion(gate.marker, sorted(collected))}"
            )


def _code_of(items: Sequence[Item]) -> dict[str, code.Hashes]:
    """For each task: its Python checks and setup, and fixtures that replace the agent or judge."""
    of_files, found = cache(code.of_files), {}
    for item in {item.key.task: item for item in items}.values():
        if item.task:
            own, fixtures = item.task.code_hashes(), of_files(item.fixture_files)
            if hashes := code.joined([*own.items(), *fixtures.items()]):
                found[item.task.id] = hashes
    return found


def _digest(items: Sequence[Item]) -> str:
    """A hash of the selection.

    Without the ids of ordinary tests' parameters, which may hold a machine's own paths.
    """
    names = ([*i.key, i.task.digest] if i.task else i.node.partition("[")[0] for i in items)
    return hashlib.sha256("".join(sorted(map(json.dumps, names))).encode()).hexdigest()[:16]
