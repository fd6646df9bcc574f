"""The record, format 1. Paths are relative to the episode's folder, so a run can be moved."""

from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

FORMAT = 1

End = Literal["finished", "gave_up", "budget", "loop", "collapse", "blocked", "error"]
Outcome = Literal["passed", "failed", "error"]

UNFINISHED = "The run stopped before this episode ended."


class Recorded(BaseModel):
    model_config = ConfigDict(extra="allow")  # what a later release adds survives a rewrite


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
    judge: str
    score: int
    reason: str
    raw: str | None = None
    tokens: Tokens = Tokens()
    ms: int = 0


class Step(Recorded):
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
    timings: dict[str, int] = {}
    tokens: Tokens = Tokens()
    scheduler_tokens: Tokens = Tokens()
    details: dict[str, Any] = {}
    score: int | None = None  # of the latest verdict
    reason: str | None = None
    verdicts: list[StepVerdict] = []


class CheckResult(Recorded):
    check: str
    expected: str
    found: str
    passed: bool | None  # None: it could not be read, which is an error and never a pass
    line: int = 0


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
    """Of an agent that is a program of its own."""

    exit_status: int | None = None  # None: it was stopped
    output: str = ""
    behind_the_gui: list[Intercepted] = []


class Episode(Keyed):
    format: int = FORMAT
    instruction: str = ""
    language: str = "en"
    source: str = ""  # file:line
    params: dict[str, str] = {}
    labels: dict[str, str] = {}
    tags: list[str] = []
    apps: list[str] = []
    infeasible: bool = False
    scripted: bool = False
    aids: list[str] = []  # what the agent was given besides pixels
    program: ProgramLog | None = None
    agent_class: str = ""
    judge: str = ""
    phone: PhoneInfo | None = None
    seed: int = 0
    max_steps: int = 0
    min_score: float = 0
    started: str = ""
    seconds: float = 0
    end: End = "error"
    # Until the episode is complete its record is an error, so a killed run fails closed.
    error: str | None = UNFINISHED
    success: bool | None = None
    score: float | None = None
    answer: str | None = None
    reference_image: str | None = None
    checks: list[CheckResult] = []
    steps: list[Step] = []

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


class Selected(Keyed):
    node: str


class Skipped(Keyed):
    reason: str


class Run(Recorded):
    format: int = FORMAT
    started: str = ""
    finished: str | None = None
    command: str = ""
    versions: dict[str, str] = {}
    options: dict[str, Any] = {}
    seed: int = 0
    agents: dict[str, dict[str, Any]] = {}
    judge: dict[str, Any] = {}
    phones: list[PhoneInfo] = []
    tasks: dict[str, str] = {}  # a hash for each id
    selected: list[Selected] = []
    skipped: list[Skipped] = []
