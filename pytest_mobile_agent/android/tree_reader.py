"""Where the UI tree comes from: a fetch made ahead, uiautomator2's server, or a dump.

Android lets one program at a time connect to UiAutomation, and switches accessibility services off
while one is. So no tree is read beside a service that the agent may need, and the server gives way
to other programs.
"""

import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from ..errors import ConfigError, LinkError, PhoneError
from ..specs.profiles import PhoneSettings
from ..vision.compare import frames_differ
from ..vision.frame import Frame
from . import tree
from .system import System
from .tree_server import ServerFailed, TreeServer, jar

_NEEDS_AUTOMATION = re.compile(
    r"(?<![\w.])(?:uiautomator|monkey|app_process|am instrument) "
    r"|\bput\b.* (?:enabled_accessibility_services|accessibility_enabled) "
)
_JUST_SEEN_SECONDS = 0.25  # time enough to record a decision after the look that follows it
_MOST_FAILURES = 3


class ServiceInTheWay(PhoneError):
    """There is no UI tree, because reading it would switch off an accessibility service."""


@dataclass
class _Fetch:
    """A tree that is fetched ahead, for the screen in the picture."""

    picture: Frame
    started: float
    done: threading.Event = field(default_factory=threading.Event)
    xml: str | None = None
    is_wanted: bool = False


class TreeReader:
    """Reads the UI tree of one phone."""

    def __init__(
        self,
        system: System,
        config: PhoneSettings,
        look: Callable[[], object],
        is_disposable: Callable[[], bool],
    ) -> None:
        """`look` takes a screenshot, and passes it to `saw`."""
        self._system, self._config, self._look = system, config, look
        self._is_disposable = is_disposable
        self._server = TreeServer(system)
        self._automation = threading.RLock()  # held by whoever uses the one connection
        self._is_in_use = False
        self._is_needed = False  # until it is, nothing is fetched ahead
        self._is_shared = config.tree == "shared"
        self._was_in_the_way = False  # of an agent that would dump the tree through its own adb
        self._agent_has_asked = False  # through us, so that we gave way
        self._may_need_services = False
        self._others = 0  # programs that may want the connection
        self._may_start = True
        self._failures = 0
        self._fetch: _Fetch | None = None
        self._seen_at = 0.0
        self.at_rest: Frame | None = None  # the screen as it last settled, if all of it did
        self._workers: list[threading.Thread] = []
        system.link.around_command = self._giving_way_to

    @property
    def allows_the_server(self) -> bool:
        """Whether it may run here. It cannot be kept from the phone's network or its apps."""
        return self._config.tree == "server" or (
            self._config.tree == "auto" and self._is_disposable()
        )

    def read(self) -> str:
        """The XML of the screen as it is now."""
        self._is_needed = True
        return self._fetched_ahead() or self._read()

    def dump_for_a_program(self) -> str:
        """A dump that waits for ours, since two at once would kill each other."""
        with self._automation:
            return tree.dump(self._system)

    def share_from_now_on(self) -> bool:
        """For an agent that was seen to dump the tree. Says if we may have killed its dumps."""
        if self._agent_has_asked or not self._was_in_the_way:
            return False
        self._is_shared = True
        return True

    def enabled_services(self) -> list[str]:
        """The accessibility services that reading the tree would switch off."""
        value = self._system.read("settings get secure enabled_accessibility_services").strip()
        return [] if value == "null" else list(filter(None, value.split(":")))

    def services_to_spare(self) -> list[str]:
        given = self._config.spare_accessibility
        spares = self._may_need_services if given is None else given
        return self.enabled_services() if spares else []

    def expect_services(self) -> None:
        """For an episode whose agent may be built on one. Otherwise a pause does them no harm."""
        self._may_need_services = True

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Lets trees be fetched ahead and the server run, which is taken off afterwards."""
        if self._config.tree == "server" and jar() is None:
            raise ConfigError(
                "`tree: server` needs `pip install pytest-mobile-agent[uiautomator2]`."
            )
        # We never import uiautomator2, so whoever has is about to start a server of their own.
        self._is_in_use = not self._is_shared and "uiautomator2" not in sys.modules
        self._failures, self._is_needed = 0, False
        self._was_in_the_way = self._agent_has_asked = False
        try:
            yield
        finally:
            self._is_in_use, self._may_need_services = False, False
            self.forget()
            while self._workers:
                self._workers.pop().join()
            with self._automation, suppress(PhoneError):  # the undo list has its folder too
                self._server.remove()

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Leaves UiAutomation to another program. A tree that is asked for is a single dump."""
        self._others += 1
        try:
            self.forget()
            with self._automation:
                self._server.stop()
            yield
        finally:
            self._others -= 1

    @contextmanager
    def starting_no_server(self) -> Iterator[None]:
        """For a tree that is only nice to have. A server would keep the agent's own dumps out."""
        self._may_start = False
        try:
            yield
        finally:
            self._may_start = True

    def warm_up(self) -> None:
        """Says that trees will be needed, and starts the server in the background if it may."""

        def start() -> None:
            with self._automation:
                self._spare_services()
                self._has_server()

        self._is_needed = True
        if self._may_serve:
            self._in_the_background(start)

    def fetch_ahead(self) -> None:
        """Starts to read the tree, if the latest screenshot showed a screen at rest."""
        picture = self.at_rest
        is_free = self._is_in_use and not self._others
        if is_free and self._is_needed:
            self._was_in_the_way = True
        if not (picture and is_free and self._is_needed) or self._is_current(self._fetch):
            return
        fetch = self._fetch = _Fetch(picture, time.monotonic())

        def work() -> None:
            try:
                with self._automation:
                    xml = self._read() if self._fetch is fetch else None
                if self._fetch is fetch and not fetch.is_wanted:
                    self._look()  # or a pop-up that came and went could be in it
                fetch.xml = xml
            finally:
                fetch.done.set()

        self._in_the_background(work)

    def saw(self, picture: Frame) -> None:
        """Is told of every screenshot."""
        fetch = self._fetch
        if fetch and frames_differ(fetch.picture, picture, self._config.status_bar_px):
            self.forget()
        self._seen_at = time.monotonic()

    def forget(self) -> None:
        self._fetch = None

    def _is_current(self, fetch: _Fetch | None) -> bool:
        """Whether nothing was sent since it began, and every screenshot has shown its screen."""
        if fetch is None or fetch is not self._fetch:
            return False
        return self._system.link.changed_at < fetch.started

    def _fetched_ahead(self) -> str | None:
        fetch = self._fetch
        if not (fetch and self._is_current(fetch)):
            return None
        fetch.is_wanted = True
        if time.monotonic() - self._seen_at > _JUST_SEEN_SECONDS:
            try:
                self._look()
            except LinkError:
                raise
            except PhoneError:  # a secure window has a tree, but no picture to check it by
                self.forget()
        if self._is_current(fetch):
            fetch.done.wait()
        xml = fetch.xml if self._is_current(fetch) else None
        self.forget()  # whoever asks twice is waiting for something to change
        return xml

    def _read(self) -> str:
        with self._automation:
            self._spare_services()
            for _ in range(2):  # a lost link ends it, and it may be started again
                if not self._has_server():
                    break
                try:
                    return self._served()
                except ServerFailed:
                    self._failures += 1
                    self._server.stop()
            return tree.dump(self._system)

    def _served(self) -> str:
        for attempt in range(tree.ATTEMPTS):
            time.sleep(0.2 * attempt)
            if "<node" in (xml := self._server.hierarchy()):
                return xml[xml.index("<hierarchy") :]
        raise PhoneError(f"{self._system.link.serial} gave no UI tree: no window is active.")

    @property
    def _may_serve(self) -> bool:
        is_free = self._is_in_use and not self._others and self._failures < _MOST_FAILURES
        return is_free and jar() is not None and self.allows_the_server

    def _has_server(self) -> bool:
        file = jar()
        if file and self._may_serve and self._may_start and not self._server.is_running:
            try:
                self._server.start(file)
            except ServerFailed:
                self._failures = _MOST_FAILURES
        return self._server.is_running

    def _spare_services(self) -> None:
        if services := self.services_to_spare():
            self._server.stop()
            raise ServiceInTheWay(
                f"The UI tree of {self._system.link.serial} is not read, since that would switch "
                f"off the accessibility service {services[0]}. Turn the service off, or give the "
                "phone `spare_accessibility: false` in mobile_agent.yaml."
            )

    @contextmanager
    def _giving_way_to(self, line: str) -> Iterator[None]:
        """Keeps our own use of UiAutomation apart from a command that needs it."""
        if self._others or not self._is_in_use or not _NEEDS_AUTOMATION.search(line):
            yield
            return
        if self._system.link.is_the_agents:
            self._agent_has_asked = True
        with self._automation:
            self._server.stop()
            yield

    def _in_the_background(self, work: Callable[[], object]) -> None:
        def quietly() -> None:
            with suppress(PhoneError):  # whoever needs the tree reads it again, and is told why
                work()

        worker = threading.Thread(target=quietly, name="ui-tree", daemon=True)
        self._workers = [*filter(threading.Thread.is_alive, self._workers), worker]
        worker.start()
