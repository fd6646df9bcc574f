"""What a judge is shown, and what it gives back. It works from the record alone."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from ..record.folder import EpisodeFolder
from ..record.models import Episode, Step


@dataclass(frozen=True)
class Evidence:
    """One step of an episode. Pictures are PNG bytes."""

    episode: Episode
    folder: EpisodeFolder
    index: int

    @property
    def step(self) -> Step:
        return self.episode.steps[self.index]

    @property
    def earlier(self) -> list[Step]:
        """The steps before this one, with their verdicts."""
        return self.episode.steps[: self.index]

    @property
    def is_last(self) -> bool:
        return self.index == len(self.episode.steps) - 1

    @property
    def shows_reference(self) -> bool:
        return self.is_last and self.episode.reference_image is not None

    @property
    def marked(self) -> bytes:
        return self.folder.picture(self.step.marked)

    @property
    def after(self) -> bytes:
        """For the last step, the task's reference image if it has one."""
        name = self.episode.reference_image if self.shows_reference else self.step.after
        return self.folder.picture(name or self.step.before)


@dataclass(frozen=True)
class Verdict:
    score: int  # 1: correct, and it moves the task forward. Else 0.
    reason: str
    raw: str | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


@dataclass(frozen=True)
class Ruling:
    holds: bool
    reason: str
    step: int | None = None  # that proves it


class Judge(Protocol):
    """Called for each step in order. Raising makes the episode an error, never a 0."""

    def score_step(self, evidence: Evidence) -> Verdict: ...


@runtime_checkable
class Decider(Protocol):
    """A judge that can also decide `judge:` checks. `evidence` is the last step."""

    def decide(self, claim: str, evidence: Evidence) -> Ruling: ...
