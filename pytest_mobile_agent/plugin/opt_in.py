"""Packs that act on real accounts stay out of a run that did not ask for them."""

import re
from pathlib import Path

import pytest

from .collect import task_of


def drop_unasked(config: pytest.Config, items: list[pytest.Item]) -> None:
    """A pack is asked for by its tag in -m, or by the path of its folder or of one of its files."""
    in_expression = set(re.findall(r"[\w.+-]+", config.getoption("markexpr") or ""))
    unasked = set(config.getini("mobile_opt_in")) - in_expression
    start = config.invocation_params.dir
    typed = config.args if config.args_source == pytest.Config.ArgsSource.ARGS else []
    named = {(start / each.partition("::")[0]).resolve() for each in typed}

    def wanted(item: pytest.Item) -> bool:
        task = task_of(item)
        packs = unasked.intersection(task.tags if task else ())
        return all(any(_names(path, item.path, pack) for path in named) for pack in packs)

    if dropped := [item for item in items if not wanted(item)]:
        config.hook.pytest_deselected(items=dropped)
        items[:] = filter(wanted, items)


def _names(named: Path, file: Path, pack: str) -> bool:
    file = file.resolve()
    return named == file or (file.is_relative_to(named) and pack in named.parts)
