"""Opening the run folder, anew or again."""

import argparse
import sys
from pathlib import Path
from typing import Any, cast

import pytest

from ..errors import ConfigError
from ..metrics.results import Results
from ..metrics.terms import OPTIONS, stored_baseline
from ..record import differences
from ..record.claim import earlier_run, sole_use
from ..record.folder import RunFolder
from ..record.models import Run
from .options import add_options, read_options
from .session import MobileSession


def inherit_terms(session: MobileSession) -> Results | None:
    """A resumed run keeps each term that is not given now. Gives the baseline, if it kept that."""
    config, options = session.config, session.options
    if not (config.getoption("mobile_resume") and config.getoption("mobile_run_dir")):
        return None
    path = _named_folder(config)
    if not (path / "run.json").is_file() or not (path / "run.json").stat().st_size:
        return None
    stored = RunFolder(path).read().options
    kept = {name: stored[name] for name in OPTIONS if stored.get(name) and not options[name]}
    options.update(kept)
    return stored_baseline(path, kept["baseline"]) if "baseline" in kept else None


def _named_folder(config: pytest.Config) -> Path:
    named = Path(config.getoption("mobile_run_dir")).expanduser()
    return (config.invocation_params.dir / named).resolve()


def open_folder(session: MobileSession, run: Run) -> Run | None:
    """Sets `session.run`. Gives the run that is being resumed, if there is one."""
    config, earlier = session.config, None
    named, resume = config.getoption("mobile_run_dir"), config.getoption("mobile_resume")
    if named:
        path = _named_folder(config)
        if not resume and (path / "run.json").exists():
            raise ConfigError(
                f"{path} already holds a run, and is never overwritten. Name another, or add "
                "--mobile-resume."
            )
        if not path.is_file():
            session.cleanup.enter_context(sole_use(path, _say_waiting))
            earlier = earlier_run(RunFolder(path)) if resume else None
        session.run = RunFolder(path) if earlier else RunFolder.create(path, run)
    else:
        session.run = RunFolder.create_under(config.rootpath, run)
        session.cleanup.enter_context(sole_use(session.run.path, _say_waiting))
    if earlier and (found := setup_differences(config, earlier, run)):
        raise refusal(session.run, found)
    return earlier


def refusal(folder: RunFolder, found: list[str]) -> ConfigError:
    listed = "".join(f"\n  {each}" for each in found)
    return ConfigError(
        f"{folder.path} cannot be resumed, since its episodes would not compare with new ones:"
        f"{listed}\nIt was started with: {folder.read().command}"
    )


def setup_differences(config: pytest.Config, then: Run, now: Run, *also_free: str) -> list[str]:
    free = [*differences.FREE_OPTIONS, *also_free]
    unknown = now.options.keys() - then.options.keys()
    return differences.in_setup(then, now, free, _defaults(config) if unknown else {})


def _say_waiting() -> None:
    print("mobile: waiting for the workers of the killed run to stop", file=sys.stderr, flush=True)


def _defaults(config: pytest.Config) -> dict[str, Any]:
    nothing_given = _NothingGiven(config)
    add_options(cast(pytest.Parser, nothing_given))
    return read_options(cast(pytest.Config, nothing_given))


class _NothingGiven:
    """Takes our options as a parser would, then answers as a config with no flag and no ini."""

    def __init__(self, config: pytest.Config) -> None:
        self._config, self._flags = config, argparse.ArgumentParser()
        self._ini: dict[str, Any] = {}
        self.addoption = self._flags.add_argument

    def getgroup(self, *_: str) -> "_NothingGiven":
        return self

    def addini(self, name: str, help: str, type: str = "string", **given: Any) -> None:
        self._ini[name] = given.get("default", {"string": "", "bool": False}.get(type, []))

    def getoption(self, name: str, default: Any = None) -> Any:
        return vars(self._flags.parse_args([])).get(name, default)

    def getini(self, name: str) -> Any:
        return self._ini[name]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._config, name)
