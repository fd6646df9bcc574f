"""The `run_task` fixture: an episode inside an ordinary test."""

import os
from pathlib import Path
from typing import Any

from ..agents.base import Agent
from ..agents.scripted import Reference
from ..device.phone import Phone
from ..errors import ConfigError
from ..judge.base import Judge
from ..record.folder import EpisodeFolder, RunFolder
from ..record.models import Episode
from ..runner.episode import Sitting
from ..specs.loader import load_tasks, task_from
from ..specs.model import suggestion
from ..specs.registry import Choice
from ..specs.task import Task
from .attempt import Attempt

_SUFFIXES = (".yaml", ".yml")


class TaskRunner:
    def __init__(self, attempt: Attempt, phone: Phone, judge: Judge) -> None:
        self._attempt, self._phone, self._judge = attempt, phone, judge
        self._last: Sitting | None = None

    def __call__(
        self, task: Task | dict[str, Any] | str | os.PathLike[str], agent: Any = None
    ) -> Episode:
        attempt = self._attempt
        player = self._agent(agent)
        bound = attempt.bind(self._task(task), lambda: self._phone)
        # What the test did to the phone before its first episode is kept, if the language allows.
        if (self._last or bound.language != attempt.language) and attempt.lease:
            self.clean_up()
            attempt.reset(attempt.lease, bound)
        self._last = attempt.prepare(bound, self._phone, player, self._judge, self._folder)
        episode = self._last.run(player, self._judge, leave_as_is=True)
        if self._last.fault:
            raise self._last.fault
        return episode

    def clean_up(self) -> None:
        if self._last:
            self._last.clean_up()

    def _folder(self, episode: Episode) -> EpisodeFolder:
        """Beside the run's own episodes: what a test plays is in no agent's number."""
        run = self._attempt.session.run or RunFolder(
            self._attempt.request.getfixturevalue("tmp_path")
        )
        return run.aside("tests", episode.key)

    def _agent(self, agent: Any) -> Agent:
        attempt, choice = self._attempt, None
        if agent is None:
            agent = attempt.request.getfixturevalue("mobile_agent")
            choice = attempt.choice_behind(agent) if self._last else None
        elif isinstance(agent, str):
            choice = attempt.session.choose("agent", agent)[agent]
        elif isinstance(agent, type):
            choice = Choice(agent.__name__, agent.__name__, agent)
        elif isinstance(agent, Reference):
            choice = Choice(type(agent).__name__, "", lambda: agent)  # building is what briefs it
        built: Agent = attempt.build(choice) if choice else agent
        return built

    def _task(self, task: Task | dict[str, Any] | str | os.PathLike[str]) -> Task:
        session, test_file = self._attempt.session, self._attempt.item.path
        if isinstance(task, Task):
            return task
        if isinstance(task, dict):
            return task_from({"id": "inline", **_as_typed(task)}, test_file, session.profiles)
        name, _, wanted = os.fspath(task).partition("::")
        root = session.config.rootpath
        if name.lower().endswith(_SUFFIXES):
            beside = test_file.parent / name
            paths = [beside if beside.exists() else root / name]
        else:
            folders = (root / each for each in session.config.getini("mobile_task_dirs"))
            paths = [p for f in folders for p in sorted(f.rglob("[!.]*")) if p.suffix in _SUFFIXES]
            wanted = name
        tasks = {
            each.id: each for path in paths for each in load_tasks(Path(path), session.profiles)
        }
        if not wanted and len(tasks) == 1:
            return next(iter(tasks.values()))
        if wanted not in tasks:
            asked = (
                f"There is no task {wanted!r}."
                if wanted
                else f"{name} has several tasks: add ::ID."
            )
            raise ConfigError(f"{asked} {suggestion(wanted, tasks) if tasks else ''}")
        return tasks[wanted]


def _as_typed(value: Any) -> Any:
    """Python's numbers and booleans, as a task file would spell them."""
    if isinstance(value, dict):
        return {key: _as_typed(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_as_typed(each) for each in value]
    if isinstance(value, bool | int | float):
        return str(value).lower()
    return os.fspath(value) if isinstance(value, os.PathLike) else value
