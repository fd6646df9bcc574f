"""Options of gates, baselines and reports."""

from pathlib import Path
from typing import Any

import pytest

_GATE_HELP = "[MARKER:]METRIC>=N or <=N; gates decide the exit status"
_WITH_TWINS = {
    "baseline": ("RUN", "fail when worse than this run beyond noise"),
    "baseline_agent": ("NAME", "the baseline's agent (default: the namesake, or the only one)"),
    "max_drop": ("N", "pass only when a drop of N points from the baseline is ruled out"),
    "rank_by": ("success|score", "the order of the leaderboard"),
    "report_lang": ("en|zh", "the language of the leaderboard"),
}


def add_options(group: pytest.OptionGroup, parser: pytest.Parser) -> None:
    group.addoption(
        "--mobile-gate",
        dest="mobile_gates",
        action="append",
        default=[],
        metavar="EXPR",
        help=f"{_GATE_HELP}; repeatable",
    )
    # pytest only warns of an unknown ini key, and a gate must not go missing over a plural.
    parser.addini("mobile_gates", f"{_GATE_HELP}; one a line", type="linelist")
    parser.addini("mobile_gate", "the same as mobile_gates", type="linelist")
    for name, (metavar, text) in _WITH_TWINS.items():
        group.addoption(f"--mobile-{name.replace('_', '-')}", metavar=metavar, help=text)
        parser.addini(f"mobile_{name}", text, default="")


def read_options(config: pytest.Config) -> dict[str, Any]:
    typed = config.getoption("mobile_gates")
    gates = typed or [*config.getini("mobile_gates"), *config.getini("mobile_gate")]
    values: dict[str, Any] = {"gates": list(dict.fromkeys(gates))}
    for name, (metavar, _) in _WITH_TWINS.items():
        given, flag = config.getoption(f"mobile_{name}"), f"--mobile-{name.replace('_', '-')}"
        value = values[name] = str(config.getini(f"mobile_{name}") if given is None else given)
        if given == "":  # an unset variable in a CI script must not switch the baseline off
            raise pytest.UsageError(f"{flag} is empty.")
        if value and "|" in metavar and value not in metavar.split("|"):
            raise pytest.UsageError(f"{flag} takes {metavar.replace('|', ' or ')}, not {value!r}.")
    if values["baseline"]:
        typed_now = config.getoption("mobile_baseline")
        start = config.invocation_params.dir if typed_now else config.rootpath
        values["baseline"] = str((start / Path(values["baseline"]).expanduser()).resolve())
    return values


def refuse_without_an_agent(config: pytest.Config) -> None:
    """Every task would be skipped, and pytest would exit with 0."""
    if config.getoption("mobile_gates") or config.getoption("mobile_baseline"):
        raise pytest.UsageError("A gate or a baseline needs an agent to test: pass --agent.")
