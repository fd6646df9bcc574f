from pathlib import Path
from typing import Annotated

import typer


def sft(
    run: Annotated[Path, typer.Argument(help="A run folder.")],
    dest: Annotated[Path | None, typer.Argument(help="A new folder. Default: RUN/sft.")] = None,
    test_share: Annotated[float, typer.Option(min=0, max=1, help="Of tasks, held out.")] = 0.1,
    seed: Annotated[int, typer.Option(help="Picks the tasks that are held out.")] = 0,
) -> None:
    """Write successful episodes' valid steps as chat-format training data."""
    from ...tools.convert.sft import export_sft
    from ...tools.judging import open_run

    dest = dest or run / "sft"
    counts = export_sft(open_run(run), dest, test_share, seed)
    typer.echo(f"Wrote {counts['train']} training and {counts['test']} test steps to {dest}.")
    if lost := counts["without a picture"]:
        typer.echo(f"{lost} steps were left out: their pictures were not kept.")
