"""What `pma report` and `pma compare` do."""

from collections.abc import Callable
from pathlib import Path

from ..errors import ConfigError, HarnessError
from ..garbage import without_full_collections
from ..metrics.criteria import read_criteria, stored_criteria
from ..metrics.results import Results, StoredRun
from ..metrics.summary import summarise
from ..metrics.verdict import Criteria
from ..record.options import ReportOptions
from ..record.pictures import listed, lost_pictures
from ..report import summary_text
from ..report.markdown import tell_github
from ..report.rebuild import write_page, write_tables
from ..text import printable

Say = Callable[[str], object]

_MOST_WARNINGS = 10


@without_full_collections()
def report_on(
    runs: list[Path], out: Path | None, given: ReportOptions, say: Say, self_contained: bool = False
) -> int:
    """Writes the report and returns the exit status. That of one run goes into its folder."""
    results = Results.read(runs)
    own = results.runs[0].path if len(results.runs) == 1 else None
    out = (out or own or Path("mobile-report")).resolve()
    if out != own:
        _refuse_a_run_folder(out)
    return _publish(results, stored_criteria(results, given), out, given, say, self_contained)


@without_full_collections()
def compare_runs(
    new: Path, out: Path, given: ReportOptions, say: Say, self_contained: bool = False
) -> int:
    """Compares a run with the given baseline. Neither is changed, and stored gates are unused."""
    _refuse_a_run_folder(out)
    criteria = read_criteria(given)
    return _publish(Results.read([new]), criteria, out.resolve(), given, say, self_contained)


def missing_pictures(runs: list[StoredRun]) -> list[str]:
    """A warning for each episode that has lost pictures."""
    lines = [
        printable(f"Warning: {folder.path} is missing {listed(lost)}.")
        for stored in runs
        for episode in stored.episodes
        if (folder := stored.folders.get(episode.key))
        and (lost := lost_pictures(episode, folder, stored.run))
    ]
    if (more := len(lines) - _MOST_WARNINGS) > 0:
        return [*lines[:_MOST_WARNINGS], f"Warning: {more} more episodes are missing pictures."]
    return lines


def _refuse_a_run_folder(out: Path) -> None:
    if (out / "run.json").exists():
        raise ConfigError(f"{out} holds a run, whose own report would be lost. Name another --out.")


def _publish(
    results: Results,
    criteria: Criteria,
    out: Path,
    given: ReportOptions,
    say: Say,
    self_contained: bool = False,
) -> int:
    options = given.over(results.runs[0].run.stored_options)
    language, page = options.language, out / "report.html"
    summary = summarise(results, criteria, options.rank_by)
    write_tables(out, summary, results, language)
    write_page(page, summary, results, criteria, language, self_contained)
    for line in [*missing_pictures(results.runs), *summary_text.terminal_lines(summary)]:
        say(line)
    try:
        tell_github(summary, language)
    except HarnessError as error:
        say(str(error))
    say(f"Report: {page.as_uri()}")
    if gate := summary["gate"]:
        say(summary_text.last_line(gate))
    return 1 if gate and not gate["passed"] else 0
