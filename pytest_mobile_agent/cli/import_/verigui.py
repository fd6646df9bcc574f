from pathlib import Path
from typing import Annotated

import typer


def verigui(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="Either JSON file.")],
    out: Annotated[Path | None, typer.Option(help="Default: task_specs/NAME.yaml.")] = None,
    max_steps: Annotated[int, typer.Option(min=1, help="For each task.")] = 300,
    judge: Annotated[
        bool, typer.Option(help="Without it an answer must have the very words, which is stricter.")
    ] = True,
) -> None:
    """Turn VeriGUI's JSON into tasks with subtasks and answer checks."""
    from ...tools.convert.verigui import import_json

    out = out or Path("task_specs", f"{file.stem}.yaml")
    count, causal = import_json(file, out, max_steps, judge)
    typer.echo(f"Wrote {count} tasks to {out}." + " They need --judge=vlm." * judge)
    if causal:
        typer.echo(f"Left out {causal} causal rows, which repeat a task from part of the way.")
