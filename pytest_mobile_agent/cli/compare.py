from pathlib import Path
from typing import Annotated

import typer

from . import _reporting as shared
from ._reporting import path


def compare(
    context: typer.Context,
    old: Annotated[
        Path, typer.Argument(parser=path, help="The baseline: a run, or a folder of its shards.")
    ],
    new: Annotated[
        Path, typer.Argument(parser=path, help="The run to judge, or a folder of its shards.")
    ],
    out: Annotated[Path, typer.Option(help="The folder for the report.")] = Path("mobile-compare"),
    baseline_agent: shared.BaselineAgent = None,
    max_drop: shared.MaxDrop = None,
    allow_other_judge: shared.AllowOtherJudge = False,
    gates: shared.Gates = None,
    report_lang: shared.Language = None,
    self_contained: shared.SelfContained = False,
) -> None:
    """Pair two runs by task and parameters, and fail when NEW is worse beyond noise."""
    from ..tools.reports import compare_runs

    raise typer.Exit(compare_runs(old, new, out, context.params, typer.echo))
