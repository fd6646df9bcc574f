"""An episode outside pytest, for the tools that play tasks."""

from collections.abc import Iterable
from pathlib import Path

from ..agents.base import Agent
from ..agents.scripted import Briefing, Reference
from ..device.lease import Lease
from ..errors import ConfigError, Unmet
from ..judge.base import Judge
from ..record.folder import EpisodeFolder
from ..record.models import Key
from ..runner import needs
from ..runner.episode import Conditions, Sitting, blank_record
from ..specs.loader import load_tasks
from ..specs.profiles import FILE_NAME, Profiles
from ..specs.task import Task


def task_files(path: Path) -> list[Path]:
    if not path.exists():
        raise ConfigError(f"There is no {path}. Name a task file or a folder of them.")
    found = sorted(path.rglob("[!.]*")) if path.is_dir() else [path]
    files = [p for p in found if p.suffix.lower() in (".yaml", ".yml") and p.name != FILE_NAME]
    if not files:
        raise ConfigError(f"{path} holds no task file (*.yaml).")
    return files


def tasks_under(paths: Iterable[Path], profiles: Profiles) -> list[Task]:
    files = dict.fromkeys(file for path in paths for file in task_files(path))
    return [task for file in files for task in load_tasks(file, profiles)]


def play(
    task: Task,
    lease: Lease,
    agent: Agent,
    judge: Judge,
    folder: EpisodeFolder,
    conditions: Conditions,
    *,
    leave_as_is: bool = False,
) -> Sitting:
    """Resets the phone and plays a bound task. Raises Unmet if the phone will not do."""
    phone = lease.phone
    if reason := needs.lacks(task, phone):
        raise Unmet(reason)
    lease.reset(task.apps, task.language)
    if isinstance(agent, Reference):
        agent.briefing = lambda: Briefing(task, phone, f"{conditions.seed}:{task.id}:1")
    episode = blank_record(task, Key(type(agent).__name__.lower(), task.id), conditions)
    episode.params = {k: v for k, v in (task.values or {}).items() if k != "nonce"}
    episode.scripted = getattr(agent, "scripted", False) is True
    episode.judge = type(judge).__name__
    sitting = Sitting(task, phone, episode, folder, conditions)
    sitting.run(agent, judge, leave_as_is=leave_as_is)
    return sitting
