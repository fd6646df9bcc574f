"""Tags become markers, so a tag must not be one that already does something."""

import re
from pathlib import Path

import pytest

from ..specs.labels import LABELS

# Of plugins that may be installed tomorrow, or on a colleague's machine.
_WELL_KNOWN = {
    "anyio",
    "asyncio",
    "django_db",
    "flaky",
    "order",
    "repeat",
    "timeout",
    "xdist_group",
}

_OWN = pytest.StashKey[set[str]]()


def _registered(config: pytest.Config) -> set[str]:
    return {re.split(r"[(:]", line)[0].strip() for line in config.getini("markers")}


def remember_own_markers(config: pytest.Config) -> None:
    """Call before plugins add theirs: what is registered by then came from the ini file."""
    config.stash[_OWN] = _registered(config).union(*LABELS.values())


def claim_marker(config: pytest.Config, name: str) -> bool:
    """Registers the marker. False if it belongs to pytest or to another plugin."""
    if name in config.stash[_OWN]:
        return name not in _WELL_KNOWN
    if name in _WELL_KNOWN or (name in _registered(config) and not _in_a_conftest(config, name)):
        return False
    config.stash[_OWN].add(name)
    config.addinivalue_line("markers", f"{name}: tag of a mobile agent task")
    return True


def _in_a_conftest(config: pytest.Config, name: str) -> bool:
    """pytest does not say who registered a marker, so look for its line in the user's own code."""
    files = (getattr(each, "__file__", None) for each in config.pluginmanager.get_plugins())
    conftests = (Path(each) for each in files if str(each).endswith("conftest.py") and each)
    line = re.compile(rf"""["']markers["'],\s*["']{re.escape(name)}\b""")
    return any(line.search(path.read_text("utf-8", errors="replace")) for path in conftests)
