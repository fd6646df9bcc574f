"""Plain text about one episode or agent: why it failed, and how it is labelled."""

import unicodedata
from collections.abc import Iterable, Iterator

from ..actions import describe
from ..i18n import _, edited, join
from ..metrics.conditions import partial_note, wording_notes
from ..metrics.schema import Summary
from ..record.models import Episode, partial_suffix
from ..text import printable
from .recorded_text import as_message, as_own, as_phrase

_ENDINGS = {
    "premature": _("the agent said it was done"),
    "finished": _("the agent finished"),
    "gave_up": _("the agent gave up"),
    "budget": _("the agent ran out of steps or time"),
    "loop": _("the agent was going round in circles"),
    "blocked": _("a guard stopped the agent"),
    "collapse": _("the agent crashed or stayed unreadable"),
}
_MOST_STEPS_SHOWN = 12
_NO_VERDICT = _("no verdict. This is not the agent's failure, and is in no mean.")


def explain_failure(episode: Episode, replay: str) -> str:
    return printable(f"{_failure(episode)}\n\nReplay: {replay}")


def explain_error(message: str, source: str, replay: str | None) -> str:
    lines = [message, "", f"{source}: {_NO_VERDICT}"]
    return printable("\n".join(lines + ([f"Replay: {replay}"] if replay else [])))


def messages_in_the_explanation(episode: Episode) -> list[str]:
    """The parts of `explain_failure` or `explain_error` that a page can translate."""
    if episode.outcome == "error":
        return [as_message(episode.error or "", episode.wordings), _NO_VERDICT]
    return [] if episode.passed else [_failure(episode)]


def _failure(episode: Episode) -> str:
    if episode.offline:
        return join("\n", _misses(episode))
    lines = [*_what_failed(episode), f"{episode.source}: {episode.instruction}"]
    if missed := episode.first_missed_subtask:
        count, total = sum(bool(each.reached) for each in episode.subtasks), len(episode.subtasks)
        reached = _("Reached {count} of {total} subtasks. First missed:", count=count, total=total)
        lines += ["", reached, f"    {missed.number}. {missed.instruction}"]
    stops = [each for each in episode.interventions if each.step == len(episode.steps) - 1]
    stops = [each for each in stops if each.guard not in ("screen", "event", "injection")]
    if stops and episode.end in ("blocked", "loop", "budget"):
        why = as_message(stops[-1].detail, episode.wordings)
        lines += ["", _("Stopped by a guard: {why}", why=why)]
    for app, reason in dict.fromkeys((e.package, e.reason) for e in episode.crashes if e.unrelated):
        said = _(
            "{app} crashed in the background, which excuses no failure: {reason}",
            app=app,
            reason=reason,
        )
        lines += ["", said]
    return join("\n", [*lines, "", *_score(episode), *_last_words(episode)])


def _what_failed(episode: Episode) -> list[str]:
    if episode.success:
        low = _(
            "failed only on its score: the task is done, but its step score {score:g} is below "
            "{least:g}",
            score=episode.score,
            least=episode.min_score,
        )
        return [low, ""]
    path = episode.source.rpartition(":")[0]
    lines: list[str] = []
    for check in (each for each in episode.checks if each.passed is False):
        lines += [
            _("{place}: check failed: {check}", place=f"{path}:{check.line}", check=check.check),
            _("    expected: {text}", text=as_phrase(check.expected, episode.wordings)),
            _("    found:    {text}", text=as_phrase(check.found, episode.wordings)),
            "",
        ]
    return lines or [_("the task is not done"), ""]


def _score(episode: Episode) -> Iterator[str]:
    zeros = [step for step in episode.steps if step.score == 0]
    yield _(
        "Score {score:g} ({valid} of {total} steps, judged by {judge}; {least:g} needed). "
        "Ended as {ending}: {meaning}.",
        score=episode.score,
        valid=len(episode.steps) - len(zeros),
        total=len(episode.steps),
        judge=episode.judge,
        least=episode.min_score,
        ending=_(episode.ending),
        meaning=_ENDINGS.get(episode.ending, episode.ending),
    )
    if episode.judging.get("expected_steps") and not episode.success:
        yield _("    This judge gives points only for a task or subtask that is done.")
    for step in zeros[:_MOST_STEPS_SHOWN]:
        reason = as_message(step.reason or "", episode.wordings)
        yield _(
            "    step {number} scored 0: {action}: {reason}",
            number=step.index,
            action=describe(step.action)[:120],
            reason=edited(reason, lambda text: text[:1500].replace("\n", "\n        ")),
        )
    if len(zeros) > _MOST_STEPS_SHOWN:
        yield _("    and {count} more", count=len(zeros) - _MOST_STEPS_SHOWN)


def _last_words(episode: Episode) -> Iterator[str]:
    intercepted = episode.program.behind_the_gui if episode.program else []
    for command in list(dict.fromkeys(c.command for c in intercepted if not c.allowed))[:5]:
        yield _(
            "    the ADB proxy refused: {command} (see `allow` in its profile)",
            command=command[:120],
        )
    if episode.scripted and (thought := episode.steps[-1].thought):
        yield _("    last thought: {thought}", thought=as_own(thought, episode.wordings))


def _misses(episode: Episode) -> list[str]:
    """The missed steps of a dataset's example. The first one's check is the headline."""
    assert episode.offline is not None
    missed, wordings = [step for step in episode.steps if step.score == 0], episode.wordings
    lines: list[str] = [
        _(
            "{check}: expected {expected}, found {found}",
            check=check.check,
            expected=as_phrase(check.expected, wordings),
            found=as_phrase(check.found, wordings),
        )
        for check in episode.checks[:1]
    ]
    lines += ["", f"{episode.source}: {episode.instruction}"]
    for step in missed[:_MOST_STEPS_SHOWN]:
        picture = episode.offline["steps"][step.index]["picture"]
        place = _("    step {number}, {picture}", number=step.index, picture=picture)
        why = _("{subject}: {text}", subject=place, text=as_message(step.reason or "", wordings))
        lines.append(place if step is missed[0] else why)
        if step.raw:
            lines.append(_("        reply: {reply}", reply=repr(step.raw[:300])))
    return lines


def agent_notes(
    name: str, scripted: bool, aids: list[str], conditions: Iterable[str] = ()
) -> list[str]:
    """What sets an agent apart from a model that sees only pixels, under usual conditions."""
    notes: list[str] = [_("scripted")] if scripted else []
    if aids:
        notes.append(_("with {aids}", aids=join(" and ", aids)))
    unsaid = (each for each in conditions if each.rpartition(" ")[2] not in aids)
    return notes + [each for each in unsaid if each not in name.partition(" [")[2]]


def agent_label(name: str, scripted: bool, aids: list[str], conditions: Iterable[str] = ()) -> str:
    notes = agent_notes(name, scripted, aids, conditions)
    return _("{agent} ({notes})", agent=name, notes=join(", ", notes)) if notes else name


def label_in(episode: Episode) -> str:
    notes = wording_notes([episode])
    if episode.from_step and not episode.agent.endswith(partial_suffix(episode.from_step)):
        notes.append(partial_note(episode.from_step))
    return agent_label(episode.agent, episode.scripted, episode.aids, notes)


def label_of(summary: Summary, name: str) -> str:
    agent = summary["agents"][name]
    return agent_label(name, agent["scripted"], agent["aids"], agent["conditions"])


def width(text: str) -> int:
    """The columns that the text takes in a terminal."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
