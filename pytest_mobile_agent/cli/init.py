import shlex
from pathlib import Path
from typing import Annotated

import typer


def init(folder: Annotated[Path, typer.Argument(help="Created if need be.")] = Path()) -> None:
    """Start a project: the bundled tasks, a sample mobile_agent.yaml and a pytest.ini."""
    from ..tools.init import start_project

    written, kept = start_project(folder)
    for path in kept:
        print(f"Kept your {path}")
    print(f"Wrote {len(written)} files. Now:\n")
    print(f"    cd {shlex.quote(str(folder))}\n    pytest --agent=reference -m smoke -n 4")
