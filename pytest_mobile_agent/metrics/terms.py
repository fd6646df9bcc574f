"""The gates and the baseline that a run stored, so that its verdict can be reached again."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import ConfigError, HarnessError
from ..record.files import read_record, write_json
from ..record.models import FORMAT, Episode, Recorded, Run
from .gates import Gate, parse_max_drop
from .results import Part, Results
from .verdict import Terms

OPTIONS = ("gates", "baseline", "baseline_agent", "max_drop")  # in run.json
_COPY = "baseline.json"
_BULKY = {"thought", "raw", "details", "verdicts"}


class _CopiedRun(Recorded):
    path: str
    run: Run
    episodes: list[Episode]


class _Copy(Recorded):
    format: int = FORMAT
    runs: list[_CopiedRun]


def read_terms(options: Mapping[str, Any], baseline: Results | None = None) -> Terms:
    """Raises ConfigError for a mistyped gate, or a baseline that is of no use."""
    gates = [Gate.parse(each) for each in options.get("gates") or ()]
    drop = parse_max_drop(str(options["max_drop"])) if options.get("max_drop") else None
    if baseline is None and options.get("baseline"):
        baseline = Results.read([Path(options["baseline"])])
    if baseline is None and (drop or options.get("baseline_agent")):
        raise ConfigError("A largest drop, or a baseline's agent, needs a baseline.")
    if baseline and not any(entry.figures.scored for entry in baseline.entries.values()):
        raise ConfigError(f"The baseline {baseline.parts[0].path} has no scored episode.")
    return Terms(gates, baseline, options.get("baseline_agent") or "", drop)


def keep_baseline(baseline: Results, folder: Path) -> None:
    """A run is moved, and its baseline deleted, long before its last review."""
    without = {"steps": {"__all__": _BULKY}, "program": True, "judging": True}
    runs = [
        {
            "path": str(part.path),
            "run": part.run.model_dump(),
            "episodes": [each.model_dump(exclude=without) for each in part.episodes],  # type: ignore[arg-type]
        }
        for part in baseline.parts
    ]
    write_json(folder / _COPY, {"format": FORMAT, "runs": runs})


def stored_terms(results: Results, given: Mapping[str, Any] | None = None) -> Terms:
    """Each option that is `given` takes the place of the stored one."""
    given = {name: value for name, value in (given or {}).items() if value}
    stored = [{name: part.run.options.get(name) for name in OPTIONS} for part in results.parts]
    # One run's terms are not imposed on the others of a leaderboard. Those of a shard are.
    if not any(part.shard for part in results.parts) and stored.count(stored[0]) < len(stored):
        return read_terms(given)
    options = {name: next(filter(None, (each[name] for each in stored)), None) for name in OPTIONS}
    options["gates"] = list(dict.fromkeys(gate for each in stored for gate in each["gates"] or ()))
    if "baseline" in given or not options["baseline"]:
        return read_terms(options | given)
    holder = next(part for part in results.parts if part.run.options.get("baseline"))
    try:
        baseline = _stored_baseline(holder)
    except HarnessError as error:
        terms = read_terms({"gates": (options | given)["gates"]})
        terms.obstacles.append(f"the baseline cannot be read: {error}")
        return terms
    return read_terms(options | given, baseline)


def _stored_baseline(holder: Part) -> Results:
    """The folder, with its pictures and later reviews, while it holds the same run."""
    if not (holder.path / _COPY).exists():
        return Results.read([Path(holder.run.options["baseline"])])
    copies = read_record(holder.path / _COPY, _Copy).runs
    try:
        live = Results.read(Path(each.path) for each in copies)
        if [part.run.started for part in live.parts] == [each.run.started for each in copies]:
            return live
    except HarnessError:
        pass
    return Results([Part(Path(each.path), each.run, each.episodes) for each in copies])
