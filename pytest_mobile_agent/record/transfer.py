"""A run folder as a worker on another machine sees it, and the controller's end of that.

The worker plays into a scratch folder. Each `write` of an episode returns only when the
controller has it on disk, pictures first. So the controller knows of a step before its action is
sent, whatever then becomes of the worker.
"""

import os
import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import RecordError
from .files import cannot, partial_of, write_bytes
from .folder import MIRRORS, EpisodeFolder, RunFolder
from .models import Key, Run

CHUNK = 1 << 20  # the most of a file that is on its way at one time
_RECORD = "episode.json"
_INSIDE = re.compile(r"\w[\w.-]{0,120}(/\w[\w.-]{0,120}){0,3}")  # no "..", root or drive


def _files(folder: Path) -> dict[str, tuple[int, int, int]]:
    """Each with a stamp that changes when the file does."""
    found = {p.relative_to(folder).as_posix(): p for p in folder.rglob("[!.]*") if p.is_file()}
    stats = {name: path.stat() for name, path in found.items()}
    return {name: (s.st_ino, s.st_mtime_ns, s.st_size) for name, s in stats.items()}


def _read(path: Path, offset: int) -> bytes:
    try:
        with path.open("rb") as file:
            file.seek(offset)
            return file.read(CHUNK)
    except OSError as error:
        raise cannot("read", path, error) from None


@dataclass
class _Mirror:
    path: Path
    ask: Callable[..., Any]
    home: str
    _known: dict[str, tuple[int, int, int]] = field(default_factory=dict)

    def deliver(self) -> None:
        files = _files(self.path)
        for name in sorted(files, key=lambda name: name == _RECORD):
            if files[name] != self._known.get(name):
                size = files[name][2]
                for offset in range(0, size or 1, CHUNK):
                    data = _read(self.path / name, offset)
                    self.ask("put", self.home, name, offset, data, offset + CHUNK >= size)
                self._known[name] = files[name]
        for name in self._known.keys() - files.keys():
            self.ask("remove", self.home, name)
            del self._known[name]

    def fetch(self, only: tuple[str, ...] = ("",)) -> None:
        """`only` has the beginnings of the names that are wanted."""
        for name, size in self.ask("sizes", self.home).items():
            if name.startswith(only) and name not in self._known:
                parts = (self.ask("get", self.home, name, at) for at in range(0, size, CHUNK))
                write_bytes(self.path / name, b"".join(parts))
        self._known.update(_files(self.path))


@dataclass(frozen=True)
class FarRun(RunFolder):
    """`path` is the worker's scratch folder."""

    ask: Callable[..., Any]

    def read(self) -> Run:
        return Run.model_validate(self.ask("run"))

    def episode(self, key: Key) -> EpisodeFolder:
        return self._mirror(self.ask("episode", tuple(key)), _RECORD, "reviews/")

    def begin(self, key: Key) -> EpisodeFolder:
        return self._mirror(self.ask("begin", tuple(key)))

    def aside(self, section: str, key: Key) -> EpisodeFolder:
        return self._mirror(self.ask("aside", section, tuple(key)))

    def clear(self) -> None:
        """After each item, so that the worker's disk never holds more than one."""
        for each in self.path.iterdir():
            MIRRORS.pop(each, None)
            shutil.rmtree(each, ignore_errors=True)

    def _mirror(self, home: str, *wanted: str) -> EpisodeFolder:
        try:
            path = Path(tempfile.mkdtemp(dir=self.path))
        except OSError as error:
            raise cannot("write in", self.path, error) from None
        mirror = MIRRORS[path] = _Mirror(path, self.ask, home)
        if wanted:
            mirror.fetch(wanted)
        return EpisodeFolder(path)


class Intake:
    """For one worker, which can reach only files inside the folders that it was given."""

    REQUESTS = ("run", "episode", "begin", "aside", "put", "remove", "sizes", "get")

    def __init__(self, run: RunFolder) -> None:
        self._run = run
        self._given: set[str] = set()
        self._partial: Path | None = None

    def run(self) -> dict[str, Any]:
        return self._run.read().model_dump()

    def episode(self, key: tuple[Any, ...]) -> str:
        return self._give(self._run.episode(Key(*key)))

    def begin(self, key: tuple[Any, ...]) -> str:
        return self._give(self._run.begin(Key(*key)))

    def aside(self, section: str, key: tuple[Any, ...]) -> str:
        if section not in ("attempts", "tests"):
            raise RecordError(f"A run folder has no section {section!r}.")
        return self._give(self._run.aside(section, Key(*key)))

    def put(self, folder: str, name: str, offset: int, data: bytes, last: bool) -> None:
        path = self._file(folder, name)
        if offset == 0 or self._partial is None:
            self.close()
            self._partial = partial_of(path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with self._partial.open("ab") as file:
                file.write(data)
            if last:
                os.replace(self._partial, path)
                self._partial = None
        except OSError as error:
            self.close()
            raise cannot("write", path, error) from None

    def remove(self, folder: str, name: str) -> None:
        self._file(folder, name).unlink(missing_ok=True)

    def sizes(self, folder: str) -> dict[str, int]:
        files = _files(self._file(folder, _RECORD).parent)
        return {name: stamp[2] for name, stamp in files.items() if _INSIDE.fullmatch(name)}

    def get(self, folder: str, name: str, offset: int) -> bytes:
        return _read(self._file(folder, name), offset)

    def close(self) -> None:
        """Drops a file that came only in part."""
        if self._partial:
            with suppress(OSError):
                self._partial.unlink()
        self._partial = None

    def _give(self, folder: EpisodeFolder) -> str:
        self._given.add(folder.home)
        return folder.home

    def _file(self, folder: str, name: str) -> Path:
        if folder not in self._given or not _INSIDE.fullmatch(name):
            raise RecordError(f"{name!r} is not a file in an episode's folder.")
        return Path(folder, name)
