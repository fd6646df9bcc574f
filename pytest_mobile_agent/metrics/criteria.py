"""The gates and the baseline that a run stored, so that its verdict can be reached again."""

from pathlib import Path

from ..errors import ConfigError, HarnessError
from ..i18n import _
from ..record.files import read_record, write_json
from ..record.models import FORMAT, Episode, Recorded, Run
from ..record.options import GateOptions
from .gates import Gate, parse_max_drop
from .reruns import why_not_whole
from .results import Results, StoredRun
from .verdict import Criteria

_COPY = "baseline.json"
_BULKY = {"thought", "raw", "details", "verdicts"}


class _CopiedRun(Recorded):
    path: str
    run: Run
    episodes: list[Episode]


class _Copy(Recorded):
    format: int = FORMAT
    source: str = ""  # the option that named it
    runs: list[_CopiedRun]


def read_criteria(options: GateOptions, baseline: Results | None = None) -> Criteria:
    """The criteria that the options set. Raises ConfigError for a bad gate or baseline."""
    gates = [Gate.parse(each) for each in options.gates]
    drop = parse_max_drop(options.max_drop) if options.max_drop else None
    if baseline is None and options.baseline:
        baseline = Results.read([Path(options.baseline)])
    if baseline is None and (drop or options.baseline_agent):
        raise ConfigError("A largest drop, or a baseline's agent, needs a baseline.")
    for stored in baseline.runs if baseline else ():
        if why := why_not_whole(stored):
            raise ConfigError(f"{stored.path} cannot be a baseline: {why}.")
    if baseline and not any(entry.figures.scored for entry in baseline.entries.values()):
        raise ConfigError(f"The baseline {baseline.runs[0].path} has no scored episode.")
    return Criteria(
        gates, baseline, options.baseline_agent, drop, allow_other_judge=options.allow_other_judge
    )


def keep_baseline(baseline: Results, source: str, folder: Path) -> None:
    """Copies the baseline into the run folder, since it may be deleted before the last review."""
    without = {"steps": {"__all__": _BULKY}, "program": True, "judging": True}
    runs = [
        {
            "path": str(stored.path),
            "run": stored.run.model_dump(),
            "episodes": [each.model_dump(exclude=without) for each in stored.episodes],  # type: ignore[arg-type]
        }
        for stored in baseline.runs
    ]
    write_json(folder / _COPY, {"format": FORMAT, "source": source, "runs": runs})


def stored_criteria(results: Results, given: GateOptions | None = None) -> Criteria:
    """The criteria that the runs stored. Each option that is `given` replaces the stored one."""
    given = given or GateOptions()
    options = [stored.run.stored_options.gate_options() for stored in results.runs]
    groups = results.by_runs()
    if len(groups) < 2 or all(each == options[0] for each in options):
        return _joint_criteria(results.runs, given)
    # One run's criteria are not imposed on the others of a leaderboard.
    separate = [(group, _joint_criteria(group.runs, given)) for group in groups]
    common = separate[0][1].baseline if given.baseline else None
    return Criteria(baseline=common, separate=separate)


def _joint_criteria(runs: list[StoredRun], given: GateOptions) -> Criteria:
    """The criteria of runs that merge: every gate, and the strictest of the rest."""
    stored = [each.run.stored_options for each in runs]
    with_baseline = [(run, own) for run, own in zip(runs, stored, strict=True) if own.baseline]
    allowed = [own.allow_other_judge for _run, own in with_baseline]
    joint = GateOptions(
        gates=list(dict.fromkeys(gate for each in stored for gate in each.gates)),
        baseline_agent=next((each.baseline_agent for each in stored if each.baseline_agent), ""),
        max_drop=min(
            (each.max_drop for each in stored if each.max_drop), key=parse_max_drop, default=""
        ),
        allow_other_judge=bool(allowed) and all(allowed),
    )
    options = given.over(joint)
    if given.baseline or not with_baseline:
        return read_criteria(options)
    # Shards may have had one baseline at different paths.
    if len({own.baseline for run, own in with_baseline if not run.shard}) > 1:
        obstacle = _("the merged runs stored different baselines: choose one with --baseline")
    else:
        first, own = with_baseline[0]
        try:
            baseline = stored_baseline(first.path, own.baseline)
        except HarnessError as error:
            obstacle = _("the baseline cannot be read: {error}", error=str(error))
        else:
            return read_criteria(options, baseline)
    criteria = read_criteria(GateOptions(gates=options.gates))
    criteria.obstacles.append(obstacle)
    return criteria


def stored_baseline(run: Path, source: str) -> Results:
    """A run's baseline: the folder itself while it holds the same run, and else the copy."""
    copy = read_record(run / _COPY, _Copy) if (run / _COPY).exists() else None
    if not copy or copy.source not in ("", source):  # a resumed run may have been given another
        return Results.read([Path(source)])
    copies = copy.runs
    try:
        live = Results.read(Path(each.path) for each in copies)
        if [stored.run.started for stored in live.runs] == [each.run.started for each in copies]:
            return live
    except HarnessError:
        pass
    return Results([StoredRun(Path(each.path), each.run, each.episodes) for each in copies])
