"""A task file is collected as a module of test functions, so that fixtures apply as usual."""

import types
from collections.abc import Callable, Iterable
from typing import Any

import pytest

from ..errors import ConfigError
from ..specs.loader import id_clash, load_tasks
from ..specs.profiles import Profiles, find_profiles
from ..specs.task import Task
from ..specs.yamlfile import problem
from .entrants import NO_AGENT, entrants
from .markers import claim_marker

_PROFILES = pytest.StashKey[Profiles]()
_IDS = pytest.StashKey[dict[str, Task]]()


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
            tasks = load_tasks(self.path, profiles_of(self.config))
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

    def _claim(self, task: Task) -> Iterable[str]:
        for name in (*task.labels.values(), *task.tags):
            if not claim_marker(self.config, name):
                message = f"{name!r} is a marker of pytest or of another plugin. Rename the tag."
                yield str(problem(task.path, task.line("tags"), message))

    def _function(self, task: Task) -> Callable[..., None]:
        def episode(
            _mobile_attempt: Any, mobile_judge: Any, mobile_task: Any, phone: Any, mobile_agent: Any
        ) -> None:
            _mobile_attempt.play_and_assert(mobile_task, phone, mobile_agent, mobile_judge)

        # Locations in JUnit, -v and IDEs then point at the YAML.
        episode.__code__ = episode.__code__.replace(
            co_filename=str(task.path), co_firstlineno=max(task.line(), 1)
        )
        marks = [getattr(pytest.mark, name).mark for name in (*task.labels.values(), *task.tags)]
        if not entrants(self.config):
            marks.append(pytest.mark.skip(reason=NO_AGENT).mark)
        episode.__name__ = episode.__qualname__ = task.id
        episode.__doc__ = task.instruction
        vars(episode).update(__test__=True, pytestmark=marks, mobile_task_spec=task)
        return episode
