"""A run's summary and report, from the record alone."""

from typing import Any

from ..metrics.summary import summarise
from ..record.files import write_bytes, write_json
from ..record.folder import RunFolder
from . import replay


def rebuild(run: RunFolder) -> dict[str, Any]:
    """Rewrites summary.json and report.html, and returns the summary."""
    summary, page = summarise(run.read(), run.episodes()), run.path / "report.html"
    write_json(run.path / "summary.json", summary)
    parts = ['<!DOCTYPE html><meta charset="utf-8">', replay.overview(summary)]
    parts += [replay.replay(folder, page) for folder in run.episode_folders()]
    write_bytes(page, "\n".join(parts).encode(errors="replace"))
    return summary
