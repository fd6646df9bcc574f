"""The order of an episode, and who is to blame when a part of it fails."""

import secrets
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Any

from ..agents.base import Agent
from ..agents.command import CommandAgent
from ..checks.base import Scene
from ..checks.evaluate import evaluate
from ..device.phone import Phone
from ..errors import (
    ConfigError,
    HarnessError,
    JudgeError,
    LinkError,
    ModelError,
    NotAsAssumed,
    PhoneError,
    SetupError,
)
from ..judge.ahead import JudgingAhead
from ..judge.base import Judge, Ruling
from ..judge.scoring import decide_claim, score_episode
from ..record.folder import EpisodeFolder
from ..record.models import End, Episode, Key, PhoneInfo, Step
from ..specs.profiles import Profiles
from ..specs.task import Task
from ..vision.frame import Frame
from ..vision.ocr import require_ocr
from .accounts import check_health, exclusively
from .examiner import Examiner
from .faults import boot_mark
from .guards.budgets import Purse, refuse_for_a_program
from .guards.policy import Policy, legs_of
from .guards.redaction import MaskingFolder, Redactor
from .guards.warden import Warden
from .loop import Loop
from .needs import undecidable
from .popups import Popups
from .staging import Stage, TeardownFailed


@dataclass
class Conditions:
    """What the run, rather than the task, decides."""

    seed: int = 0
    min_score: float = 60
    allow_wipe: bool = False
    profiles: Profiles = field(default_factory=Profiles)
    options: Mapping[str, Any] = field(default_factory=dict)  # as in run.json
    progress: Callable[[str], object] = lambda _: None
    waiting: Callable[[str], object] = lambda _: None
    tell: Callable[[str], object] | None = None  # what a person must see; default: `waiting`
    purse: Purse | None = None
    redacting: Callable[[Redactor], object] = lambda _: None  # gets each episode's redactor

    def policy(self, task: Task) -> Policy:
        return Policy(task.guards, self.profiles.guards, self.options)

    def redactor(self, task: Task) -> Redactor | None:
        if not (settings := self.policy(task).redact):
            return None
        self.redacting(redactor := Redactor(settings, task))
        return redactor


def bind(task: Task, seed: int, trial: int, variables: dict[str, str]) -> Task:
    if task.values is not None:
        return task
    # The nonce leads with a letter, so that it is never read as a number.
    everything = {**variables, "nonce": f"n{secrets.token_hex(4)}", **task.row(seed, trial)}
    wanted = {*task.placeholders(), *task.row(seed, trial), "nonce"}
    return task.bind({name: value for name, value in everything.items() if name in wanted})


def blank_record(task: Task, key: Key, conditions: Conditions) -> Episode:
    """An error, until an episode has been played into it."""
    episode = Episode(
        **key._asdict(),
        instruction=task.instruction,
        language=task.language,
        source=task.location,
        params=task.row(conditions.seed, key.trial),
        labels=task.labels,
        tags=task.tags,
        apps=task.apps,
        infeasible=task.infeasible,
        seed=conditions.seed,
        max_steps=conditions.policy(task).limited(task).step_budget,
        solution_steps=len(task.script) if task.route else None,
        min_score=conditions.min_score if task.min_score is None else task.min_score,
        started=datetime.now(UTC).isoformat(timespec="seconds"),
    )
    redactor = conditions.redactor(task)
    return redactor.masked(episode) if redactor else episode


def _no_other_agent() -> Agent:
    raise ConfigError(
        "--mobile-atomic builds a fresh agent for each subtask, which it cannot do for one that "
        "a fixture made. Name it with --agent=module:Factory."
    )


@dataclass
class Sitting:
    """Plays one episode into its record. `fault` is what made it an error, if anything did."""

    task: Task
    phone: Phone
    episode: Episode
    folder: EpisodeFolder
    conditions: Conditions
    fresh_agent: Callable[[], Agent] = _no_other_agent
    leg: Task | None = None  # the subtask that is being played alone
    fault: HarnessError | None = None
    _cleanup: ExitStack = field(default_factory=ExitStack)
    _link_is_down: bool = False
    _ahead: JudgingAhead | None = None

    def __post_init__(self) -> None:
        self._policy = self.conditions.policy(self.task)
        self._redactor = self.conditions.redactor(self.task)
        if self._redactor:
            self.folder = MaskingFolder(self.folder.path, self._redactor)

    def run(self, agent: Agent, judge: Judge, *, leave_as_is: bool = False) -> Episode:
        """With `leave_as_is`, the phone stays as the agent left it until `clean_up`."""
        episode, started = self.episode, time.monotonic()
        self.folder.write(episode)
        try:
            try:
                judge_fault = self._on_the_phone(agent, judge)
            except BaseException as error:
                self._clean_up_after(error)
                raise
            if not leave_as_is:
                self.clean_up()
        except Exception as error:
            self._blame(error)
            episode.end, episode.success = "error", None
        else:
            self._mask()
            self._judge(judge, judge_fault)
        self._mask()
        episode.seconds = round(time.monotonic() - started, 3)
        self.folder.write(episode)
        return episode

    def _mask(self) -> None:
        """The checks are done, so nothing needs the true text any more."""
        if self._redactor:
            self._redactor.mask_in_place(self.episode)
            if self.fault:
                self.fault.args = (self._redactor.text(str(self.fault)),)

    def clean_up(self) -> None:
        self._cleanup.close()

    def _clean_up_after(self, error: BaseException) -> None:
        """The first fault is the one to report. What is not undone stays on the undo list."""
        self._link_is_down = isinstance(error, LinkError) and not self.phone.link.answers()
        with suppress(HarnessError):
            self.clean_up()

    def _tear_down(self, stage: Stage) -> None:
        try:
            if not self._link_is_down:
                stage.tear_down()
        except TeardownFailed as failure:
            # It may miss what the agent failed to make. As an error, that would leave the mean.
            if self.episode.success is not False or not self.episode.phone:
                raise
            self.episode.phone.notes.append(str(failure))

    def _on_the_phone(self, agent: Agent, judge: Judge) -> HarnessError | None:
        """Returns the judge's fault, if that is all that kept the checks from being decided."""
        task, phone, episode, conditions = self.task, self.phone, self.episode, self.conditions
        episode.phone = describe_phone(phone, task)
        if self._redactor:
            require_ocr("Without it nothing can be masked, so no picture is taken.")
            if why := undecidable(task, self._redactor):
                raise ConfigError(f"The task cannot be judged: {why}.")
        if isinstance(agent, CommandAgent):
            refuse_for_a_program(self._policy.budget, conditions.purse)
        tell = conditions.tell or conditions.waiting
        warden = Warden(
            self._policy, task, phone, episode, self.folder, self._redactor, conditions.purse, tell
        )
        if task.reference_image:
            picture = _reference(task)
            picture = self._redactor.picture(picture, phone) if self._redactor else picture
            episode.reference_image = self.folder.add_picture("true.png", picture.png)
        self._cleanup.enter_context(exclusively(task.exclusive, conditions.waiting))
        check_health(task, phone, conditions.profiles)
        stage = Stage(task, phone, conditions.allow_wipe)
        self._cleanup.callback(self._tear_down, stage)
        stage.set_up()
        before = evaluate(task.precondition, Scene(phone, task))
        for result in before.results:
            if result.passed is None:
                raise before.faults[0]
            if not result.passed:
                raise SetupError(
                    f"The precondition `{result.check}` does not hold: "
                    f"expected {result.expected}, found {result.found}"
                )
        examiner = Examiner(task, phone, conditions.profiles.volatile)
        stage.do_earlier_subtasks(warden.perform_for_a_solution)
        examiner.begin(episode)
        threads, booted = set(threading.enumerate()), boot_mark(phone)
        try:
            self._judge_ahead(judge)
            end = self._play(agent, examiner, warden)
        finally:
            if self._ahead:
                self._ahead.stop()
        if end == "budget":
            warden.ran_out()
        if end == "budget" and episode.steps[-1].action["type"] == "invalid":
            phone.link.banned.update(set(threading.enumerate()) - threads)  # a hung agent's helpers
        if boot_mark(phone) != booted:  # the link came back, so nothing else has noticed
            raise PhoneError(f"{phone.serial} restarted during the episode.")
        findings = examiner.conclude(episode, end == "gave_up", partial(self._decide, judge))
        if end == "blocked":
            findings.results.insert(0, warden.breach())
        episode.checks = findings.results
        if findings.holds is False:
            findings.faults = [f for f in findings.faults if not isinstance(f, NotAsAssumed)]
        for fault in findings.faults:
            if not isinstance(fault, JudgeError | ModelError):
                raise fault
        if not findings.holds:  # also undecided: the judge may fail it later, without the phone
            check_health(task, phone, conditions.profiles)
        episode.end, episode.success = end, findings.holds
        return next(iter(findings.faults), None)

    def _judge_ahead(self, judge: Judge) -> None:
        """Not where a later step can change what the judge is shown of an earlier one."""
        options = self.conditions.options
        changing = self._redactor or any(map(options.get, ("popups", "popup_handler", "atomic")))
        if getattr(judge, "caches_calls", False) is True and not changing:
            self._ahead = JudgingAhead(judge, self.episode, self.folder)

    def _decide(self, judge: Judge, claim: str) -> Ruling:
        episode = self.episode
        if self._redactor:
            episode = self._redactor.masked(episode)
            if why := self._redactor.hides_from_the_judge(claim):  # learnt from a screen meanwhile
                raise ConfigError(f"The task cannot be judged: {why}.")
        ruling = decide_claim(claim, episode, self.folder, judge)
        self.episode.judging = episode.judging
        return ruling

    def _play(self, agent: Agent, examiner: Examiner, warden: Warden) -> End:
        task, conditions = self._policy.limited(self.task), self.conditions
        popups = Popups(self.phone, self.episode, conditions.options)

        def after_step(step: Step) -> None:
            examiner.after_step(step)
            if self._ahead:
                self._ahead.after_step(step)

        loop = Loop(
            self.phone,
            self.episode,
            self.folder,
            conditions.progress,
            after_step,
            popups,
            warden,
        )
        if not (task.subtasks and conditions.options.get("atomic")):
            return loop.run(agent, task)
        legs = legs_of(self.task)
        shares = sum(leg.step_budget for leg in legs)
        self.episode.max_steps = min(shares, self._policy.budget.steps or shares)
        ends: list[End] = []
        for number, leg in enumerate(legs, 1):
            if (steps_left := self.episode.max_steps - len(self.episode.steps)) <= 0:
                return "budget"
            limits = {"max_steps": min(leg.step_budget, steps_left), "time_limit": task.time_limit}
            self.leg = leg.model_copy(update=limits)
            ends.append(loop.run(self.fresh_agent() if ends else agent, self.leg, number))
            out_of_time = ends[-1] == "budget" and loop.seconds_used >= task.time_limit
            if ends[-1] == "blocked" or warden.spending.is_over or out_of_time:
                return ends[-1]
        return next((end for end in ends if end != "finished"), "finished")

    def _judge(self, judge: Judge, earlier_fault: HarnessError | None) -> None:
        """When only the judge breaks, the ending and what the state checks settled are kept."""
        steps = len(self.episode.steps)
        try:
            if earlier_fault:
                raise earlier_fault
            if self._ahead:
                self._ahead.wait()
            score_episode(
                self.episode,
                self.folder,
                judge,
                lambda index: self.conditions.progress(f"judging step {index + 1} of {steps}"),
            )
            for index, ms in self._ahead.ms.items() if self._ahead else ():
                self.episode.steps[index].verdicts[0].ms += ms
            self.episode.error = None
        except Exception as error:
            self._blame(error)

    def _blame(self, error: Exception) -> None:
        if not isinstance(error, HarnessError):
            trace = "".join(traceback.format_exception(error))
            error = HarnessError(f"pytest-mobile-agent itself failed. Please report this.\n{trace}")
        self.fault, self.episode.error, self.episode.score = error, str(error), None


def describe_phone(phone: Phone, task: Task) -> PhoneInfo:
    system = phone.system
    packages = filter(None, map(phone.apps.package, [*task.apps, *task.requires.apps]))
    return PhoneInfo(
        serial=phone.serial,
        kind=system.kind,
        model=system.properties.get("ro.product.model", ""),
        android=system.android,
        apps={package: phone.apps.version(package) for package in packages},
        notes=phone.notes,
    )


def phone_stub(phone: Phone) -> PhoneInfo:
    """All that can be said of a phone that may not answer."""
    known = "properties" in vars(phone.system)
    return PhoneInfo(serial=phone.serial, kind=phone.system.kind if known else "unknown")


def _reference(task: Task) -> Frame:
    try:
        return Frame.decode(task.beside(task.reference_image or "").read_bytes())
    except (OSError, ValueError) as error:
        raise SetupError(f"The reference image {task.reference_image}: {error}") from None
