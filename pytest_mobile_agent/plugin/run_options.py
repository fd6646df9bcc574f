"""Options that split a run, or take one up again."""

import re
from typing import Any

import pytest


def add_options(group: pytest.OptionGroup, parser: pytest.Parser) -> None:
    group.addoption(
        "--mobile-resume",
        action="store_true",
        help="keep the finished episodes in --mobile-run-dir, and play the rest",
    )
    group.addoption(
        "--mobile-repeat-risky",
        action="store_true",
        help="let --mobile-resume and --reruns repeat an episode that may have sent or paid",
    )
    group.addoption("--mobile-shard", metavar="I/N", help="run the Ith of N parts of the selection")


def shard_of(config: pytest.Config) -> tuple[int, int] | None:
    if (text := config.getoption("mobile_shard")) is None:
        return None
    numbers = re.fullmatch(r"\s*([0-9]{1,4})\s*/\s*([0-9]{1,4})\s*", text)
    if not numbers or not 1 <= int(numbers[1]) <= int(numbers[2]):
        raise pytest.UsageError(
            f"--mobile-shard takes I/N, such as 1/4, with I from 1 to N and N up to 9999; "
            f"not {text!r}."
        )
    return int(numbers[1]), int(numbers[2])


def read_options(config: pytest.Config) -> dict[str, Any]:
    """Resuming is not among them: it says nothing about how episodes are played."""
    shard = shard_of(config)
    return {"shard": f"{shard[0]}/{shard[1]}" if shard else None}
