"""A run in their layout. It holds the scores that count, so reviews are applied."""

from pathlib import Path
from typing import Any

from PIL import Image

from ...errors import ConfigError
from ...judge.base import full_marked
from ...judge.rejudge import was_played
from ...record.files import write_bytes, write_json
from ...record.folder import EpisodeFolder, RunFolder
from ...record.models import Episode, Step, StepVerdict, partial_suffix
from . import moves
from .shapes import INITIAL, REFLECTED, REVIEWED

_MARKS = {"step": INITIAL, "reflection": REFLECTED, "human": REVIEWED}


def export_run(run: RunFolder, target: Path) -> tuple[int, list[str]]:
    """Writes a run in AgentCLUE-Mobile's shape.

    Gives how many episodes were written, and notes on those that are not whole.
    """
    if target.is_file() or (target.is_dir() and any(target.iterdir())):
        raise ConfigError(f"{target} is not an empty folder, and is never overwritten.")
    written, notes = 0, []
    for folder, episode in [(each, each.reviewed()) for each in run.episode_folders()]:
        name = folder.path.name
        if not was_played(episode) or (episode.review and episode.review.voided):
            notes.append(f"{name}: left out. {episode.error or 'It is a dataset example.'}")
            continue
        written += 1
        write_json(target / name / "trajectory.json", _trajectory(episode, folder))
        if episode.outcome == "error":
            notes.append(f"{name}: it has not been judged, so it has no judgement.json.")
        else:
            write_json(target / name / "judgement.json", _judgement(episode))
        if missing := _copy_pictures(episode, folder, target / name):
            notes.append(f"{name}: {missing} pictures are not in the run.")
    return written, notes


def _picture(number: int, suffix: str = "") -> str:
    return f"images/screenshot_step_{number:03}{suffix}.png"


def _copy_pictures(episode: Episode, folder: EpisodeFolder, target: Path) -> int:
    """Copies an episode's pictures, and gives how many are missing."""
    names = {"true.png": episode.reference_image}
    for step in episode.steps:
        names[_picture(step.index)] = step.before
        names[_picture(step.index, "_marked")] = step.marked
        names[_picture(step.index + 1)] = step.after or step.before
    wanted = {theirs: ours for theirs, ours in names.items() if ours}
    # A record that names a file elsewhere does not get it copied.
    own = {path.name for path in folder.path.glob("*.png") if not path.is_symlink()}
    there = {theirs: ours for theirs, ours in wanted.items() if ours in own}
    steps = {_picture(s.index, "_marked"): s for s in episode.steps if s.before in own}
    for theirs, ours in there.items():
        picture = full_marked(steps[theirs], folder) if theirs in steps else folder.picture(ours)
        write_bytes(target / theirs, picture)
    return len(wanted) - len(there)


def _screen_size(episode: Episode, folder: EpisodeFolder) -> moves.Size | None:
    for step in episode.steps:
        try:
            with Image.open(folder.path / step.before) as picture:
                return picture.size
        except OSError:
            continue
    stated = episode.judging.get("imported", {}).get("screen_size")
    return (stated[0], stated[1]) if stated else None


def _model_name(episode: Episode) -> str:
    """Their format has no other place to say that an episode is partial."""
    suffix = partial_suffix(episode.from_step)
    return episode.agent.removesuffix(suffix) + suffix


def _trajectory(episode: Episode, folder: EpisodeFolder) -> dict[str, Any]:
    size, steps = _screen_size(episode, folder), episode.steps
    read = sum(step.tokens.prompt or 0 for step in steps)
    wrote = sum(step.tokens.completion or 0 for step in steps)
    return {
        "task_id": episode.task,
        "model_name": _model_name(episode),
        "instruction": episode.instruction,
        "screen_size": size,
        "total_steps": len(steps),
        "max_steps": episode.max_steps,
        "hit_step_limit": episode.end == "budget",
        "total_prompt_tokens": read,
        "total_completion_tokens": wrote,
        "total_tokens": read + wrote,
        "final_screenshot": _picture(len(steps)),
        "steps": [_move(step, size) for step in steps],
    }


def _move(step: Step, size: moves.Size | None) -> dict[str, Any]:
    tokens = step.tokens
    return {
        "step_index": step.index + 1,
        "plan": "",
        **{key: step.details[key] for key in ("plan", "explain", "summary") if key in step.details},
        "thought": step.thought or "",
        **moves.theirs(step.action, size),
        **({"refused": step.refused} if step.refused else {}),
        "screenshot_before": _picture(step.index),
        "screenshot_marked": _picture(step.index, "_marked"),
        "screenshot_after": _picture(step.index + 1),
        "prompt_tokens": tokens.prompt,
        "completion_tokens": tokens.completion,
        "total_tokens": (tokens.prompt or 0) + (tokens.completion or 0) or None,
    }


def _judgement(episode: Episode) -> dict[str, Any]:
    total, valid = len(episode.steps), sum(step.score == 1 for step in episode.steps)
    return {
        "meta": {
            "instruction": episode.instruction,
            "success_criteria": "",
            "model_name": _model_name(episode),
            "judge_model": episode.judge,
            "evaluation_mode": "step_by_step_judge_no_gt",
        },
        "overall_score": episode.score,
        "overall_category": episode.grade,
        "overall_reason": f"共 {total} 步，正确 {valid} 步，得分 {episode.score}。",
        "step_scores": [_grade(step) for step in episode.steps],
    }


def _grade(step: Step) -> dict[str, Any]:
    layers = _overturns(step.verdicts)
    marked = " | ".join(f"{_MARKS[each.layer]} {each.reason}" for each in layers)
    return {
        "step_index": step.index + 1,
        "score": step.score,
        "reason": marked if len(layers) > 1 else layers[0].reason if layers else step.reason,
        "action_type": moves.theirs(step.action, None)["action_type"],
        "raw_output": (layers[0].raw if layers else None) or "",
        **({"layer_scores": [each.score for each in layers]} if len(layers) > 1 else {}),
    }


def _overturns(verdicts: list[StepVerdict]) -> list[StepVerdict]:
    """The latest judge's verdict, and each one after it that changed the score."""
    layers: list[StepVerdict] = []
    for verdict in verdicts:
        if verdict.layer == "step" or not layers:
            layers = [verdict]
        elif verdict.score != layers[-1].score:
            layers.append(verdict)
    return layers
