"""Whether a run may ship. Whatever is unknown counts against it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from ..i18n import _, ngettext
from ..tasks.task import OWN_TASKS
from ..text import short_list
from .conditions import with_wording
from .figures import HEADLINES, Figures, markers_of
from .gates import COUNTS, Gate, metric_named
from .reruns import why_not_whole
from .results import AgentResults, Results
from .schema import Comparison, GateCheck, GateResult, GateVerdict


@dataclass
class Criteria:
    """What a run must meet to pass: its gates and its baseline."""

    gates: list[Gate] = field(default_factory=list)
    baseline: Results | None = None
    baseline_agent: str = ""
    max_drop: float | None = None
    obstacles: list[str] = field(default_factory=list)  # such as a baseline that has gone
    whole: bool = True  # False where one shard is judged by itself
    allow_other_judge: bool = False
    # In place of all the above, where runs stored different criteria: some entries, and theirs.
    separate: "list[tuple[Results, Criteria]]" = field(default_factory=list)

    @property
    def given(self) -> bool:
        own = self.gates or self.baseline or self.obstacles
        return bool(own) or any(criteria.given for _, criteria in self.separate)

    def baseline_of(self, name: str) -> Results | None:
        own = (criteria.baseline for group, criteria in self.separate if name in group.entries)
        return next(own, self.baseline)


def decide(results: Results, criteria: Criteria, comparisons: list[Comparison]) -> GateResult:
    """The verdict on a run, with every reason for it."""
    entries = list(results.entries.values())
    checks = [
        _check(gate, name, held)
        for base_name in results.base_names
        for gate in criteria.gates
        for name, held in _entries_for(
            gate, [each for each in entries if each.base_name == base_name]
        )
    ]
    closed = [*criteria.obstacles, *_run_errors(results)]
    closed += [each for entry in entries for each in _unaccounted(entry, criteria)]
    failures = [describe_check(each) for each in checks if not each["holds"]]
    failures += [
        _about(each["new"], _("worse than the baseline"))
        for each in comparisons
        if each["verdict"] == "worse"
    ]
    unsure = [
        _about(each["new"], why)
        for each in comparisons
        if each["verdict"] == "inconclusive"
        for why in (*each["obstacles"], *_why_unsure(each))
    ]
    verdict: GateVerdict = (
        "failed" if failures or closed else "inconclusive" if unsure else "passed"
    )
    return {
        "passed": verdict == "passed",
        "verdict": verdict,
        "reasons": [*closed, *failures, *unsure],
        "gates": checks,
        "failed_closed": closed,
        "warnings": _warnings(results, criteria, comparisons),
    }


def describe_check(check: GateCheck) -> str:
    return _about(check["label"], _about(check["gate"], check["found"]))


def _about(subject: str, text: str) -> str:
    return _("{subject}: {text}", subject=subject, text=text)


def untested(results: Results) -> list[str]:
    """The agents that had tasks selected and played none. That is no pass, even with no gate."""
    entries = results.entries.values()
    asked = {entry.base_name for entry in entries if entry.skipped or entry.not_run}
    return sorted(asked - {entry.base_name for entry in entries if entry.episodes})


def combine(gates: list[GateResult], unjudged: list[str]) -> GateResult:
    """The verdicts on entries that had criteria of their own, as one. The worst stands."""

    def merged(lists: Iterable[list[str]]) -> list[str]:
        return list(dict.fromkeys(line for lines in lists for line in lines))

    verdict = min((g["verdict"] for g in gates), key=("failed", "inconclusive", "passed").index)
    warnings = merged(gate["warnings"] for gate in gates)
    if unjudged:
        names = short_list(unjudged)
        warnings.append(_("Not judged, for want of a gate or a baseline: {names}.", names=names))
    return {
        "passed": verdict == "passed",
        "verdict": verdict,
        "gates": [each for gate in gates for each in gate["gates"]],
        "reasons": merged(gate["reasons"] for gate in gates),
        "failed_closed": merged(gate["failed_closed"] for gate in gates),
        "warnings": warnings,
    }


def _entries_for(gate: Gate, entries: list[AgentResults]) -> list[tuple[str, list[AgentResults]]]:
    """Which of an agent's entries a gate checks. Counts and totals are pooled, but no mean is."""
    if gate.metric in COUNTS or gate.metric.startswith("total_"):
        return [(entries[0].base_name, entries)]
    only = metric.only if (metric := metric_named(gate.metric)) else ""

    def concerned(entry: AgentResults) -> bool:
        markers = [
            [entry.suite.name or OWN_TASKS],
            *map(markers_of, entry.episodes),
            *(s.markers or () for s in entry.skipped),
        ]
        kinds = ["dataset" if entry.suite.is_dataset else "phone"]
        if any(episode.reward is not None for episode in entry.episodes):
            kinds.append("suite")
        if entry.suite.name and not entry.figures.scored and not entry.suite.is_dataset:
            kinds.append("suite")  # what is unknown counts against it
        fits = not only or only in kinds
        return fits and (not gate.marker or any(map(gate.covers, markers)))

    return [(each.name, [each]) for each in [*filter(concerned, entries)] or entries]


def _check(gate: Gate, name: str, entries: list[AgentResults]) -> GateCheck:
    value, why_not = _measure(gate, entries)
    holds = value is not None and gate.holds_for(value)
    if value is None:
        found = _("not measured: {why}", why=why_not)
    else:
        found = _("found {value}", value=_digits(value, gate))
    label = with_wording(name, (each for entry in entries for each in entry.episodes))
    return {
        "gate": gate.text,
        "agent": name,
        "label": label,
        "value": value,
        "holds": holds,
        "found": found,
    }


def _digits(value: float, gate: Gate) -> str:
    """The value, with enough digits that 0.79996 does not seem to miss 0.8 for no reason."""
    for places in range(3 if value >= 1 else 4, 15):
        shown = round(value, places)
        if gate.holds_for(shown) == gate.holds_for(value) and (shown or not value):
            break
    return f"{shown:.15g}"


def _measure(gate: Gate, entries: list[AgentResults]) -> tuple[float | None, str]:
    # A worker that dies early leaves an error with no labels, which may belong to any slice.
    figures = Figures(
        e
        for entry in entries
        for e in entry.episodes
        if gate.covers(markers_of(e)) or (e.outcome == "error" and not e.instruction)
    )
    if gate.metric in COUNTS:
        markers = [each.markers for entry in entries for each in entry.skipped]
        if gate.metric == "skipped" and gate.marker and None in markers:
            return None, _("the record does not have the markers of skipped tasks")
        skipped = sum(gate.covers(each or ()) for each in markers)
        if not figures.episodes and not skipped:
            return None, _("no episodes")
        return figures.errors if gate.metric == "errors" else skipped, ""
    metric = metric_named(gate.metric)
    assert metric is not None
    if not figures.scored:
        return None, _("no scored episodes")
    if any(map(metric.unmeasured, figures.scored)):
        return None, metric.lacking
    return metric.of(figures), metric.lacking


def _run_errors(results: Results) -> list[str]:
    """What went wrong with the runs, apart from their episodes."""
    found: list[str] = [] if results.entries else [_("no agent was run")]
    for stored in results.runs:
        errors = [_stored_error(line) for line in stored.run.troubles]
        if stored.run.finished is None:
            errors.append(_("the run did not finish"))
        if why := why_not_whole(stored):
            errors.append(why)
        if len(results.runs) > 1:
            errors = [_about(stored.path.name, each) for each in errors]
        found += errors
    return found


def _stored_error(line: str) -> str:
    """A line of run.json's `troubles` as a message. It is a fixed title, and perhaps details."""
    title, colon, details = line.partition(": ")
    return _about(_(title), details) if colon else _(line)


def _unaccounted(entry: AgentResults, criteria: Criteria) -> list[str]:
    """What has no verdict, and no gate that allows for it."""

    def allowed(metric: str, markers: Collection[str]) -> bool:
        return any(
            g.metric == metric and not g.at_least and g.covers(markers) for g in criteria.gates
        )

    errors = Figures(
        e for e in entry.episodes if e.outcome == "error" and not allowed("errors", markers_of(e))
    )
    skipped = [s for s in entry.skipped if not allowed("skipped", s.markers or ())]
    found = []
    errored = short_list({each.task for each in errors.episodes}, 3)
    if errors.voided:
        found.append(
            _(
                "{count} errored, {voided} of them voided in review ({names}), "
                "and no errors<=N allows it",
                count=errors.errors,
                voided=errors.voided,
                names=errored,
            )
        )
    elif errors.episodes:
        found.append(
            _(
                "{count} errored ({names}), and no errors<=N allows it",
                count=errors.errors,
                names=errored,
            )
        )
    if skipped:
        names = short_list({each.task for each in skipped}, 3)
        found.append(
            _(
                "{count} skipped ({names}), and no skipped<=N allows it",
                count=len(skipped),
                names=names,
            )
        )
    if entry.not_run:
        found.append(_("{count} selected but not run", count=len(entry.not_run)))
    if criteria.whole and entry.missing_shards:
        found.append(_("shards are missing: {names}", names=short_list(entry.missing_shards)))
    if not entry.figures.scored and not found:
        found.append(_("no scored episodes"))
    return [_about(entry.name, each) for each in found]


def _why_unsure(comparison: Comparison) -> list[str]:
    verdicts = [each["verdict"] for name in HEADLINES if (each := comparison[name])]
    drop, tasks = comparison["max_drop"], comparison["tasks"]
    if not verdicts:
        return [_("no episode can be compared with the baseline")]
    if "inconclusive" not in verdicts:
        return []
    if drop is None:
        return [_("lower than the baseline, on too few tasks ({count}) to test", count=tasks)]
    return [
        ngettext(
            "{count} task cannot rule out a drop of {drop:g} points",
            "{count} tasks cannot rule out a drop of {drop:g} points",
            tasks,
            drop=drop,
        )
    ]


def _warnings(results: Results, criteria: Criteria, comparisons: list[Comparison]) -> list[str]:
    found = gate_warnings(criteria.gates) if criteria.baseline is None else []
    if not criteria.whole and any(entry.missing_shards for entry in results.entries.values()):
        found.append(_("This is one shard. Gate the whole run with `pma report` on all of them."))
    olds = criteria.baseline.entries.values() if criteria.baseline else ()
    if unrun := {old.suite for old in olds} - {new.suite for new in results.entries.values()}:
        names = short_list({each.name or "the phone's tasks" for each in unrun})
        found.append(_("In the baseline, but not in this run: {names}.", names=names))
    if criteria.max_drop is None and any(each["verdict"] == "no_drop" for each in comparisons):
        found.append(
            _(
                "No drop was found, which does not rule one out. To require that, set a largest "
                "drop (--mobile-max-drop; for pma, --max-drop)."
            )
        )
    return found


def gate_warnings(gates: list[Gate]) -> list[str]:
    found: list[str] = [
        _("{gate} asks for almost nothing: a score runs from 0 to 100.", gate=gate.text)
        for gate in gates
        if gate.metric.startswith("score") and gate.at_least and 0 < gate.limit <= 1
    ]
    outcomes = ("success", "pass", "reward", "accuracy", "strict_accuracy")
    if gates and not any(g.at_least and g.metric.startswith(outcomes) for g in gates):
        found.append(
            _("No gate names success. An agent that quits early does well on steps, cost and time.")
        )
    return found
