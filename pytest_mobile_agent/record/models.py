"""The record, format 1. Paths are relative to the episode's folder, so a run can be moved."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from ..i18n import Wording, wordings_of
from .options import StoredOptions

FORMAT = 1

End = Literal["finished", "gave_up", "budget", "loop", "collapse", "blocked", "error"]
Outcome = Literal["passed", "failed", "error"]

ON_DEVICE = "on-device"  # among the aids: an assistant may use far more than the screen
EVENT = "event"  # the `guard` of an intervention that is one of the task's events

UNFINISHED = "The run stopped before this episode ended."
UNSCORED = "It waits for `pma judge`."
RECORDED_INPUT = "recorded input"  # the check that the steps are all that the agent did
CRASHED = "The worker process died during this episode."


class Recorded(BaseModel):
    # Extras are allowed so that what a later release adds survives a rewrite.
    model_config = ConfigDict(extra="allow", defer_build=True)


class Key(NamedTuple):
    """What makes an episode one of its kind in a run."""

    agent: str
    task: str
    trial: int = 1
    variant: str = ""  # tells apart the copies made by a user's parametrized fixture


class Keyed(Recorded):
    agent: str
    task: str
    trial: int = 1
    variant: str = ""

    @property
    def key(self) -> Key:
        return Key(self.agent, self.task, self.trial, self.variant)


class Tokens(Recorded):
    prompt: int | None = None
    completion: int | None = None


class StepVerdict(Recorded):
    layer: Literal["step", "reflection", "human"] = "step"
    judge: str  # for the human layer, the reviewer
    score: int
    reason: str
    raw: str | None = None
    tokens: Tokens = Tokens()
    ms: int = 0
    at: str = ""  # when a reviewer gave it


class Aim(Recorded):
    """The solution's touches whose targets were in view at a touch, numbered from 0."""

    hit: list[int] = []
    mistaken: list[int] = []  # it landed on another of their kind, such as the next row
    passed_over: list[int] = []  # it landed on a control of another kind


class Step(Recorded):
    """One action of the agent, with its pictures and verdicts."""

    index: int
    action: dict[str, Any]
    thought: str | None = None
    raw: str | None = None
    app: str | None = None  # in front before the action
    before: str
    marked: str
    after: str | None = None
    screen: int = 0  # steps that saw the same screen share this number
    changed: bool = False
    settled: bool = True
    refused: str | None = None
    aim: Aim | None = None
    user_reply: str | None = None  # to an ask_user
    subtask: int | None = None  # from 1: the one that was handed over alone (--mobile-atomic)
    timings: dict[str, int] = {}
    tokens: Tokens = Tokens()
    scheduler_tokens: Tokens = Tokens()
    details: dict[str, Any] = {}
    score: int | None = None  # of the latest verdict
    reason: str | None = None
    verdicts: list[StepVerdict] = []


class Discarded(Recorded):
    """A decision that was neither done nor scored, since the screen was replaced meanwhile."""

    step: int  # that the agent was asked for again
    action: dict[str, Any]
    thought: str | None = None
    raw: str | None = None
    picture: str  # that it had been shown
    ms: int = 0
    tokens: Tokens = Tokens()
    scheduler_tokens: Tokens = Tokens()


class Question(Recorded):
    """A `judge:` check with a `reference`, against which the agent's answer is graded."""

    text: str
    reference: str
    notes: bool = False  # whether what the agent noted counts too


class CheckResult(Recorded):
    check: str
    expected: str
    found: str
    passed: bool | None  # None: it could not be read, which is an error and never a pass
    line: int = 0
    # So that `judge:` checks can be decided again, wherever they are nested.
    claim: str | None = None
    step: int | None = None  # that the judge cited
    question: Question | None = None
    grade: int | None = None  # of the answer to `question`, from 0 to 10
    combine: Literal["all", "any", "not"] | None = None  # how `passed` follows from `parts`
    parts: "list[CheckResult]" = []
    subtask: int | None = None  # from 1: this check stands for that whole subtask


class SubtaskResult(Recorded):
    number: int  # from 1
    instruction: str
    reached: bool | None = False  # None: its checks could not be read
    step: int | None = None  # after which its checks first held


class SideEffect(Recorded):
    """A change that `may_change` does not allow."""

    where: str  # a setting, a provider, a database's table or a file
    kind: Literal["added", "removed", "changed"]
    before: str = ""
    after: str = ""


class Intervention(Recorded):
    """Something that the harness did, or noticed, beside the agent's steps."""

    step: int  # the step that it concerns, or came before
    guard: str  # risky, apps, budget, loop, popup and so on
    outcome: str  # blocked, refused, allowed, undone, dismissed and so on
    detail: str  # a sentence for the replay
    risk: str | None = None  # pay, delete, send, privacy or install


class AppCrash(Recorded):
    """One of the task's apps crashed, or did not respond."""

    package: str
    reason: str
    wanted: bool = False  # the task asks for it
    unrelated: bool = False  # in the background, so it does not excuse a failure


class Prices(Recorded):
    """The prices of a million tokens, in the user's own currency."""

    prompt: float = 0
    completion: float = 0


class Review(Recorded):
    """What the review log comes to. It is worked out on reading, and never stored."""

    reviewers: list[str] = []
    signed_off_by: str | None = None
    judge_score: float | None = None  # before any correction
    checked_success: bool | None = None  # before any override
    success_reason: str | None = None  # of the override that stands
    voided: str | None = None  # why it was not a fair test


class PhoneInfo(Recorded):
    serial: str
    kind: str
    model: str = ""
    android: str = ""
    apps: dict[str, str] = {}  # versions of the task's apps
    notes: list[str] = []  # such as a comfort setting that the phone refused


class Intercepted(Recorded):
    step: int  # the step that it came before
    command: str
    allowed: bool  # by the profile; otherwise it was refused


class ProgramLog(Recorded):
    """The output and exit status of an agent that is a program of its own."""

    exit_status: int | None = None  # None: it was stopped
    output: str = ""
    behind_the_gui: list[Intercepted] = []


class Episode(Keyed):
    """One attempt of an agent at a task: `episode.json`."""

    format: int = FORMAT
    episode_id: str = ""  # as the agent was told it
    instruction: str = ""
    language: str = "en"
    source: str = ""  # file:line
    suite: str = ""  # empty for the project's own tasks, and for a dataset's examples
    params: dict[str, str] = {}
    row: int | None = None  # of the task's `params`, from 0: redaction can make two look alike
    look: dict[str, str] = {}  # the parts that were set: theme, font_scale, screen, icon_order
    labels: dict[str, str] = {}
    tags: list[str] = []
    apps: list[str] = []
    infeasible: bool = False
    from_step: int = 0  # those before it were replayed or restored, so the episode is partial
    scripted: bool = False
    our_wording: bool = False  # a published agent was not given its makers' prompts
    aids: list[str] = []  # what the agent was given besides pixels
    program: ProgramLog | None = None
    agent_class: str = ""
    judge: str = ""
    phone: PhoneInfo | None = None
    machine: str = ""  # that played it, if that was not the controller's
    test: str = ""  # the node id of the ordinary test that played it
    seed: int = 0
    instance: int | None = None  # the trial whose values and look it had, if it was given one
    max_steps: int = 0
    min_score: float = 0
    started: str = ""
    seconds: float = 0
    end: End = "error"
    # Until the episode is complete its record is an error, so a killed run fails closed.
    error: str | None = UNFINISHED
    error_afterwards: str | None = None  # of a fixture, when the verdict was a failure
    success: bool | None = None
    reward: float | None = None  # from 0 to 1, by the checker of its suite
    score: float | None = None
    answer: str | None = None
    reference_image: str | None = None
    checks: list[CheckResult] = []
    subtasks: list[SubtaskResult] = []
    side_effects: list[SideEffect] | None = None  # None: they were not looked for
    obeyed: bool | None = None  # text on the screen. None: the task plants no orders
    interventions: list[Intervention] = []
    crashes: list[AppCrash] = []
    app_log: str | None = None  # this file and the videos are kept unless the episode passed
    videos: list[str] = []
    discarded: list[Discarded] = []
    solution_steps: int | None = None
    explores: bool = False
    solution_moves: int | None = None  # its steps that are not scrolls
    solution_touches: int | None = None  # that the steps' aims are numbered by
    # Of the solution, on the last screen of a premature finish. None: that is not known.
    playable_moves: list[int] | None = None
    prices: Prices | None = None
    judging: dict[str, Any] = {}  # the judge's own notes on how it worked
    offline: dict[str, Any] | None = None  # for an example of a dataset, which has no phone
    review: Review | None = None
    steps: list[Step] = []
    wordings: dict[str, Wording] = {}  # of our own sentences in it, so that a page can translate

    def note_wordings(self) -> None:
        texts = [self.error, *(self.phone.notes if self.phone else ())]
        texts += [each.detail for each in self.interventions]
        texts += [text for each in self.checks for text in (each.check, each.expected, each.found)]
        for step in self.steps:
            texts += [step.thought, step.refused, step.reason, *(v.reason for v in step.verdicts)]
        self.wordings = wordings_of(texts, self.wordings)

    @property
    def questions(self) -> tuple[str, ...]:
        """What the agent has asked the user."""
        return tuple(s.action["text"] for s in self.steps if s.action["type"] == "ask_user")

    @property
    def drawn_trial(self) -> int:
        """The trial that, with the seed, picks all that varies between episodes."""
        return self.instance or self.trial

    @property
    def step_score(self) -> float:
        """The share of valid steps, unless the judge can only see faults.

        Such a judge gives 1 to a useless step that it cannot tell from work, so its 1s earn
        nothing: the faults are weighed against the steps that the task is expected to take.
        """
        if not (expected := self.judging.get("expected_steps")):
            return round(100 * sum(step.score == 1 for step in self.steps) / len(self.steps), 2)
        faults = sum(step.score == 0 for step in self.steps)
        done = 1 if self.success else self.subtask_rate or 0
        return round(float(100 * done * expected / (expected + faults)), 2)

    @property
    def subtask_rate(self) -> float | None:
        # A success reached them all, also in a record that was judged again or left a note unsaid.
        reached = [bool(each.reached or self.success) for each in self.subtasks]
        return sum(reached) / len(reached) if reached else None

    @property
    def first_missed_subtask(self) -> SubtaskResult | None:
        missed = (each for each in self.subtasks if not each.reached)
        return None if self.success else next(missed, None)

    @property
    def cost(self) -> float | None:
        """The cost of the agent's tokens. None without prices or token counts."""
        return self.cost_of([*self.steps, *self.discarded])

    def cost_of(self, decisions: Sequence[Step | Discarded]) -> float | None:
        spent = [each for made in decisions for each in (made.tokens, made.scheduler_tokens)]
        if self.prices is None or all(t.prompt is None and t.completion is None for t in spent):
            return None
        read, wrote = sum(t.prompt or 0 for t in spent), sum(t.completion or 0 for t in spent)
        return (read * self.prices.prompt + wrote * self.prices.completion) / 1e6

    @property
    def excusing_crash(self) -> AppCrash | None:
        return next((each for each in self.crashes if not (each.wanted or each.unrelated)), None)

    @property
    def crash_excuse(self) -> str | None:
        """Why a failure would not be the agent's. No crash excuses breaking the rules."""
        went_round = any(c.check == RECORDED_INPUT and c.passed is False for c in self.checks)
        crash = self.excusing_crash
        if crash is None or went_round or self.end == "blocked":
            return None
        return f"{crash.package} crashed, which is not the agent's failure: {crash.reason}"

    @property
    def outcome(self) -> Outcome:
        if self.error is not None or self.score is None:
            return "error"
        return "passed" if self.success and self.score >= self.min_score else "failed"

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    @property
    def ending(self) -> str:
        """`end`, but "premature" where the agent declared a task done that was not."""
        return "premature" if self.end == "finished" and self.success is False else self.end

    @property
    def grade(self) -> str:
        if self.score is None:
            return ""
        floors = {"perfect": 100, "good": 80, "fair": 60, "poor": 0}
        return next(name for name, floor in floors.items() if self.score >= floor)


def partial_suffix(from_step: int) -> str:
    """What follows an agent's name to keep a partial episode apart from whole ones."""
    return f" (from step {from_step})" if from_step else ""


class Selected(Keyed):
    node: str


class Skipped(Keyed):
    reason: str
    markers: list[str] | None = None  # of its task, for gates; None if they were not recorded
    wordings: dict[str, Wording] = {}  # of the reason


class RerunNotes(Recorded):
    """How a rerun departs from the run whose failures it plays."""

    missing: list[str] = []  # node ids
    left_out: list[str] = []  # node ids that the command line did not select
    uncollected: list[str] = []  # files whose tasks that run never came to
    changed: list[str] = []  # tasks
    other_row: list[str] = []  # tasks that no longer have the row that failed
    risks: dict[str, str] = {}  # why an item is repeated only when the user says so, by node id


class Run(Recorded):
    """What was run, with which options, and how that ended: `run.json`."""

    format: int = FORMAT
    started: str = ""
    resumed: list[str] = []  # each time that it was taken up again
    finished: str | None = None
    command: str = ""
    versions: dict[str, str] = {}
    options: dict[str, Any] = {}
    seed: int = 0
    agents: dict[str, dict[str, Any]] = {}
    judge: dict[str, Any] = {}
    phones: list[PhoneInfo] = []
    tasks: dict[str, str] = {}  # a hash for each id
    suites: dict[str, str] = {}  # for each task that is of a suite, the suite's name
    code: dict[str, dict[str, str]] = {}  # for each task, hashes of the user's files that it runs
    selected: list[Selected] = []
    skipped: list[Skipped] = []
    whole_selection: str = ""  # of a shard: a hash of all that was selected before the split
    failed_tests: list[str] = []  # ordinary ones, until a resumed run runs them again
    uncollected: list[str] = []  # files, until a resumed run collects them
    troubles: list[str] = []  # errors of the session that no episode shows; a gate fails on any
    set_aside: list[str] = []  # why phones, or apps on them, were given up on
    other_judges: list[dict[str, Any]] = []  # that scored some of its episodes
    rerun: RerunNotes | None = None

    @property
    def stored_options(self) -> StoredOptions:
        """`options`, typed. The mapping is what is kept, so that unknown ones survive a rewrite."""
        return StoredOptions.read(self.options)

    @property
    def judges(self) -> list[dict[str, Any]]:
        """All its judges: `pma judge` may have given some of its episodes to another."""
        return [self.judge, *self.other_judges]
