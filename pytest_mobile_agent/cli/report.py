from pathlib import Path
from typing import Annotated, Literal

import typer

from ._reporting import (
    AllowOtherJudge,
    BaselineAgent,
    Gates,
    Language,
    MaxDrop,
    SelfContained,
    path,
)


def report(
    runs: Annotated[
        list[Path], typer.Argument(parser=path, help="Run folders, or folders of them.")
    ],
    out: Annotated[
        Path | None, typer.Option(help="Default: the run's folder; for several, mobile-report.")
    ] = None,
    gate: Gates = None,
    baseline: Annotated[
        Path | None,
        typer.Option(parser=path, metavar="RUN", help="A run, or a folder of its shards."),
    ] = None,
    baseline_agent: BaselineAgent = None,
    max_drop: MaxDrop = None,
    allow_other_judge: AllowOtherJudge = False,
    rank_by: Literal["success", "score"] | None = None,
    lang: Language = None,
    self_contained: SelfContained = False,
) -> None:
    """Build the leaderboard, summary and replays from stored runs, merge shards, and gate them.

    Gates and a baseline that the runs stored apply, unless others are given.
    """
    from ..tools.reports import report_on

    given = {
        "gates": gate,
        "baseline": baseline,
        "baseline_agent": baseline_agent,
        "max_drop": max_drop,
        "allow_other_judge": allow_other_judge,
        "rank_by": rank_by,
        "report_lang": lang,
        "self_contained": self_contained,
    }
    raise typer.Exit(report_on(runs, out, given, typer.echo))
