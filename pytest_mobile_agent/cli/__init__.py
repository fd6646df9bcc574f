"""`pma`: the command for all that is not a test run."""

import sys

import typer

from ..errors import HarnessError
from . import doctor, init, phone, schema

app = typer.Typer(
    help="Tools for pytest-mobile-agent. To run tasks, use `pytest --agent=NAME`.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (init.init, phone.phone, doctor.doctor, schema.schema):
    app.command()(_command)


def main() -> None:
    try:
        app(prog_name="pma")
    except HarnessError as error:
        print(f"pma: {error}", file=sys.stderr)
        sys.exit(2)
