from pathlib import Path
from typing import Annotated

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


def compare(
    old: Annotated[
        Path, typer.Argument(parser=path, help="The baseline: a run, or a folder of its shards.")
    ],
    new: Annotated[
        Path, typer.Argument(parser=path, help="The run to judge, or a folder of its shards.")
    ],
    out: Annotated[Path, typer.Option(help="The folder for the report.")] = Path("mobile-compare"),
    baseline_agent: BaselineAgent = None,
    max_drop: MaxDrop = None,
    allow_other_judge: AllowOtherJudge = False,
    gate: Gates = None,
    lang: Language = None,
    self_contained: SelfContained = False,
) -> None:
    """Pair two runs by task and parameters, and fail when NEW is worse beyond noise."""
    from ..tools.reports import compare_runs

    given = {
        "gates": gate,
        "baseline_agent": baseline_agent,
        "max_drop": max_drop,
        "allow_other_judge": allow_other_judge,
        "report_lang": lang,
        "self_contained": self_contained,
    }
    raise typer.Exit(compare_runs(old, new, out, given, typer.echo))
