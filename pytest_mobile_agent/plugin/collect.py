"""A task file is collected as a module of test functions, so that fixtures apply as usual."""

import types
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import pytest

from ..errors import ConfigError
from ..offline import PREDICTIONS
from ..specs.loader import id_clash, is_dataset, tasks_in
from ..specs.profiles import Profiles, find_profiles
from ..specs.task import Task
from ..specs.yamlfile import problem, read_documents, shown
from .entrants import NO_AGENT, Entrant, entrants
from .markers import claim_marker

_PROFILES = pytest.StashKey[Profiles]()
_IDS = pytest.StashKey[dict[str, Task]]()
_DATASETS = pytest.StashKey[dict[str, Path]]()
_NO_RUN = "predictions are scored in a run: pass --agent=noop"


def profiles_of(config: pytest.Config) -> Profiles:
    if _PROFILES not in config.stash:
        config.stash[_PROFILES] = find_profiles(config.invocation_params.dir)
    return config.stash[_PROFILES]


def task_of(node: object) -> Task | None:
    """The task, as written, if the item is one."""
    return getattr(getattr(node, "function", None), "mobile_task_spec", None)


class TaskFile(pytest.Module):
    def _getobj(self) -> types.ModuleType:
        module = types.ModuleType(self.path.stem)
        module.__file__ = str(self.path)
        return module

    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        try:
            tasks = self._load()
        except ConfigError as error:
            raise self.CollectError(str(error)) from None
        seen = self.config.stash.setdefault(_IDS, {})
        for task in (each for each in tasks if each.id in seen):
            if seen[task.id].path == self.path:  # pytest may collect a file twice
                del seen[task.id]
        problems = [each for task in tasks for each in (id_clash(task, seen), *self._claim(task))]
        if any(problems):
            raise self.CollectError("\n".join(dict.fromkeys(filter(None, problems))))
        for task in tasks:
            function = self._function(task)
            setattr(self.obj, task.id, function)
            made = self.ihook.pytest_pycollect_makeitem(collector=self, name=task.id, obj=function)
            yield from made

    def _load(self) -> list[Task]:
        documents = read_documents(self.path)
        tasks = tasks_in(documents, self.path, profiles_of(self.config))
        names: set[str] = set()
        for document in filter(is_dataset, documents):
            from ..offline.examples import load_examples
            from ..specs.dataset import dataset_from

            dataset = dataset_from(document, self.path)
            first = self.config.stash.setdefault(_DATASETS, {}).setdefault(dataset.id, self.path)
            if first != self.path or dataset.id in names:
                used = f"duplicate id {dataset.id!r} (first in {shown(first)})"
                raise dataset.problem("id", f"{used}. Give each dataset its own 'id'.")
            names.add(dataset.id)
            tasks += load_examples(dataset)
        return tasks

    def _claim(self, task: Task) -> Iterable[str]:
        for name in (*task.labels.values(), *task.tags):
            if not claim_marker(self.config, name):
                message = f"{name!r} is a marker of pytest or of another plugin. Rename the tag."
                yield str(problem(task.path, task.line("tags"), message))

    def _function(self, task: Task) -> Callable[..., None]:
        dataset = getattr(task, "spec", None)
        predicted = dataset is not None and dataset.predictions is not None
        episode = _body(offline=dataset is not None, predicted=predicted)
        # Locations in JUnit, -v and IDEs then point at the YAML.
        episode.__code__ = episode.__code__.replace(
            co_filename=str(task.path), co_firstlineno=max(task.line(), 1)
        )
        names = dict.fromkeys((*task.labels.values(), *task.tags))
        marks = [getattr(pytest.mark, name).mark for name in names]
        if not entrants(self.config):
            marks.append(pytest.mark.skip(reason=_NO_RUN if predicted else NO_AGENT).mark)
        elif predicted:  # once, and never under the name of an agent that did not make them
            alone = [Entrant(PREDICTIONS)]
            marks.append(pytest.mark.parametrize("_mobile_entrant", alone, indirect=True).mark)
        episode.__name__ = episode.__qualname__ = task.id
        episode.__doc__ = task.instruction
        vars(episode).update(__test__=True, pytestmark=marks, mobile_task_spec=task)
        return episode


def _body(*, offline: bool, predicted: bool) -> Callable[..., None]:
    """A new function, whose arguments are the fixtures that the item needs."""

    def episode(
        _mobile_attempt: Any, mobile_judge: Any, mobile_task: Any, phone: Any, mobile_agent: Any
    ) -> None:
        _mobile_attempt.play_and_assert(mobile_task, phone, mobile_agent, mobile_judge)

    def example(_mobile_attempt: Any, mobile_agent: Any) -> None:
        from .offline import play_and_assert

        play_and_assert(_mobile_attempt, mobile_agent)

    def prediction(_mobile_attempt: Any, _mobile_entrant: Any) -> None:
        example(_mobile_attempt, None)

    if predicted:
        return prediction
    return example if offline else episode
