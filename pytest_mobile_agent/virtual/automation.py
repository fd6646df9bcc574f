"""UiAutomation on the virtual phone, for the helper programs that run on it."""

import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn
from xml.etree import ElementTree

from PIL import Image

from .. import actions
from ..adbwire.automation import Refused, ScreenFacts
from . import touch
from .android import Android
from .app import AppFault
from .machine import Machine
from .processes import Process
from .state import ADBD
from .ui.geometry import DENSITY

Run = Callable[[str], tuple[str, str, int]]  # a shell line; its output, errors and status


class VirtualAutomation:
    """One process's connection. It breaks when the process ends."""

    def __init__(self, machine: Machine, process: Process, shell: Run) -> None:
        self._machine, self._process, self._shell = machine, process, shell

    @contextmanager
    def _using(self) -> Iterator[Android]:
        with self._machine.using() as android:
            self.pause(0)
            try:
                yield android
            except AppFault as fault:
                raise Refused(str(fault)) from None

    def pause(self, seconds: float) -> None:
        if self._process.ended.wait(seconds):
            raise ConnectionResetError

    def cannot(self, what: str) -> NoReturn:
        raise Refused(f"The virtual phone does not have {what}.")

    def shell(self, line: str) -> tuple[str, str, int]:
        self.pause(0)
        return self._shell(line)

    @property
    def clipboard(self) -> str:
        with self._using() as android:
            return android.clipboard

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        with self._using() as android:
            android.clipboard = text

    def facts(self) -> ScreenFacts:
        with self._using() as android:
            windows = android.windows
            package = windows.active_layer().package
            sdk = android.profile.sdk
            return ScreenFacts(
                *android.input_size, 160 * DENSITY, 0, windows.awake, package, sdk, "virtual"
            )

    def apps(self) -> dict[str, str]:
        with self._using() as android:
            return {package: app.label for package, app in android.apps.listed.items()}

    def hierarchy(self, all_windows: bool = True) -> ElementTree.Element:
        """Unlike `uiautomator dump`, it does not wait for the screen to be idle."""
        started = time.monotonic()
        with self._using() as android:
            windows = android.windows
            windows.catch_up(picture=False)
            layers = [windows.active_layer()] if windows.awake else []
            if layers and all_windows:  # what lies under a dialog is not reported
                layers += [layer for layer in windows.layers() if not layer.screen]
            scale = android.tree_scale
            nodes = "".join(layer.root.to_xml(layer.package, scale) for layer in layers)
        self._machine.meter.server_tree(started)
        return ElementTree.fromstring(f'<hierarchy rotation="0">{nodes}</hierarchy>')

    def screenshot(self) -> Image.Image | None:
        with self._using() as android:
            hidden = android.windows.awake and android.windows.front.secure
            frame = None if hidden else self._machine.display.frame(android)
        time.sleep(self._machine.profile.capture_ms / 1000)
        return frame

    def perform(self, action: actions.Action) -> None:
        if self._machine.profile.refuses_input:
            raise Refused("Injecting input events requires the INJECT_EVENTS permission.")
        with self._using() as android:  # more than Android tells, which is only the socket
            told = f"adbd service requested 'socket:input {actions.describe(action.to_dict())}'"
            android.log.add(android.now, "I", ADBD, told)
        match action:
            case actions.Tap(x, y):
                self._run("input", "tap", x, y)
            case actions.LongPress(x, y, ms):
                self._run("input", "swipe", x, y, x, y, ms)
            case actions.Swipe(x, y, x2, y2, ms):
                self._run("input", "swipe", x, y, x2, y2, ms)
            case actions.Drag(x, y, x2, y2, ms):
                self._run("input", "draganddrop", x, y, x2, y2, ms)
            case actions.Key(name):
                self._run(
                    "input", "keycombination" if "+" in name else "keyevent", *name.split("+")
                )
            case actions.Open(package):
                self._run("am", "start", "-p", package)
            case actions.Pinch(x, y, scale):
                with self._using() as android:
                    dp = android.screen_box.w / android.input_size[0]
                    touch.pinch(android, x * dp, y * dp, scale)
            case actions.Type(text, x, y, clear):
                if x is not None:
                    self._run("input", "tap", x, y)
                with self._using() as android:
                    if clear:
                        touch.clear_text(android)
                    touch.type_text(android, text)

    def _run(self, *words: object) -> None:
        _, complaint, status = self.shell(shlex.join(map(str, words)))
        if status:
            raise Refused(complaint.strip())
