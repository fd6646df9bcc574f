"""Options of the guards."""

from typing import Any

import pytest


def add_options(group: pytest.OptionGroup, parser: pytest.Parser) -> None:
    pass


def read_options(config: pytest.Config) -> dict[str, Any]:
    return {}
