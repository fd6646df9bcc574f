"""Where things are in a run folder."""

import hashlib
import itertools
import re
import secrets
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import ClassVar, Protocol, TypeVar

from ..errors import ConfigError, RecordError
from .files import cannot, read_record, write_bytes, write_json
from .models import Episode, Key, Recorded, Run
from .reviews import read_log, with_reviews

DEFAULT_PARENT = ".mobile-runs"

R = TypeVar("R", bound=Recorded)


class Mirror(Protocol):
    """Keeps a scratch folder on another machine in step with the controller's, at `home`."""

    home: str

    def deliver(self) -> None: ...

    def fetch(self) -> None: ...


@dataclass(frozen=True)
class EpisodeFolder:
    """The files of one episode. With a `mask`, that is what its record is written through."""

    path: Path
    mirror: Mirror | None = field(default=None, compare=False)
    mask: Callable[[Episode], Episode] | None = field(default=None, compare=False)
    is_written: ClassVar[bool] = True

    @property
    def home(self) -> str:
        """Its path on the controller, which is the one to show."""
        return self.mirror.home if self.mirror else str(self.path)

    def fetch(self) -> None:
        """On another machine: brings the pictures here."""
        if self.mirror:
            self.mirror.fetch()

    def deliver(self) -> None:
        """On another machine: sends what has changed since the last `write`."""
        if self.mirror:
            self.mirror.deliver()

    def exists(self) -> bool:
        return (self.path / "episode.json").exists()

    def read(self) -> Episode:
        """The episode as the run and the judge left it."""
        return read_record(self.path / "episode.json", Episode)

    def reviewed(self) -> Episode:
        """The episode with its review applied: what counts, and what reports show."""
        return with_reviews(self.read(), read_log(self.path))

    def write(self, episode: Episode, *, under_way: bool = False) -> None:
        """A record that is `under_way` is not indented, which would take ten times as long."""
        assert episode.review is None, "a review is kept in its log, not in episode.json"
        # What was done on a real phone must be on record even after a power cut.
        real = episode.phone is not None and episode.phone.kind != "virtual"
        episode = self.mask(episode) if self.mask else episode
        if not under_way:
            episode.note_wordings()  # after masking, so that they hold nothing that it hides
        write_json(self.path / "episode.json", episode, flush=real, indent=None if under_way else 1)
        self.deliver()

    def add_picture(self, name: str, png: bytes) -> str:
        write_bytes(self.path / name, png)
        return name

    def add_made(self, name: str, make: Callable[[], bytes]) -> str:
        """Adds a picture that need not be made unless it is written or read."""
        return self.add_picture(name, make())

    def add_file(self, name: str, data: bytes) -> str:
        write_bytes(self.path / name, data)
        return name

    def add_record(self, name: str, record: Recorded) -> None:
        write_json(self.path / name, record)

    def record(self, name: str, kind: type[R]) -> R:
        """What `add_record` has stored. Raises RecordError if it is not there, or damaged."""
        return read_record(self.path / name, kind)

    def picture(self, name: str) -> bytes:
        if Path(name).name != name:  # a record from elsewhere must not make us read other files
            raise RecordError(f"{self.path} names the picture {name!r}, which is outside it.")
        try:
            return (self.path / name).read_bytes()
        except OSError as error:
            raise RecordError(f"Cannot read {self.path / name}: {error.strerror}.") from None

    def drop_pictures(self) -> None:
        """Removes the screenshots, and any video and log that an unjudged episode had kept."""
        for pattern in ("*.png", "sent_*.jpg", "*.mp4", "*.log"):
            for file in self.path.glob(pattern):
                file.unlink()
        self.deliver()


@dataclass(frozen=True)
class UnwrittenFolder(EpisodeFolder):
    """Stands for the folder of an episode that is not recorded. A judge can still get pictures.

    Nothing reaches the disk.
    """

    makers: dict[str, Callable[[], bytes]] = field(default_factory=dict, compare=False)
    records: dict[str, Recorded] = field(default_factory=dict, compare=False)
    is_written: ClassVar[bool] = False

    def write(self, episode: Episode, *, under_way: bool = False) -> None:
        pass

    def add_picture(self, name: str, png: bytes) -> str:
        return self.add_made(name, lambda: png)

    def add_made(self, name: str, make: Callable[[], bytes]) -> str:
        self.makers[name] = make
        return name

    def add_file(self, name: str, data: bytes) -> str:
        return name

    def add_record(self, name: str, record: Recorded) -> None:
        self.records[name] = record

    def record(self, name: str, kind: type[R]) -> R:
        found = self.records.get(name)
        return found if isinstance(found, kind) else super().record(name, kind)

    def picture(self, name: str) -> bytes:
        return self.makers[name]() if name in self.makers else super().picture(name)


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @classmethod
    def create(cls, path: Path, run: Run) -> "RunFolder":
        folder = cls(path)
        try:
            path.mkdir(parents=True, exist_ok=True)
            if (path / "episodes").exists():
                raise FileExistsError
            (path / "run.json").touch(exist_ok=False)  # of two runs that race, one loses here
        except FileExistsError:
            holds = "already holds a run" if path.is_dir() else "is a file"
            raise ConfigError(f"{path} {holds}, and is never overwritten. Name another.") from None
        except OSError as error:
            raise ConfigError(f"Cannot create the run folder {path}: {error.strerror}.") from None
        folder.write(run)
        return folder

    @classmethod
    def create_under(cls, root: Path, run: Run) -> "RunFolder":
        parent = root / DEFAULT_PARENT
        folder = cls.create(parent / f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}", run)
        write_bytes(parent / ".gitignore", b"*\n")
        return folder

    def read(self) -> Run:
        return read_record(self.path / "run.json", Run)

    def write(self, run: Run) -> None:
        write_json(self.path / "run.json", run)

    def episode_folders(self) -> list[EpisodeFolder]:
        """The folders of the episodes that count: at most one for each key."""
        found = sorted(self.path.glob("episodes/*/episode.json"))
        return [EpisodeFolder(path.parent) for path in found]

    def episodes(self) -> list[Episode]:
        """The episodes, with their reviews applied."""
        return [folder.reviewed() for folder in self.episode_folders()]

    def episode(self, key: Key) -> EpisodeFolder:
        return EpisodeFolder(self.path / "episodes" / _folder_name(key))

    def begin(self, key: Key) -> EpisodeFolder:
        """The folder for a new attempt.

        It replaces an attempt that was an error. It does not replace one that was scored:
        retrying failures until they pass would inflate every number.
        """
        folder = self.episode(key)
        if not folder.exists():
            shutil.rmtree(folder.path, ignore_errors=True)  # pictures that a kill left
        elif folder.read().outcome != "error":
            return self.aside("attempts", key)
        else:
            self.retire(key)
        return folder

    def retire(self, key: Key) -> None:
        """Moves the episode to `attempts`, where it does not count."""
        folder, aside = self.episode(key), self.aside("attempts", key)
        try:
            aside.path.rmdir()  # Windows renames onto no folder, even an empty one
            folder.path.replace(aside.path)
        except OSError as error:
            raise cannot("move", folder.path, error) from None

    def of_tests(self) -> list[EpisodeFolder]:
        """The folders of the episodes that `run_task` played."""
        return [EpisodeFolder(path.parent) for path in self.path.glob("tests/*/episode.json")]

    def aside(self, section: str, key: Key) -> EpisodeFolder:
        """A new folder for an episode that stays out of the summary."""
        parent = self.path / section
        for number in itertools.count(1):
            path = parent / f"{_folder_name(key)}.{number}"
            try:
                path.mkdir(parents=True)
            except FileExistsError:
                continue
            except OSError as error:
                raise cannot("create", path, error) from None
            break
        return EpisodeFolder(path)


def _folder_name(key: Key) -> str:
    """A name that is readable, and distinct even on a disk that ignores case."""
    parts = [key.task, key.agent, f"t{key.trial}", *filter(None, [key.variant])]
    safe = [
        re.sub(r"\W+", "_", part.lower()).encode()[:60].decode(errors="ignore") for part in parts
    ]
    if safe != parts:
        safe.append(hashlib.sha256(repr(parts).encode()).hexdigest()[:8])
    return "-".join(safe)
