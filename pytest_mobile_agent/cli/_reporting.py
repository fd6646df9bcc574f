"""The options that `pma report` and `pma compare` share."""

from typing import Annotated, Literal

import typer

Gates = Annotated[
    list[str] | None, typer.Option(metavar="EXPR", help="As for --mobile-gate; repeatable.")
]
BaselineAgent = Annotated[
    str, typer.Option(metavar="NAME", help="Default: the namesake, or the baseline's only agent.")
]
MaxDrop = Annotated[
    str | None, typer.Option(metavar="N", help="Pass only when a drop of N points is ruled out.")
]
Language = Annotated[Literal["en", "zh"] | None, typer.Option(help="Default: the run's.")]
SelfContained = Annotated[
    bool, typer.Option("--self-contained", help="Put the pictures into the page.")
]
