"""Command line options and their ini twins."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pytest

from . import gate_options, guard_options, run_options


def _between(kind: Callable[[str], Any], low: float, high: float) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            if low <= kind(text) <= high:
                return kind(text)
        except ValueError:
            pass
        raise ValueError(f"a {'whole ' * (kind is int)}number from {low} to {high}")

    return convert


def _one_of(*choices: str) -> Callable[[str], str]:
    def convert(text: str) -> str:
        if text not in choices:
            raise ValueError(f"one of {', '.join(choices)}")
        return text

    return convert


@dataclass(frozen=True)
class _Option:
    flag: str
    metavar: str
    help: str
    default: str = ""
    convert: Callable[[str], Any] = str

    @property
    def ini(self) -> str:
        return "mobile_" + self.flag.removeprefix("--").removeprefix("mobile-").replace("-", "_")


_WITH_TWINS = (
    _Option("--agent-url", "URL", "OpenAI-compatible endpoint of a model agent"),
    _Option("--agent-model", "NAME", "model of a model agent"),
    _Option("--judge", "JUDGE", "rules, vlm, a profile or module:Factory", "rules"),
    _Option("--judge-url", "URL", "OpenAI-compatible endpoint of a model judge"),
    _Option("--judge-model", "NAME", "model of a model judge"),
    _Option("--mobile-trials", "N", "episodes for each task", "1", _between(int, 1, 1000)),
    _Option("--mobile-seed", "N", "picks task parameters", "0", _between(int, 0, 2**63 - 1)),
    _Option("--mobile-min-score", "S", "step score an item needs", "60", _between(float, 0, 100)),
    _Option(
        "--mobile-keep", "all|failed", "whose screenshots stay", "all", _one_of("all", "failed")
    ),
    _Option(
        "--mobile-reset",
        "STRATEGY",
        "soft (keeps logins), clear (wipes the task's apps), snapshot (emulators) or none",
        "soft",
        _one_of("soft", "clear", "snapshot", "none"),
    ),
    _Option(
        "--mobile-from-subtask",
        "K",
        "start at this subtask, with the earlier ones done",
        "1",
        _between(int, 1, 1000),
    ),
    _Option(
        "--mobile-popups",
        "RATE",
        "chance of an interruption before each step, on phones that can inject them",
        "0",
        _between(float, 0, 1),
    ),
)
_SWITCHES = {
    "atomic": "hand the subtasks over one at a time, each to a fresh agent",
    "popup_handler": "dismiss known pop-ups before the agent looks",
}
# Each has `add_options(group, parser)` and `read_options(config)`, and imports nothing heavy.
_TOPICS = (gate_options, guard_options, run_options)


def add_options(parser: pytest.Parser) -> None:
    group = parser.getgroup("mobile-agent", "testing mobile GUI agents")
    group.addoption(
        "--agent",
        dest="mobile_agents",
        action="append",
        default=[],
        metavar="AGENT",
        help="agent to test: vlm, reference, sloppy, noop, a profile or module:Factory; repeatable",
    )
    phones = "virtual (default), virtual:PROFILE, adb, a serial, adb://HOST:PORT[/SERIAL], avd:NAME"
    group.addoption(
        "--phone",
        dest="mobile_phones",
        action="append",
        default=[],
        metavar="PHONE",
        help=f"{phones}; repeatable",
    )
    parser.addini("mobile_phones", phones, type="args")
    for option in _WITH_TWINS:
        text = option.help + f" (default: {option.default})" * bool(option.default)
        group.addoption(option.flag, dest=option.ini, metavar=option.metavar, help=text)
        parser.addini(option.ini, text, default=option.default)
    group.addoption(
        "--mobile-run-dir",
        metavar="DIR",
        help="folder for the record and the report (default: a new one under .mobile-runs)",
    )
    group.addoption(
        "--mobile-allow-wipe",
        action="store_true",
        help="let tasks wipe app data and delete existing rows on a physical phone",
    )
    for name, text in _SWITCHES.items():
        group.addoption(f"--mobile-{name.replace('_', '-')}", action="store_true", help=text)
        parser.addini(f"mobile_{name}", text, type="bool", default=False)
    for topic in _TOPICS:
        topic.add_options(group, parser)
    parser.addini(
        "mobile_opt_in",
        "tags whose tasks run only when named by path or with -m (default: cn_apps)",
        type="args",
        default=["cn_apps"],
    )
    parser.addini(
        "mobile_task_dirs",
        "folders whose YAML files are tasks (default: task_specs)",
        type="args",
        default=["task_specs"],
    )


def phone_options(config: pytest.Config) -> list[str]:
    named = config.getoption("mobile_phones") or config.getini("mobile_phones")
    return list(dict.fromkeys(named)) or ["virtual"]


def read_options(config: pytest.Config) -> dict[str, Any]:
    """Every option by its ini name without `mobile_`, as plain data."""
    values: dict[str, Any] = {
        "agents": list(dict.fromkeys(config.getoption("mobile_agents"))),
        "phones": phone_options(config),
        "allow_wipe": config.getoption("mobile_allow_wipe"),
    }
    for name in _SWITCHES:
        values[name] = config.getoption(f"mobile_{name}") or config.getini(f"mobile_{name}")
    for topic in _TOPICS:
        values |= topic.read_options(config)
    for option in _WITH_TWINS:
        given = config.getoption(option.ini)
        try:
            text = str(config.getini(option.ini) if given is None else given)
            values[option.ini.removeprefix("mobile_")] = option.convert(text)
        except (ValueError, TypeError) as wanted:
            name = option.ini if given is None else option.flag
            raise pytest.UsageError(
                f"{name} takes {wanted}, not {given or config.getini(option.ini)!r}."
            ) from None
    if values["atomic"] and values["from_subtask"] > 1:
        raise pytest.UsageError("--mobile-atomic and --mobile-from-subtask do not go together.")
    return values
