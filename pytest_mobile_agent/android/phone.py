"""A phone, real or not, as tests and tasks use it."""

import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from PIL import Image

from .. import actions
from ..device import MAX_WAIT_SECONDS, Command, Element, Notification, ScreenCapture, ShellResult
from ..errors import LinkError, PhoneError, PhoneUnusable
from ..i18n import R_
from ..specs.profiles import PhoneSettings
from ..vision.compare import differs
from ..vision.frame import Frame
from . import tree
from .apps import Apps
from .browser import Browser
from .capture import Screencap, ScreenOff
from .clock import Clock
from .console import console_command, has_console
from .content import Content
from .control import Control
from .display import Display
from .files import Files
from .gestures import Gestures
from .installer import Installer
from .interruptions import Interruptions
from .journal import Journal
from .keyboard import HELPER_MISSING, YADB_MISSING, Keyboard, needs_helper, require_typable
from .link import Link
from .location import Location
from .log import Log
from .network import Network
from .server import Server
from .settings import Settings
from .settle import LoadingCheck, settle
from .snapshots import Snapshots
from .system import System
from .tree_reader import TreeReader
from .unrecorded import UnrecordedWatch
from .video import ScreenRecorder

_DOZE_SECONDS = 10  # Android's shortest screen timeout is 15
_UNLOCK_SECONDS = 4
_RESPONSE_SECONDS = 0.2
# A phone that holds nothing of value may name here a `COMMAND LANGUAGE` that wipes it.
_CONSOLE = "ro.pma.console"
_FACTORY_RESET = "ro.pma.factory_reset"
# A phone may name here a command that prints "idle" if its screen will stay as it is. Android has
# none: it cannot know whether an app is about to draw.
_IDLE = "ro.pma.idle"


class Phone:
    """A phone that is reached over ADB.

    Nothing is sent until it is used. A failure is a PhoneError, never a made-up value.
    """

    def __init__(
        self,
        host: str,
        port: int,
        serial: str,
        config: PhoneSettings | None = None,
        app_names: dict[str, list[str]] | None = None,
    ) -> None:
        self.serial = serial
        self.config = config = config or PhoneSettings()
        self.link = Link(
            Server(host, port),
            serial,
            timeout_s=config.command_timeout_s,
            reconnect_s=config.reconnect_s,
        )
        self.system = System(self.link, overlaps=self._takes_time)
        self.journal = Journal(self.system)
        self.screencap = Screencap(self.system, config.capture, repeats=self._takes_time)
        self.trees = TreeReader(self.system, config, self.peek, lambda: self.is_disposable)
        self.apps = Apps(self.system, app_names or {})
        self.settings = Settings(self.system, self.journal)
        self.content = Content(self.system, self.journal)
        self.files = Files(self.system, self.journal)
        self.keyboard = Keyboard(
            self.system, self.journal, self._let_it_settle, self.ui_tree, self._watch_screen
        )
        self.gestures = Gestures(self.system, self.keyboard)
        self.installer = Installer(self.system, self.journal)
        self.clock = Clock(self.system, self.settings, self.journal)
        self.location = Location(self.system, self.settings, self.journal)
        self.network = Network(self.system, self.settings, self.journal)
        self.browser = Browser(self.system, self.apps, self.journal, self.settle, self.ui_tree)
        self.log = Log(self.system)
        self.recorder = ScreenRecorder(self.system)
        self.interruptions = Interruptions(self.system)
        self.control = Control(self.system, self.journal)
        self.display = Display(self.system, self.journal, self._forget_screen_size)
        self.snapshots = Snapshots(self.system, self._forget_screen_size)
        self.notes: list[str] = []  # what the last reset could not do
        self._spares_accessibility = False
        self._noted_trees: list[list[Element]] | None = None
        self._screen_size: tuple[int, int] | None = None
        self._last_input = time.monotonic()
        self._restless: ScreenCapture | None = None  # the last settled screen, if a part moved

    def __repr__(self) -> str:
        return f"Phone({self.serial!r} at {self.link.server})"

    @property
    def _takes_time(self) -> bool:
        """Only a phone that answers at once can do without settling, so only it has that off."""
        return self.config.settle_quiet_ms > 0

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Keeps on the phone what makes reading it quick, until the block ends."""
        with ExitStack() as stack:
            if self._takes_time:
                stack.enter_context(self.link.keeping_shells_open())
                stack.enter_context(self.screencap.raw.keeping())
                stack.enter_context(self.trees.serving())
            yield

    def shell(self, command: Command, *, root: bool = False) -> ShellResult:
        """Runs a command.

        Text goes to the phone's shell as it is; the words of a list are quoted.
        """
        return self.system.run(command, root=root)

    def screenshot(self) -> Image.Image:
        """The screen as it is now."""
        return self._capture().own_pixels()

    def settle(self) -> ScreenCapture:
        """The screen, once it has been still for `settle_quiet_ms` and no page is on its way."""
        if self._takes_time and self._says_that_it_is_idle():
            frame, self._restless = self._capture(), None
            self.trees.at_rest = frame
            return ScreenCapture(frame, True)
        # A picture that is taken while the app still responds is wasted, so as long is waited.
        response = min(_RESPONSE_SECONDS, self.screencap.seconds) if self._takes_time else 0
        time.sleep(max(self.link.changed_at + response - time.monotonic(), 0))
        loading = LoadingCheck(self.system, self.foreground)
        sight = settle(self._capture, self.config, loading, self._restless)
        sight = replace(sight, app=loading.app_showing(sight, self.config.status_bar_px))
        is_at_rest = self._takes_time and sight.settled and not sight.moving
        self.trees.at_rest = sight.frame if is_at_rest else None
        self._restless = sight if sight.moving else None
        return sight

    def _says_that_it_is_idle(self) -> bool:
        if "settle_quiet_ms" in self.config.model_fields_set:  # a wait that the user chose
            return False
        command = self.system.properties.get(_IDLE)
        return bool(command and self.link.read(command).stdout.strip() == "idle")

    def peek(self) -> Frame:
        """The screen, for a look in the background: a phone that sleeps is not woken."""
        frame = self.screencap.capture()
        self.trees.saw(frame)
        return frame

    def glance(self, *, watch: bool = False) -> ScreenCapture:
        """The screen as it is. With `watch`, for just long enough to tell whether it moves."""
        if not watch:
            return ScreenCapture(self._capture(), True)
        brief = {"settle_timeout_ms": 2 * self.config.settle_quiet_ms}
        return settle(self._capture, self.config.model_copy(update=brief), earlier=self._restless)

    @property
    def screen_size(self) -> tuple[int, int]:
        """The size of the latest screenshot, which is the space that actions are given in."""
        return self._screen_size or self._capture().size

    def foreground(self) -> str | None:
        """The package of the app in front."""
        return self.apps.foreground()

    def setting(self, key: str) -> str | None:
        """The value of `namespace/key`, or None if it is not set."""
        return self.settings.get(key)

    def notifications(self) -> list[Notification]:
        """The notifications that are showing."""
        return self.apps.notifications()

    @property
    def input_size(self) -> tuple[int, int]:
        """The size that Android's own touches and UI tree use, which may not be `screen_size`."""
        return self.gestures.input_size(self.screen_size)

    def ui_tree(self, mask: Callable[[str], str] | None = None) -> list[Element]:
        """The elements on the screen, parents first. `mask` may rewrite the XML beforehand."""
        if self._spares_accessibility:
            raise PhoneError("The UI tree is not read while an accessibility service is at work.")
        width, height = self.screen_size
        input_width, input_height = self.input_size
        xml = self.trees.read()
        found = tree.parse(mask(xml) if mask else xml, (width / input_width, height / input_height))
        if self._noted_trees is not None and mask is None:
            self._noted_trees.append(found)
        return found

    @contextmanager
    def noting_trees(self) -> Iterator[list[list[Element]]]:
        """Collects the UI trees that are read meanwhile, for a use that is not worth a read."""
        self._noted_trees = []
        try:
            yield self._noted_trees
        finally:
            self._noted_trees = None

    @contextmanager
    def sparing_accessibility(self) -> Iterator[None]:
        """Refuses to read the UI tree meanwhile, as a dump unbinds every accessibility service."""
        self._spares_accessibility = True
        try:
            with self.trees.giving_way():
                yield
        finally:
            self._spares_accessibility = False

    def perform(self, action: actions.Action) -> None:
        """Does the action.

        Raises ActionRefused for an impossible one, such as a tap off the screen.
        """
        if isinstance(action, actions.Wait):
            seconds = min(action.seconds, MAX_WAIT_SECONDS)
            time.sleep(seconds)
            self.control.pass_time(seconds)
            return
        self.keep_awake()
        if isinstance(action, actions.Type):
            self._fill(action)
        elif isinstance(action, actions.Key):
            self.gestures.press(action.name)
        elif isinstance(action, actions.Open):
            self.apps.open(action.app)
        else:
            self.gestures.touch(action, self.screen_size)

    def _fill(self, action: actions.Type) -> None:
        require_typable(action.text)  # first, or a refused action would still empty the field
        if action.x is not None and action.y is not None:
            self.gestures.touch(actions.Tap(action.x, action.y), self.screen_size)
            self._let_it_settle()
        if action.clear:
            self.keyboard.clear()
        self.keyboard.type(action.text)
        if action.enter:
            self.gestures.press("enter")

    def keep_awake(self) -> None:
        """Wakes the screen before an input, since it may go dark while a slow model thinks."""
        if time.monotonic() - self._last_input > _DOZE_SECONDS and not self.system.is_awake():
            self.wake()
        self._last_input = time.monotonic()

    def wake(self) -> None:
        """Turns the screen on, and gets past the lock screen."""
        self.system.change("input keyevent KEYCODE_WAKEUP")
        deadline = time.monotonic() + _UNLOCK_SECONDS
        while not self.system.is_awake() or self.system.is_locked():
            if time.monotonic() > deadline:
                raise PhoneUnusable(
                    R_(
                        "{serial} stays locked. Remove its PIN, pattern or password "
                        "(Settings > Security > Screen lock > None).",
                        serial=self.serial,
                    )
                )
            self.system.run("wm dismiss-keyguard", repeatable=True)
            time.sleep(0.2)
        self._last_input = time.monotonic()

    # What it can do.

    @property
    def can_factory_reset(self) -> bool:
        return bool(self.system.properties.get(_FACTORY_RESET))

    def factory_reset(self, language: str) -> None:
        """Starts afresh in that language, on a phone that `can_factory_reset`."""
        self.system.change([self.system.properties[_FACTORY_RESET], language])
        self._screen_size = None  # a task may have changed it

    @property
    def is_disposable(self) -> bool:
        """Whether it shows that it is nobody's own. Any other phone is taken for somebody's."""
        return self.can_factory_reset or self.system.is_emulator

    @property
    def has_console(self) -> bool:
        return has_console(self.serial) or _CONSOLE in self.system.properties

    def console(self, command: str, *, undo: str | None = None) -> str:
        """Runs a command of the emulator's console, such as `sms send NUMBER TEXT`.

        `undo` is tried after the episode, and may be refused.
        """
        if program := self.system.properties.get(_CONSOLE):
            if undo:
                self.journal.note([program, undo], best_effort=True)
            return self.system.change([program, command], once=True).stdout
        if undo:
            self.journal.note_for_console(undo, best_effort=True)
        return console_command(self.link.server.host, self.serial, command)

    @property
    def needs_its_network(self) -> bool:
        """Whether switching its radios off would cut us off from it."""
        return self.link.over_network and not self.is_disposable

    def why_it_cannot_type(self, text: str | None = None) -> str | None:
        """Why the text, or with None some text, cannot be typed. None if it can."""
        if (text is None or needs_helper(text)) and not self.keyboard.helper():
            return R_("can only type ASCII. {fix}", fix=HELPER_MISSING)
        return None

    def why_it_cannot_pinch(self) -> str | None:
        return None if self.keyboard.has_yadb() else f"cannot pinch. {YADB_MISSING}"

    @property
    def kind(self) -> str:
        """Its label in records and reports: virtual, emulator or physical."""
        if self.can_factory_reset:
            return "virtual"
        return "emulator" if self.system.is_emulator else "physical"

    @property
    def last_known_kind(self) -> str:
        """`kind`, or "unknown" if that would mean asking a phone that may not answer."""
        return self.kind if self.system.has_answered else "unknown"

    # The connection.

    def answers(self) -> bool:
        """Whether the phone is there now. It is not waited for."""
        return self.link.answers()

    def ban(self, threads: Collection[threading.Thread]) -> None:
        """Refuses every further command from these threads."""
        self.link.banned.update(threads)

    def watch_unrecorded(self) -> UnrecordedWatch:
        """Starts to look for input that does not come through this object."""
        return UnrecordedWatch(self.system)

    def _capture(self) -> Frame:
        try:
            frame = self.screencap.capture()
        except ScreenOff:
            self.wake()
            frame = self.screencap.capture()
        self._screen_size = frame.size
        if self._takes_time:
            self.trees.saw(frame)
        return frame

    def _forget_screen_size(self) -> None:
        self._screen_size = None
        self.gestures.forget_sizes()

    def _watch_screen(self) -> Callable[[], bool]:
        """Gives a way to ask whether the screen has changed from now. A secure page never does."""

        def look() -> Image.Image | None:
            try:
                return self._capture().image
            except (LinkError, PhoneUnusable):
                raise
            except PhoneError:
                return None

        def has_changed() -> bool:
            now = look()
            if first is None or now is None:
                return first is not now
            return differs(first, now, self.config.status_bar_px)

        first = look()
        return has_changed

    def _let_it_settle(self) -> None:
        if self.config.settle_quiet_ms:
            try:
                self.settle()
            except PhoneError as error:
                if isinstance(error, PhoneUnusable):
                    raise
                time.sleep(self.config.settle_quiet_ms / 1000)  # a secure page cannot be watched
