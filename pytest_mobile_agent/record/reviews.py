"""The human layer: a log that only grows, and the episode as it stands after it.

Each entry is a file of its own, written atomically. So a kill tears nothing, and two reviewers
need no lock, even on a shared disk.
"""

import secrets
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from ..errors import RecordError
from .files import read_record, write_json
from .models import FORMAT, Episode, Recorded, Review, StepVerdict


class Entry(Recorded):
    format: int = FORMAT
    kind: Literal["step", "success", "void", "restore", "sign_off"]
    reviewer: str
    at: str = ""
    reason: str = ""
    step: int | None = None
    score: Literal[0, 1] | None = None  # of that step
    success: bool | None = None  # an override; for a sign-off, what the reviewer saw
    scores: list[Literal[0, 1]] = []  # that were signed off: a later judge does not change them


def read_log(episode_folder: Path) -> list[Entry]:
    return [read_record(path, Entry) for path in _files(episode_folder)]


def append(episode_folder: Path, entry: Entry) -> None:
    # Numbered rather than timed, since two reviewers' clocks may differ.
    name = f"{len(_files(episode_folder)):06}-{secrets.token_hex(4)}.json"
    at = entry.at or datetime.now(UTC).isoformat(timespec="seconds")
    write_json(episode_folder / "reviews" / name, entry.model_copy(update={"at": at}))


def _files(episode_folder: Path) -> list[Path]:
    return sorted(episode_folder.glob("reviews/[0-9]*.json"))


def with_reviews(episode: Episode, log: list[Entry]) -> Episode:
    """Changes `episode`. The latest entry wins. No review turns an error into a verdict."""
    if not log:
        return episode
    review = episode.review = Review(
        reviewers=list(dict.fromkeys(entry.reviewer for entry in log)),
        judge_score=episode.score,
        checked_success=episode.success,
    )
    scored, success = episode.outcome != "error", episode.success
    for entry in log:
        if entry.kind == "step":
            _give(episode, entry, entry.step, entry.score, entry.reason or "Confirmed.")
        elif entry.kind == "success":
            success, review.success_reason = entry.success, f"{entry.reviewer}: {entry.reason}"
        elif entry.kind == "sign_off":
            review.signed_off_by = entry.reviewer
            for step, score in zip(episode.steps, entry.scores, strict=False):
                if step.score != score:
                    _give(episode, entry, step.index, score, "Signed off with this score.")
            if entry.success not in (None, success):
                success, review.success_reason = entry.success, f"{entry.reviewer}: signed off so."
        else:
            review.voided = f"{entry.reviewer}: {entry.reason}" if entry.kind == "void" else None
    if scored:
        episode.success = episode.success if success is None else success
        episode.score = episode.step_score if episode.steps else episode.score
    if review.voided:
        episode.error, episode.success, episode.score = f"Voided by {review.voided}", None, None
    return episode


def _give(episode: Episode, entry: Entry, index: int | None, score: int | None, why: str) -> None:
    if index is None or score is None or not 0 <= index < len(episode.steps):
        raise RecordError(
            f"A review of {episode.task} scores step {index}, which it does not have."
        )
    step = episode.steps[index]
    step.verdicts.append(
        StepVerdict(layer="human", judge=entry.reviewer, score=score, reason=why, at=entry.at)
    )
    step.score, step.reason = score, why
