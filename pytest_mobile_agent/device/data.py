"""The data that crosses between a phone and the code above its driver."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ..errors import ConfigError, PhoneError
from ..vision.frame import Frame
from ..vision.regions import Region

MAX_WAIT_SECONDS = 60
_SURFACES = ("SurfaceView", "TextureView", "WebView", "FlutterView", "MapView")

Command = str | Sequence[str]  # text for the phone's shell, or words that are quoted for it
Row = dict[str, object]


@dataclass(frozen=True)
class ShellResult:
    """What a shell command printed, and its exit status."""

    output: bytes
    stderr: str
    status: int
    began: float | None = field(default=None, compare=False)  # its output, by `time.monotonic`
    frame: Frame | None = field(default=None, compare=False)  # in place of a PNG, within a process

    @property
    def stdout(self) -> str:
        return self.output.decode(errors="replace")

    @property
    def complaint(self) -> str:
        """The gist of a failure, without a Java stack trace."""
        lines = [line for line in (self.stderr or self.stdout).splitlines() if line.strip()]
        gist = " ".join(line for line in lines if not line.startswith("\tat "))
        return gist[:400] or f"exit status {self.status}"


class InProcessShell(Protocol):
    """The shell of a phone that lives in this process, and so needs no socket."""

    def run(self, line: str, seconds: float, *, takes_frame: bool = False) -> ShellResult:
        """Raises OSError as a socket would. With `takes_frame`, a screenshot is not encoded."""


@dataclass(eq=False)
class Element:
    """A node of the UI tree. `bounds` are left, top, right and bottom in screenshot pixels."""

    attributes: dict[str, str]
    bounds: tuple[int, int, int, int]
    parent: "Element | None" = field(default=None, repr=False)
    children: list["Element"] = field(default_factory=list, repr=False)

    @property
    def text(self) -> str:
        return self.attributes.get("text", "")

    @property
    def description(self) -> str:
        return self.attributes.get("content-desc", "")

    @property
    def id(self) -> str:
        return self.attributes.get("resource-id", "")

    @property
    def centre(self) -> tuple[int, int]:
        left, top, right, bottom = self.bounds
        return (left + right) // 2, (top + bottom) // 2

    @property
    def is_editable(self) -> bool:
        return self.attributes.get("class", "").endswith(("EditText", "AutoCompleteTextView"))

    @property
    def draws_its_own(self) -> bool:
        """Whether what it shows is missing from the tree."""
        return self.attributes.get("class", "").endswith(_SURFACES) and not self.children

    def is_(self, flag: str) -> bool:
        """Whether it is clickable, checked, enabled, scrollable and so on."""
        return self.attributes.get(flag) == "true"

    def holds(self, x: int, y: int) -> bool:
        left, top, right, bottom = self.bounds
        return left <= x < right and top <= y < bottom

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def layer(self) -> tuple[tuple[int, int], ...]:
        """A sort key within one window: of two elements, the greater is drawn later.

        A dump lists siblings by their place on the screen. `drawing-order` ranks them, each with
        all that is inside it. Where it is missing or 0, as in web pages, the list has to do.
        """
        if self.parent is None:
            return ()
        order = self.attributes.get("drawing-order", "")
        rank = int(order) if order.isdecimal() else 0
        return (*self.parent.layer, (rank, self.parent.children.index(self)))


def stack_at(tree: Sequence[Element], x: int, y: int) -> list[Element]:
    """The elements at a point, from the lowest to the uppermost, which is offered a touch first."""
    windows: dict[Element, list[Element]] = {}
    for element in (each for each in tree if each.holds(x, y)):
        root = element
        while root.parent:
            root = root.parent
        windows.setdefault(root, []).append(element)
    return [each for found in windows.values() for each in sorted(found, key=lambda e: e.layer)]


def lying_over(element: Element, tree: Sequence[Element], x: int, y: int) -> list[Element]:
    """What is drawn over the element at one of its points, and is no part of it."""
    stack, inside = stack_at(tree, x, y), set(element.walk())
    above = stack[stack.index(element) :] if element in stack else []
    return [each for each in above if each not in inside]


@dataclass(frozen=True)
class ScreenCapture:
    """A picture of the screen, and whether the screen had stopped moving."""

    frame: Frame
    settled: bool  # False when time ran out first, as with a playing video
    moving: tuple[Region, ...] = ()  # what never came to rest, such as a banner
    app: str | None = None  # in front, if that was read while the screen stood like this


@dataclass(frozen=True)
class Notification:
    package: str
    title: str
    text: str


@dataclass(frozen=True)
class LogLine:
    time: str
    pid: int
    level: str  # V, D, I, W, E or F
    tag: str
    message: str


@dataclass(frozen=True)
class Crash:
    """An app crashed, or did not respond."""

    package: str
    reason: str
    in_background: bool = False  # of a process that no screen needed, and with no dialog


@dataclass
class Video:
    """A recording of the screen: MP4 files in order, and why any of it is missing."""

    parts: list[bytes] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


@dataclass
class Unrecorded:
    """Input and changes that reached the phone outside any step."""

    commands: list[str] = field(default_factory=list)  # sent over ADB, so by a program
    touches: int = 0  # key and touch events, which may as well be a person's
    dumps_the_tree: bool = False  # which is no change, but needs the one UiAutomation connection


class NoSuchFile(PhoneError):
    """There is no database at the path."""


class UndoRefused(PhoneError):
    """The phone refused these `commands` of the undo list."""

    def __init__(self, complaints: dict[str, str]) -> None:
        super().__init__("Could not put the phone back: " + "; ".join(complaints.values()))
        self.commands = set(complaints)


def needs_root(path: str) -> bool:
    return path.startswith("/data/") and not path.startswith("/data/local/tmp/")


def wipe_refusal(serial: str, what: str) -> ConfigError:
    """The error for destroying data on a phone that is not disposable."""
    return ConfigError(
        f"{serial} is a physical phone, and {what} cannot be undone. "
        "Pass --mobile-allow-wipe if nothing on it matters."
    )
