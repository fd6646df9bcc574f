"""The options that name a model's endpoint."""

from typing import Annotated

import typer

Url = Annotated[str, typer.Option(metavar="URL", help="An OpenAI-compatible endpoint.")]
Model = Annotated[str, typer.Option(metavar="NAME", help="The model that it serves.")]
