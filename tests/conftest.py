import os
from contextlib import ExitStack

import pytest
from hypothesis import settings
from support import FULL
from support.runs import Project

from pytest_mobile_agent import Phone
from pytest_mobile_agent.specs.profiles import PhoneSettings
from pytest_mobile_agent.virtual import VirtualPhone

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=2000 if FULL else 100
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def apart_from_this_machine(monkeypatch, tmp_path_factory):
    """No test meets the developer's adb server, keys, locks or undo lists."""
    state = tmp_path_factory.mktemp("state")
    for name in list(os.environ):
        if name.startswith(("ANDROID_", "ADB_", "OPENAI_", "MOBILE_", "PYTEST_XDIST")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("MOBILE_AGENT_LOCK_DIR", str(state / "locks"))
    monkeypatch.setenv("XDG_STATE_HOME", str(state))
    for name in ("CI", "BUILD_NUMBER"):  # under these, pytest repeats each failure in its summary
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "200")


@pytest.fixture
def project(pytester):
    return Project(pytester)


@pytest.fixture
def serve():
    """`serve(profile)` starts a virtual phone for this test."""
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(VirtualPhone(*args, **options))


@pytest.fixture
def drive(serve):
    """`drive(profile, **settings)` gives the driver for a new virtual phone."""

    def connect(profile="", locale="en", **overrides):
        virtual = serve(profile, locale=locale)
        config = PhoneSettings(**{"settle_quiet_ms": 0, "reconnect_s": 2, **overrides})
        return Phone(virtual.host, virtual.port, virtual.serial, config)

    return connect
