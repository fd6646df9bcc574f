from pathlib import Path
from typing import Annotated

import typer

from ._endpoint import Model, Url

Models = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Repeatable. Default: every profile.")
]


def doctor(
    phone: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="As for pytest; repeatable. Default: adb."),
    ] = None,
    agent: Models = None,
    agent_url: Url = "",
    agent_model: Model = "",
    judge: Models = None,
    judge_url: Url = "",
    judge_model: Model = "",
    tasks: Annotated[
        Path | None,
        typer.Option(exists=True, help="The tasks whose apps are needed. Default: task_specs."),
    ] = None,
) -> None:
    """Check phones and model endpoints, and say how to fix what is wrong."""
    from ..specs.profiles import find_profiles
    from ..tools.doctor import examine_models, examine_phones, needed_apps

    profiles = find_profiles(Path.cwd())
    endpoints = {"agent": (agent, agent_url, agent_model), "judge": (judge, judge_url, judge_model)}
    named_a_model = any(any(each) for each in endpoints.values())
    phones = phone or ([] if named_a_model else ["adb"])
    apps = needed_apps(tasks or Path("task_specs"), profiles) if phones else []
    sections = [
        examine_phones(phones, profiles, apps),
        *(
            examine_models(kind, names or [], url, model, profiles, everything=not named_a_model)
            for kind, (names, url, model) in endpoints.items()
        ),
    ]
    problems = 0
    for title, findings in (each for section in sections for each in section):
        typer.secho(title, bold=True)
        for finding in findings:
            colour = {"ok": "green", "warn": "yellow", "FAIL": "red"}[finding.level]
            typer.echo(
                f"  {typer.style(f'{finding.level:4}', fg=colour)}  {finding.topic}: {finding.text}"
            )
            if finding.fix:
                typer.echo(f"        fix: {finding.fix}")
            problems += finding.level == "FAIL"
    typer.echo(f"\n{problems} problem{'s' * (problems != 1)} to fix." if problems else "\nReady.")
    raise typer.Exit(int(problems > 0))
