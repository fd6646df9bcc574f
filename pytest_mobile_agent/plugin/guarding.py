"""The guards' part in a pytest run: on the controller and on every worker."""

import re
import sys
from collections.abc import Generator, Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

import pytest

from ..errors import ConfigError, RecordError
from ..judge.base import Decider
from ..record.folder import MIRRORS, EpisodeFolder
from ..runner.guards.budgets import Purse, no_prices
from ..runner.guards.policy import PUBLISHED_STEPS, Policy
from ..runner.guards.redaction import Redactor
from ..specs.guards import Guards
from ..specs.registry import Choice
from ..vision.ocr import require_ocr
from .collect import task_of
from .session import MobileSession

_OWN_PATHS = re.compile(r"^((?:Replay|Record): .*)$", re.MULTILINE)  # a run's name is a long number


def start(session: MobileSession) -> None:
    options, conditions = session.options, session.conditions
    policy = Policy(Guards(), session.profiles.guards, options)
    if policy.published and (reasons := list(_against_the_protocol(session))):
        raise ConfigError(f"--mobile-protocol=agentclue does not go with {'; nor '.join(reasons)}.")
    if policy.redact or options.get("elements") == "ocr":
        require_ocr()
    if options.get("max_cost") or policy.budget.cost:
        for name, choice in session.agents.items():
            profile = session.profiles.agents.get(name)
            if not (_is_scripted(choice) or (profile and profile.token_prices)):
                raise ConfigError(no_prices(name))
    guarding = Guarding(session, policy)
    if limit := options.get("max_cost"):
        conditions.purse = Purse(limit, guarding.run_folder)
    conditions.tell, conditions.redacting = guarding.tell, guarding.redactors.append
    session.config.pluginmanager.register(guarding, "mobile-guarding")


def _is_scripted(choice: Choice) -> bool:
    return getattr(choice.factory, "scripted", False) is True


def _against_the_protocol(session: MobileSession) -> Iterator[str]:
    options, guards, judge = session.options, session.profiles.guards, session.judge
    for name in ("popup_handler", "popups", "atomic", "elements"):
        if options.get(name):
            yield f"--mobile-{name.replace('_', '-')}"
    if options["from_subtask"] > 1:
        yield "--mobile-from-subtask"
    if guards.loops:
        yield "`guards: {loops: true}`"
    if guards.budget.steps not in (None, PUBLISHED_STEPS):
        yield f"a budget of {guards.budget.steps} steps: it has {PUBLISHED_STEPS}"
    decides = isinstance(judge.factory, type) and issubclass(judge.factory, Decider)
    if not (judge.takes_endpoint or decides):
        yield f"the judge {judge.name!r}, which uses no model: pass --judge=vlm"
    elif getattr(judge.arguments().get("options"), "reflect", True) is False:
        yield "a judge that has `reflect: false`"
    for name, choice in session.agents.items():
        aids = getattr(choice.factory, "aids", ())
        listed = isinstance(aids, str | tuple | list) and ("tree" in aids or "ocr" in aids)
        if listed or hasattr(choice.factory, "usual_elements"):
            yield f"the agent {name!r}, which takes a list of elements besides the screenshot"


class Guarding:
    def __init__(self, session: MobileSession, policy: Policy) -> None:
        self._session, self._policy, self._config = session, policy, session.config
        self.redactors: list[Redactor] = []  # of the item that is running
        self._records: list[str] = []  # its episodes' folders, which a teardown's report lacks

    def run_folder(self) -> Path:
        assert self._session.run is not None
        return self._session.run.path

    def tell(self, news: str) -> None:
        """Also under -q, and from an xdist worker, whose only way to the terminal is stderr."""
        self._session.progress.end()
        capture = self._config.pluginmanager.get_plugin("capturemanager")
        with capture.global_and_fixture_disabled() if capture else nullcontext():
            print(f"\nmobile: {news}", file=sys.stderr, flush=True)

    def pytest_report_header(self) -> list[str]:
        options = self._session.options
        names = ("protocol", "risky", "max_cost")
        set_now = [f"{name.replace('_', ' ')} {options[name]}" for name in names if name in options]
        set_now += ["redacting"] * bool(self._policy.redact)
        return [f"mobile: {'; '.join(set_now)}"] if set_now else []

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """What the agent printed or logged, and errors from outside the episode."""
        report = yield
        if not self.redactors and (task := task_of(item)):  # no episode has begun
            self._session.conditions.redactor(task)
        named = getattr(report, "mobile_episodes", [])
        self._records = list(named) or self._records
        for redactor in reversed(self.redactors):
            _mask_report(report, redactor)
            _mask_errors(self._records if report.failed else named, redactor)
        if call.when == "teardown":
            self.redactors.clear()
            self._records = []
        return report


def _mask_report(report: Any, redactor: Redactor) -> None:
    def masked(text: str) -> str:
        pieces = _OWN_PATHS.split(text)
        return "".join(p if n % 2 else redactor.text(p) for n, p in enumerate(pieces))

    report.sections = [(title, masked(text)) for title, text in report.sections]
    if isinstance(report.longrepr, tuple):
        report.longrepr = (*report.longrepr[:2], masked(report.longrepr[2]))
    elif report.longrepr and (text := masked(report.longreprtext)) != report.longreprtext:
        report.longrepr = text


def _mask_errors(records: list[str], redactor: Redactor) -> None:
    here = {mirror.home: path for path, mirror in MIRRORS.items()}
    for path in records:
        with suppress(RecordError):
            folder = EpisodeFolder(here.get(path, Path(path)))
            episode = folder.read()
            errors = episode.model_dump(include={"error", "error_afterwards"}, exclude_none=True)
            if (masked := {k: redactor.text(text) for k, text in errors.items()}) != errors:
                folder.write(episode.model_copy(update=masked))
