"""What a task would destroy for good on a phone that is somebody's own."""

import re

from ..device import wipe_refusal
from ..errors import (
    SetupError,
)
from ..specs.model import Spec
from ..tasks import setup
from ..tasks.changes.volatile import among
from ..tasks.checks.builtin import SettingCheck
from ..tasks.task import Task
from .setup_steps import place_of

_WIPES = re.compile(
    r"\bpm\s+(clear|uninstall)\b|\bpackage\s+(clear|uninstall)\b|\bcontent\s+delete\b"
    r"|\bsqlite3\b.*\b(?i:delete|drop)\b"
)
_DEVICE_NAME = "global/device_name"


def refuse_losses(task: Task, serial: str) -> None:
    """Raises SetupError for the first step or check whose effect could not be undone."""
    of_events = [step for event in task.events for step in event.do]
    sections = {"setup": task.setup, "events": of_events, "teardown": task.teardown}
    for section, steps in sections.items():
        for step in steps:
            if loss := _loss(step, section):
                raise SetupError(f"{place_of(task, step, section)}: {wipe_refusal(serial, loss)}")
    if check := _renaming_check(task):
        refusal = wipe_refusal(serial, "renaming its Bluetooth and its hotspot")
        raise SetupError(f"{place_of(task, check, 'expect')}: {refusal}")


def _loss(step: Spec, section: str) -> str | None:
    """What the step destroys for good. A database is put back after `setup`, but not `teardown`."""
    match step:
        case setup.ShellSetup(shell=command) if _WIPES.search(command):
            return f"`{command}`"
        case setup.ClearSetup(clear=app):
            return f"clearing the data of {app}"
        case setup.ClockSetup():
            return "what apps do when the date changes (alarms fire, and old messages expire)"
        case setup.InstallSetup() if section == "teardown":
            return "installing an app for good"
        case setup.SqliteSetup(sqlite=path, sql=script) if section == "teardown":
            return f"deleting from {path}" if re.search(r"(?i)\b(delete|drop)\b", script) else None
    return None


def _renaming_check(task: Task) -> SettingCheck | None:
    """A check of the device name, unless the task says that the name must not change.

    Settings copies a new name to Bluetooth and the hotspot, where ADB cannot put the old one back.
    """
    allowed = (getattr(each, "setting", "") for each in task.may_change or ())
    if task.may_change is not None and not among(_DEVICE_NAME, allowed):
        return None
    checks = (part for part in task.walk() if isinstance(part, SettingCheck))
    return next((each for each in checks if each.setting == _DEVICE_NAME), None)
