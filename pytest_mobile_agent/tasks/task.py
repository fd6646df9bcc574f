"""A task: what follows from its keys, and binding it to one episode's values."""

import hashlib
import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from pydantic import PrivateAttr

from ..errors import HarnessError
from ..specs import code, placeholders
from ..specs.labels import LABELS
from ..specs.model import Spec, verb_of
from ..specs.yamlfile import shown
from . import generated
from .checks.builtin import JudgeCheck, PythonCheck
from .moves import CLOSING, FinishMove, GiveUpMove, Move, expected_steps
from .setup import InstallSetup, PythonSetup
from .splicing import Splicer
from .written import WrittenTask

DEFAULT_MAX_STEPS = 35
_TO_FIND_THE_WAY = 4  # steps, for a fresh agent, from wherever the last one left the phone
OWN_TASKS = "own_tasks"  # what a gate calls the tasks that are of no suite or dataset
_NO_FILE = Path("task.yaml")


class Task(WrittenTask):
    """An instruction, the state that it starts from, and the checks that decide it."""

    _path: Path = PrivateAttr(default_factory=lambda: _NO_FILE)
    _values: dict[str, str] | None = PrivateAttr(None)
    _pinned: dict[int, dict[str, str]] = PrivateAttr(default_factory=dict)  # rows, by trial
    _instance: generated.Instance | None = PrivateAttr(None)
    _declared_vars: frozenset[str] = PrivateAttr(frozenset())
    _first_subtask: int = PrivateAttr(1)
    _suite: str = PrivateAttr("")

    def model_post_init(self, context: Any) -> None:
        self._path = (context or {}).get("path", self._path)
        self._declared_vars = frozenset((context or {}).get("vars", ()))

    @property
    def path(self) -> Path:
        return self._path

    @property
    def suite(self) -> str:
        """The name of the source that it came from. Empty for a task that is written out."""
        return self._suite

    def in_suite(self, name: str) -> Self:
        """The same task as one of that suite, whose name is also its first tag."""
        named = self.model_copy(update={"tags": [*dict.fromkeys([name, *self.tags])]})
        named._suite = name
        return named

    @property
    def location(self) -> str:
        return f"{shown(self._path)}:{self.line()}"

    @property
    def labels(self) -> dict[str, str]:
        return {kind: value for kind in LABELS if (value := getattr(self, kind))}

    @property
    def language(self) -> str:
        """`locale`, or else what the instruction is written in."""
        return self.locale or ("zh" if re.search(r"[\u4e00-\u9fff]", self.instruction) else "en")

    @property
    def route(self) -> list[Move]:
        """`solution`, or else those of the subtasks that are left, end to end."""
        left = self.subtasks[self._first_subtask - 1 :]
        if not left or (self.solution and self._first_subtask == 1):
            return self.solution
        return [move for each in left[:-1] for move in each.on_the_way] + left[-1].solution

    @property
    def has_solution(self) -> bool:
        """Whether a scripted agent can play it."""
        return bool(self.route) or self.infeasible

    @property
    def script(self) -> list[Move]:
        """The route with its closing step."""
        if (route := self.route) and isinstance(route[-1], CLOSING):
            return route
        return [*route, GiveUpMove() if self.infeasible else FinishMove()]

    @property
    def solution_steps(self) -> int | None:
        """How many steps the solution is expected to take, if there is one."""
        return expected_steps(self.script) if self.route else None

    @property
    def harness_steps(self) -> list[Spec]:
        """The steps of its setup, its events and its teardown."""
        return [*self.setup, *(step for event in self.events for step in event.do), *self.teardown]

    @property
    def first_subtask(self) -> int:
        """The number of the first subtask to do. Those before it are done for the agent."""
        return self._first_subtask

    def from_subtask(self, number: int) -> Self:
        """The same task with its earlier subtasks done, which the instruction then says."""
        lead = "以下步骤已经完成：" if self.language == "zh" else "Already done:"
        done = "".join(f"\n- {each.as_done}" for each in self.subtasks[: number - 1])
        rest = self.model_copy(update={"instruction": f"{self.instruction}\n\n{lead}{done}"})
        rest._first_subtask = number
        return rest

    def subtask_alone(self, number: int) -> Self:
        """As it is handed to a fresh agent, with its share of the steps."""
        own = self.subtasks[number - 1]
        changes = {"instruction": own.instruction, "solution": own.solution, "subtasks": []}
        hopeless = self.infeasible and number == len(self.subtasks)
        alone = self.model_copy(update=changes | {"infeasible": hopeless})
        share = len(alone.script) / len(self.script) if own.solution else 1 / len(self.subtasks)
        steps = math.ceil(round(self.step_budget * share, 6)) + (not own.solution)
        steps += _TO_FIND_THE_WAY * (number > 1)
        return alone.model_copy(update={"max_steps": steps})

    @property
    def step_budget(self) -> int:
        return self.max_steps or 2 * (self.solution_steps or 0) or DEFAULT_MAX_STEPS

    @property
    def usual_trials(self) -> int | None:
        """How many its protocol prescribes. `--mobile-trials` overrides it."""
        return None

    @property
    def needs_phone(self) -> bool:
        """Whether it is played on a phone, as a dataset's example is not."""
        return True

    @property
    def needs_agent(self) -> bool:
        """Whether an agent plays it. Else outputs that were made elsewhere are scored."""
        return True

    @property
    def needs_model_judge(self) -> bool:
        return self.requires.model_judge or any(isinstance(s, JudgeCheck) for s in self.walk())

    @property
    def digest(self) -> str:
        """Changes when the task does, but not with comments or layout."""
        content = json.dumps(self, default=_as_written, sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def code_hashes(self) -> code.Hashes:
        """Hashes of the user's code behind it: functions, own kinds of check, and APKs."""
        parts = list(self.walk())
        functions = {part.python for part in parts if isinstance(part, PythonCheck | PythonSetup)}
        functions |= {self.generate} if self.generate else set()
        found = [code.of_reference(each, self.path.parent) for each in functions]
        found += map(code.of_class, {type(part) for part in parts})
        for step in (part for part in parts if isinstance(part, InstallSetup)):
            if all(self.beside(name).is_file() for name in step.install):  # not with a placeholder
                found += ({apk.path.name: apk.sha256[:16]} for apk in step.apks(self.path))
        return code.joined(item for hashes in found for item in hashes.items())

    @property
    def values(self) -> dict[str, str] | None:
        """What its placeholders were filled with; None before `bind`."""
        return self._values

    @property
    def parameters(self) -> dict[str, str]:
        """Those of its `values` that come from `params` or `generate`, and not from the phone."""
        if self._instance:
            return self._instance.parameters
        names = {name for row in self.params for name in row}
        return {name: value for name, value in (self._values or {}).items() if name in names}

    @property
    def row_index(self) -> int | None:
        """Which row of `params`, or which generated instance, it is bound to. From 0."""
        if self._instance:
            return self._instance.number - 1
        return self.params.index(self.parameters) if self.parameters in self.params else None

    @property
    def row_count(self) -> int:
        return generated.INSTANCES if self.generate else len(self.params) or 1

    @property
    def instance(self) -> generated.Instance | None:
        """What its generator made; None before `bind`."""
        return self._instance

    @property
    def generated_files(self) -> Mapping[str, object]:
        return self._instance.files if self._instance else {}

    @property
    def declared_vars(self) -> frozenset[str]:
        """The names that some phone has among its `vars`."""
        return self._declared_vars

    def placeholders(self) -> dict[str, int]:
        """Each name used, with a line that uses it."""
        used: dict[str, int] = {}

        def note(text: str, _: placeholders.Syntax, line: int) -> str:
            for name in placeholders.names_in(text):
                used.setdefault(name, line)
            return text

        self.rewritten(note)
        return used

    def row(self, seed: int, trial: int) -> dict[str, str]:
        """The parameters for this seed and trial: the same on every machine."""
        if not (self.params or self.generate):
            return {}
        if trial in self._pinned:
            return self._pinned[trial]
        digest = hashlib.sha256(f"{seed}:{self.id}:{trial}".encode()).digest()
        return self.numbered_row(int.from_bytes(digest[:8]) % self.row_count + 1)

    def numbered_row(self, number: int) -> dict[str, str]:
        """The values of a row of `params`, or of a generated instance. From 1."""
        if self.generate:
            return self._generated(number).values
        return self.params[number - 1] if self.params else {}

    def _generated(self, number: int) -> generated.Instance:
        assert self.generate
        return generated.instance(self.generate, self._path.parent, self.id, number)

    def pin(self, trial: int, row: dict[str, str]) -> bool:
        """Makes a trial play this row whatever the seed. False if the task has no such row."""
        if self.generate:
            with suppress(KeyError, ValueError, HarnessError):
                instance = self._generated(int(row[generated.NUMBER]))
                self._pinned[trial] = instance.values
                return instance.values[generated.HASH] == row[generated.HASH]
            return False
        if row in self.params:
            self._pinned[trial] = row
        return row in self.params

    def bind(self, values: Mapping[str, str]) -> Self:
        bound = self.rewritten(lambda text, syntax, _: placeholders.fill(text, values, syntax))
        bound = self.model_copy() if bound is self else bound
        if self.generate:
            bound = bound._with_generated_steps(Splicer(values, self._path))
            bound._instance = self._generated(int(values[generated.NUMBER]))
        bound._values = dict(values)
        return bound

    def _with_generated_steps(self, splicer: Splicer) -> Self:
        solution = splicer.solution
        changes = {
            "setup": splicer.setup(self.setup),
            "teardown": splicer.setup(self.teardown),
            "events": [e.model_copy(update={"do": splicer.event(e.do)}) for e in self.events],
            "solution": solution(self.solution),
            "other_solutions": {k: solution(v) for k, v in self.other_solutions.items()},
            "wrong_solutions": {k: solution(v) for k, v in self.wrong_solutions.items()},
            "subtasks": [
                each.model_copy(update={"solution": solution(each.solution)})
                for each in self.subtasks
            ],
        }
        return self.model_copy(
            update={key: new for key, new in changes.items() if new or getattr(self, key)}
        )

    def read_file(self, name: str) -> bytes:
        """A file that its generator makes, or else one beside the task file."""
        if self._instance and name in self._instance.files:
            return self._instance.file(name)
        return self.beside(name).read_bytes()

    def beside(self, name: str) -> Path:
        return self._path.parent / name


def _as_written(spec: Spec) -> dict[str, Any]:
    """Only the keys that were given, so that a new optional key leaves old hashes as they are."""
    keys = spec.yaml_keys().items()
    written = {key: getattr(spec, name) for key, name in keys if name in spec.model_fields_set}
    return written or ({verb_of(type(spec)): None} if isinstance(spec, Move) else {})
