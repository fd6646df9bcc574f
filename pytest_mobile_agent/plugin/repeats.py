"""An episode that may have sent or paid on a real phone is not repeated without being asked."""

import sys
from collections.abc import Mapping

import pytest

from ..errors import HarnessError
from ..record.models import CRASHED, UNFINISHED, Episode, PhoneInfo
from ..report.text import printable
from ..runner.faults import safe_to_repeat
from ..specs.task import Task

_SET_UP = Episode(agent="", task="", phone=PhoneInfo(serial="", kind="physical", android="any"))


def risk_of(episode: Episode, task: Task | None, fault: BaseException | None = None) -> str | None:
    """Why it must not simply be played again, if that is so."""
    if episode.phone is None or episode.phone.kind == "virtual":
        return None
    serial = episode.phone.serial
    for each in episode.interventions:
        if each.risk:
            return f"it had reached a risky action ({each.risk}) at step {each.step} on {serial}"
    if safe_to_repeat(episode, task, fault or HarnessError()):
        return None
    return f"it may have sent or paid on {serial}"  # the guards do not recognise every such action


def setup_acts(task: Task) -> bool:
    """Whether its setup alone may send or pay. The controller has no tasks, so it is told."""
    return risk_of(_SET_UP, task) is not None


def recorded_risk(episode: Episode, acting_setup: bool) -> str | None:
    phone = episode.phone
    if (risk := risk_of(episode, None)) or not (acting_setup and phone and phone.kind != "virtual"):
        return risk
    began = phone.android or episode.error in (UNFINISHED, CRASHED)
    return f"its setup may have sent or paid on {phone.serial}" if began else None


def refusal(risk: str) -> str:
    return f"Not repeated: {risk}. Look at the phone; --mobile-repeat-risky repeats it."


def not_agreed(config: pytest.Config, risks: Mapping[str, str]) -> dict[str, str]:
    """Asks about each item, if there is a terminal to ask on. Gives those that stay held."""
    if not risks:
        return {}
    capture = config.pluginmanager.get_plugin("capturemanager")
    if capture:
        capture.suspend_global_capture(in_=True)
    try:
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
            return dict(risks)
        return {node: risk for node, risk in risks.items() if not _agrees(node, risk)}
    finally:
        if capture:  # as pytest has it between items: only stdin is taken
            capture.resume_global_capture()
            capture.suspend_global_capture()


def _agrees(node: str, risk: str) -> bool:
    print(printable(f"\n{node}: {risk}.\nPlay it again? [y/N] "), end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
