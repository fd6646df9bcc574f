"""On the controller: properties for --junitxml."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest
from _pytest.junitxml import xml_key

from ..errors import HarnessError
from ..record.folder import EpisodeFolder
from ..report import sentences, text
from ..report.sheets import episode_row

_OF_AN_EPISODE = (
    *("agent", "task", "trial", "ending", "success", "score", "steps"),
    *("subtask_rate", "side_effects", "tokens", "cost", "judge", "phone"),
)
_OF_AN_AGENT = ("selected", "scored", "skipped", "errors", "success", "score", "steps", "scripted")


class JUnit:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._folders: dict[str, str] = {}

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if xml_key not in self._config.stash:
            return
        for folder in getattr(report, "mobile_episodes", ()):
            self._folders[report.nodeid] = folder
        # pytest takes the properties from the teardown's report.
        if report.when == "teardown" and (last := self._folders.pop(report.nodeid, None)):
            with suppress(HarnessError):
                row = episode_row(EpisodeFolder(Path(last)).reviewed())
                known = [(key, _value(row[key])) for key in _OF_AN_EPISODE if row[key] is not None]
                report.user_properties = [*report.user_properties, *known]

    def describe_suite(self, summary: dict[str, Any]) -> None:
        if (xml := self._config.stash.get(xml_key, None)) is None:
            return
        xml.add_global_property("mobile.headline", text.headline(summary))
        for name, agent in summary["agents"].items():
            for key in (key for key in _OF_AN_AGENT if agent[key] is not None):
                xml.add_global_property(f"mobile.{text.printable(name)}.{key}", _value(agent[key]))
        if gate := summary["gate"]:
            xml.add_global_property("mobile.gate", gate["verdict"])
            xml.add_global_property("mobile.gate.detail", sentences.last_line(gate))


def _value(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
