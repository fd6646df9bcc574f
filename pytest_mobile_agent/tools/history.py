"""What `pma history` does."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ..errors import ConfigError, HarnessError
from ..i18n import _
from ..metrics.history import series_of
from ..metrics.reruns import why_not_whole
from ..metrics.results import Results, StoredRun, runs_at
from ..record.files import write_bytes
from ..record.folder import RunFolder
from ..report.history import history_page, terminal_lines
from ..text import printable


def write_history(
    paths: Sequence[Path], out: Path, language: str | None, say: Callable[[str], object]
) -> None:
    left_out: list[str] = []
    runs = _read(paths, left_out)
    for line in left_out:
        say(printable(line))
    if not runs:
        raise ConfigError("There is no whole run to show.")
    out, series = out.resolve(), series_of(runs)
    if (out.parent / "run.json").exists():
        raise ConfigError(f"{out} is inside a run, which is never changed. Name another --out.")
    language = language or runs[-1][1].runs[0].run.stored_options.language
    write_bytes(out, history_page(series, left_out, out, language).encode(errors="replace"))
    for line in (line for each in series for line in terminal_lines(each)):
        say(line)
    say(f"Page: {out.as_uri()}")


def _read(paths: Sequence[Path], left_out: list[str]) -> list[tuple[str, Results]]:
    """The runs with their names, oldest first. Adds to `left_out` why any is not among them."""

    def leave_out(path: Path, why: str) -> None:
        left_out.append(_("{name} is left out: {why}", name=path.name, why=why))

    whole = []
    for folder in dict.fromkeys(each.resolve() for path in paths for each in _folders(path)):
        try:
            stored = StoredRun.read(RunFolder(folder))
            if why := why_not_whole(stored):
                leave_out(folder, why)
            elif not (stored.episodes or stored.run.selected):
                leave_out(folder, _("it selected no task"))
            else:
                whole.append(stored)
        except HarnessError as error:
            leave_out(folder, str(error))
    found = []
    for parts in _with_shards_joined(sorted(whole, key=lambda each: each.run.started)):
        path = parts[0].path.parent if len(parts) > 1 else parts[0].path
        try:
            found.append((path, Results(parts)))
        except HarnessError as error:
            leave_out(path, str(error))
    names = [path.name for path, _results in found]
    return [
        (path.name if names.count(path.name) == 1 else f"{path.parent.name}/{path.name}", results)
        for path, results in found
    ]


def _folders(path: Path) -> list[Path]:
    """A run, the runs in a folder, or the shards in each of its folders."""
    if (path / "run.json").exists():
        return [path]
    inside = [file.parent for depth in ("*", "*/*") for file in path.glob(f"{depth}/run.json")]
    return sorted(inside) or runs_at(path)


def _with_shards_joined(runs: list[StoredRun]) -> list[list[StoredRun]]:
    """Shards that lie side by side are one run, until one of their numbers comes again."""
    groups: list[list[StoredRun]] = []
    latest: dict[object, list[StoredRun]] = {}
    for stored in runs:
        run, shard = stored.run, stored.shard
        family = shard and (stored.path.parent, shard[1], run.whole_selection, *sorted(run.agents))
        group = latest.get(family) if shard else None
        if group is None or any(each.shard == shard for each in group):
            group = latest[family] = []
            groups.append(group)
        group.append(stored)
    return groups
