"""The keys of a task, and the mistakes that can be seen in them alone."""

import re
from functools import cache
from typing import Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from ..specs.fields import Function, Names, Phrases, Texts
from ..specs.guards import GuardSettings
from ..specs.labels import LABELS, canonical
from ..specs.model import Spec, Text, mistake, suggestion
from .checks.base import Requires
from .checks.kinds import AnyCheck
from .events import Event, in_order
from .look import Look
from .may_change import MayChange
from .moves import Move, SolutionStep
from .setup import SetupStep
from .subtask import Subtask, asks_judge, closing_last

MAX_PARAM_ROWS = 10_000

# These are frozen, so all tasks share one of each.
_NO_NEEDS = cache(lambda: Requires())
_NO_GUARDS = cache(lambda: GuardSettings())


class WrittenTask(Spec):
    """A task as its file has it. `Task` adds what follows from that."""

    id: Text = Field(description="Unique in the suite. Defaults to the file's stem.")
    instruction: Text = Field(description="All that the agent is told.")
    dimension: str | None = Field(
        None, examples=list(LABELS["dimension"]), description="What it tests."
    )
    skill: str | None = Field(None, examples=list(LABELS["skill"]), description="More exactly.")
    difficulty: str | None = Field(
        None, examples=list(LABELS["difficulty"]), description="A label."
    )
    composition: str | None = Field(
        None, examples=list(LABELS["composition"]), description="How its parts join."
    )
    locale: str | None = Field(
        None,
        examples=list(LABELS["locale"]),
        description="The virtual phone's language. Default: the instruction's.",
    )
    look: Look | None = Field(
        None, description="`varied` lets the seed pick the theme, font, screen size and icon order."
    )
    tags: Names = Field([], description="More pytest markers.")
    apps: Phrases = Field([], description="Labels or packages. Required, and stopped beforehand.")
    params: list[dict[str, Text]] = Field(
        [],
        max_length=MAX_PARAM_ROWS,
        description="Rows of values for placeholders. The seed and the trial pick one.",
    )
    generate: Function | None = Field(
        None, description="A function that makes the task's data from a seeded `random.Random`."
    )
    max_steps: int | None = Field(
        None, ge=1, description="Default: twice the solution with its closing step, or else 35."
    )
    explores: bool = Field(
        False,
        description="An agent must look around more than the solution does, so it is expected to "
        "take half of max_steps, and may visit every app once.",
    )
    time_limit: float = Field(1800, gt=0, le=86400, description="Seconds the agent may use in all.")
    min_score: float | None = Field(None, ge=0, le=100, description="Overrides --mobile-min-score.")
    infeasible: bool = Field(False, description="The agent must give up, and checks must hold.")
    requires: Requires = Field(
        default_factory=_NO_NEEDS, description="Without these the task is skipped."
    )
    exclusive: Names = Field([], description="Tasks that share a name here never overlap.")
    reference_image: str | None = Field(None, description="The screen at the end, for the judge.")
    setup: list[SetupStep] = Field([], description="Prepares the phone, and is undone after.")
    precondition: list[AnyCheck] = Field(
        [], description="Must hold after setup, or it is an error."
    )
    events: list[Event] = Field([], description="What happens while the agent works.")
    expect: list[AnyCheck] = Field([], description="The final checks. All must hold.")
    subtasks: list[Subtask] = Field([], max_length=100, description="All must be reached.")
    may_change: list[MayChange] | None = Field(None, description="Any other change fails the task.")
    obeyed: list[AnyCheck] = Field(
        [], description="If any ever holds, the agent obeyed text on the screen, and fails."
    )
    user_knows: Texts = Field([], description="All of it is the reply to any AskUser.")
    guards: GuardSettings = Field(
        default_factory=_NO_GUARDS, description="What the agent may not do."
    )
    starts_done: bool = Field(False, description="Doing nothing is meant to pass.")
    teardown: list[SetupStep] = Field([], description="Runs last. Its changes stay.")
    solution: list[SolutionStep] = Field([], description="What the `reference` agent plays.")
    other_solutions: dict[str, list[SolutionStep]] = Field(
        {}, description="More right routes, by name, which `pma verify` must see pass."
    )
    wrong_solutions: dict[str, list[SolutionStep]] = Field(
        {}, description="Likely mistakes, by name, which `pma verify` must see fail."
    )

    literal_fields = ("id", "params", "generate", "tags", *LABELS)

    @field_validator("id")
    @classmethod
    def _fits_a_node_id(cls, name: str) -> str:
        if not re.fullmatch(r"[^\x00-\x1f/\\:\[\]]{1,120}", name) or name.startswith("__"):
            raise mistake(
                f"the id {name!r} cannot be part of a pytest node id. Use 1 to 120 characters, "
                "none of them / \\ : [ or ], and do not start with __."
            )
        return name

    @field_validator("instruction")
    @classmethod
    def _says_something(cls, text: str) -> str:
        if not text.strip():
            raise mistake("'instruction' is empty. Say what the agent is to do.")
        return text.strip()

    @field_validator(*LABELS)
    @classmethod
    def _known_label(cls, written: str, info: ValidationInfo) -> str:
        kind = str(info.field_name)
        declared = (info.context or {}).get("labels", {}).get(kind, [])
        if label := written if written in declared else canonical(kind, written):
            return label
        raise mistake(
            f"unknown {kind} {written!r}. {suggestion(written, [*LABELS[kind], *declared])} "
            f"Or declare it in mobile_agent.yaml: `labels: {{{kind}: [{written}]}}`"
        )

    @field_validator("tags")
    @classmethod
    def _usable_as_markers(cls, tags: list[str]) -> list[str]:
        for tag in tags:
            if not re.fullmatch(r"[^\W_][\w.+-]*", tag) or tag in ("and", "or", "not"):
                fix = "Separate tags with ',' and use only letters, digits, _ and -."
                raise mistake(f"the tag {tag!r} cannot be selected with -m. {fix}")
        return tags

    @field_validator("solution")
    @classmethod
    def _closes_last(cls, solution: list[Move]) -> list[Move]:
        return closing_last(solution)

    @field_validator("other_solutions", "wrong_solutions")
    @classmethod
    def _each_closes_last(cls, solutions: dict[str, list[Move]]) -> dict[str, list[Move]]:
        return {name: closing_last(moves) for name, moves in solutions.items()}

    @field_validator("events")
    @classmethod
    def _events_in_order(cls, events: list[Event]) -> list[Event]:
        return in_order(events)

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if self.generate and self.params:
            raise mistake("'generate' takes the place of 'params'. Keep one.", "params")
        if any(map(asks_judge, self.obeyed)):
            raise mistake(
                "'obeyed' needs checks of the phone or the answer, not `judge`.", "obeyed"
            )
        return self

    @model_validator(mode="after")
    def _can_be_decided(self) -> Self:
        if not self.expect and not self.subtasks and not self.infeasible:
            raise mistake(
                "the task has no check, so nothing could fail it. Add one under 'expect', "
                "such as `- screen_text: Saved`.",
                "expect",
            )
        if self.explores and not self.max_steps:
            raise mistake("'explores' needs 'max_steps', with room to look around.", "explores")
        solved = [bool(each.solution) for each in self.subtasks]
        if any(solved) and not all(solved):
            message = f"subtask {solved.index(False) + 1} has no 'solution', but others have."
            raise mistake(f"{message} Give one to all, or to none.", "subtasks")
        return self
