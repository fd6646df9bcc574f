"""A snapshot of an episode: its phone, its own state and its pictures."""

import io
import os
import pickle
import platform
import shutil
import tempfile
import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from PIL import Image
from zlib_ng import zlib_ng

from ..agents.base import AnyAgent, PastStep, Traits
from ..android.unrecorded import UnrecordedWatch
from ..device import Device, LogLine
from ..errors import SnapshotRefused
from ..frozen import Frozen, Reducers, dump
from ..record.files import cannot, write_bytes
from ..record.folder import EpisodeFolder, UnwrittenFolder
from ..record.requests import ModelRequest
from ..specs.model import Spec
from ..tasks.changes import snapshot as phone_state
from ..tasks.task import Task
from ..vision.frame import Frame
from .choices import Named
from .context import Context
from .guards.policy import Policy
from .motion import SelfMotion
from .phones import hold_snapshot

_KIND = b"pytest-mobile-agent snapshot"
_PICTURES = (".png", ".jpg")
_NEVER_CHANGE = (
    *(Spec, Policy, Traits, PastStep, ModelRequest, LogLine, Path),
    *(Frame, Image.Image, phone_state.Snapshot),
)
# The services of a phone that remember something of the episode.
_WITH_STATE = ("log", "interruptions", "display")


class Pictures:
    """The pictures that an episode had, which outlast its folder."""

    def __init__(self, makers: Mapping[str, Callable[[], bytes]]) -> None:
        self._makers = dict(makers)
        self._kept, self._names = Path(), list[str]()  # the folder and the names of its files

    @classmethod
    def of(cls, folder: EpisodeFolder) -> "Pictures":
        if isinstance(folder, UnwrittenFolder):
            return cls(folder.makers)
        pictures = cls({})
        if names := [each for each in os.listdir(folder.path) if each.endswith(_PICTURES)]:
            kept = Path(tempfile.mkdtemp(prefix="pma-snapshot-"))
            weakref.finalize(pictures, shutil.rmtree, kept, ignore_errors=True)
            pictures._kept, pictures._names = kept, names
            _link(names, folder.path, kept)
        return pictures

    def put_in(self, folder: EpisodeFolder) -> None:
        for name, make in self._makers.items():
            folder.add_made(name, make)
        if folder.is_written:
            _link(self._names, self._kept, folder.path)
        else:
            for name, png in self._contents().items():
                folder.add_picture(name, png)

    def _contents(self) -> dict[str, bytes]:
        return {name: (self._kept / name).read_bytes() for name in self._names}

    def __reduce__(self) -> tuple[Any, ...]:
        makers = {name: partial(bytes, png) for name, png in self._contents().items()}
        return Pictures, (self._makers | makers,)


def _link(names: list[str], source: Path, target: Path) -> None:
    """Gives the files second names. That is safe, as a record's files are replaced, not edited."""
    try:
        target.mkdir(parents=True, exist_ok=True)
        for name in names:
            try:
                os.link(f"{source}/{name}", f"{target}/{name}")
            except OSError:  # on another disk
                write_bytes(target / name, (source / name).read_bytes())
    except OSError as error:
        raise cannot("copy the pictures of", source, error) from None


@dataclass(frozen=True, eq=False, repr=False)
class Snapshot:
    """An episode at one moment, from `Environment.snapshot`. It can be restored many times."""

    task: Task
    """The task, with the episode's values filled in."""
    steps: int
    """How many steps had been taken."""
    conditions: Mapping[str, object]  # that an environment must share to restore it
    seed: int
    episode_id: str
    agent_name: str
    traits: Traits
    state: Frozen
    pictures: Pictures
    name_on_the_phone: str
    phone_image: object  # of a virtual phone in this process; any other keeps its own
    agent: Named[AnyAgent] | None = field(default=None)

    def __repr__(self) -> str:
        return f"<Snapshot of {self.task.id} after {self.steps} steps>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file, which holds all of the phone's data, unredacted."""
        write_bytes(Path(path), self.to_bytes())

    def to_bytes(self) -> bytes:
        """What `save` writes, to send to another process."""
        if self.phone_image is None:
            raise SnapshotRefused(
                "This snapshot is kept by its phone, and cannot be saved to a file. That of a "
                "virtual phone can, if this process started it."
            )
        buffer = io.BytesIO()
        try:
            dump(replace(self, agent=None), buffer)
        except (TypeError, pickle.PicklingError) as error:
            raise SnapshotRefused(f"{self!r} cannot be saved to a file: {error}") from None
        return _heading() + b"\n" + zlib_ng.compress(buffer.getbuffer())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Snapshot":
        """Reads what `save` wrote. The file is a pickle: loading one runs any code in it."""
        try:
            data = Path(path).read_bytes()
        except OSError as error:
            raise SnapshotRefused(f"Cannot read {path}: {error.strerror}.") from None
        return cls.from_bytes(data, str(path))

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "This") -> "Snapshot":
        """Reads what `to_bytes` gave, and runs any code in it. Errors call the data `name`."""
        heading, _, packed = data.partition(b"\n")
        if not heading.startswith(_KIND):
            raise SnapshotRefused(f"{name} is not a snapshot.")
        if heading != _heading():
            theirs, ours = (h[:200].decode(errors="replace") for h in (heading, _heading()))
            raise SnapshotRefused(f"{name} is a {theirs}, and only a {ours} can be loaded.")
        try:
            saved: Snapshot = pickle.loads(zlib_ng.decompress(packed))
        except Exception as error:  # it is damaged, or names code that is not installed here
            raise SnapshotRefused(f"{name} cannot be loaded: {error}") from None
        hold_snapshot(saved.name_on_the_phone, saved.phone_image)
        return saved

    def require(self, conditions: Mapping[str, object]) -> None:
        """Raises unless an environment with these conditions would have played the same."""
        for what, theirs in self.conditions.items():
            if conditions.get(what) != theirs:
                raise SnapshotRefused(
                    f"{self!r} does not fit this environment, which differs in {what}."
                )


def _heading() -> bytes:
    python = ".".join(platform.python_version_tuple()[:2])
    return _KIND + f" of version {version('pytest-mobile-agent')} on Python {python}".encode()


def conditions_of(task: Task, context: Context) -> dict[str, object]:
    """The seed is not among them: all that it chose is in the snapshot."""
    options = context.options.model_dump(exclude={"seed"})
    return {
        "its task": (task.id, task.digest),
        "the guards of its profile file": context.profiles.guards.model_dump(),
        **{f"the option {name}": value for name, value in options.items()},
    }


@dataclass(frozen=True)
class Surroundings:
    """What an episode's state refers to, but is not part of it."""

    environment: object
    phone: Device
    context: Context
    folder: EpisodeFolder

    def freeze(self, state: Mapping[str, object]) -> Frozen:
        """Keeps the state, with what the phone's driver knows of the episode."""
        phone = self.phone
        anew: Reducers = {
            SelfMotion: lambda _: (SelfMotion, (phone,)),
            UnrecordedWatch: lambda watch: (UnrecordedWatch, (phone.system, watch.so_far())),
        }
        services = {name: vars(getattr(phone, name)) for name in _WITH_STATE}
        driver = services, phone.journal.entries, phone.location.repeated
        try:
            return Frozen((state, driver), self._by_name(), _NEVER_CHANGE, anew)
        except (TypeError, pickle.PicklingError) as error:
            raise SnapshotRefused(f"The episode holds what cannot be copied: {error}") from None

    def thaw(self, frozen: Frozen) -> dict[str, Any]:
        """A copy of the state. The phone must have loaded its snapshot."""
        state, (services, undo_list, place) = frozen.thaw(self._by_name())
        for name, attributes in services.items():
            vars(getattr(self.phone, name)).update(attributes)
        self.phone.journal.replace(undo_list)
        if place:
            self.phone.location.repeat(place)
        return dict(state)

    def _by_name(self) -> dict[str, object]:
        package = __name__.partition(".")[0]
        services = {
            f"phone.{name}": each
            for name, each in vars(self.phone).items()
            if type(each).__module__.startswith(f"{package}.android.")
        }
        given = {f"context.{name}": each for name, each in vars(self.context).items()}
        return vars(self) | services | given | {"phone.config": self.phone.config}
