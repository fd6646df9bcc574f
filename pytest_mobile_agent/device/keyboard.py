"""Typing any text exactly. `input text` cannot, so a helper is used wherever there is one."""

import base64
import re
import shlex
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..errors import ActionRefused, PhoneError
from .journal import Journal
from .system import System

YADB = "/data/local/tmp/yadb"
YADB_MISSING = f"Get yadb from github.com/ysbing/YADB, then `adb push yadb {YADB}`."
HELPER_MISSING = (
    "Install ADBKeyBoard (github.com/senzhk/ADBKeyBoard) or uiautomator2's keyboard, "
    f"or push yadb to {YADB}."
)
MAX_TEXT = 20_000

_BIND_SECONDS = 3


class _Helper(NamedTuple):
    name: str
    broadcast: str
    success: str


_HELPERS = {
    "com.android.adbkeyboard/.AdbIME": _Helper(
        "ADBKeyBoard", "am broadcast -a ADB_INPUT_B64 --es msg", "Broadcast completed"
    ),
    "com.github.uiautomator/.AdbKeyboard": _Helper(
        "uiautomator2", "am broadcast -a ADB_KEYBOARD_INPUT_TEXT --es text", "result=-1"
    ),
}


def yadb(*arguments: str) -> str:
    start = f"app_process -Djava.class.path={YADB} /data/local/tmp com.ysbing.yadb.Main"
    return f"{start} {shlex.join(arguments)}"


def needs_helper(text: str) -> bool:
    return not re.fullmatch(r"[ -~\n]*", text)


class Keyboard:
    def __init__(
        self, system: System, journal: Journal, wait_for_screen: Callable[[], object]
    ) -> None:
        self._system, self._journal, self._wait_for_screen = system, journal, wait_for_screen

    def has_yadb(self) -> bool:
        return self._system.run(f"[ -f {YADB} ]", repeatable=True).status == 0

    def _helper_keyboard(self) -> str | None:
        installed = self._system.read("ime list -a -s").split()
        return next((each for each in _HELPERS if each in installed), None)

    def helper(self) -> str | None:
        """The name of the helper that typing will use."""
        keyboard = self._helper_keyboard()
        return _HELPERS[keyboard].name if keyboard else "yadb" if self.has_yadb() else None

    def type(self, text: str) -> None:
        if len(text) > MAX_TEXT or re.search("[\0\ud800-\udfff]", text):
            raise ActionRefused(f"the text is not valid Unicode of at most {MAX_TEXT} characters")
        if not text:
            return
        problem = HELPER_MISSING
        keyboard = self._helper_keyboard()
        if keyboard and not (problem := self._type_by_keyboard(keyboard, text)):
            return
        if self.has_yadb():
            # yadb reads backslash-n as a line break, so the two are sent apart.
            for piece in _pieces(text, r"(?<=\\)(?=n)", 800):
                result = self._system.change(yadb("-keyboard", piece), once=True)
                if result.output and "true" not in result.stdout:
                    raise PhoneError(f"yadb could not type: {result.complaint}")
        elif needs_helper(text):
            raise PhoneError(f"{self._system.link.serial} cannot type {text[:40]!r}. {problem}")
        else:
            # `%s` would become a space; and long runs of key events can arrive out of order.
            for piece in _pieces(text, r"(?<=%)(?=s)|(\n)", 40):
                words = ["keyevent", "66"] if piece == "\n" else ["text", piece.replace(" ", "%s")]
                self._system.change(["input", *words], once=True)

    def _type_by_keyboard(self, keyboard: str, text: str) -> str:
        """Returns why the keyboard could not be selected, in which case nothing was typed."""
        system, helper = self._system, _HELPERS[keyboard]
        usual = system.read("settings get secure default_input_method").strip()
        with self._journal.restoring():
            try:
                if keyboard not in system.read("ime list -s").split():
                    self._journal.note(["ime", "disable", keyboard], best_effort=True)
                    system.change(["ime", "enable", keyboard])
                if usual != keyboard:
                    self._journal.note(["ime", "set", usual], best_effort=usual == "null")
                    system.change(["ime", "set", keyboard])
                    self._wait_until_bound(keyboard)
            except PhoneError as error:
                if type(error) is not PhoneError:
                    raise
                return f"{helper.name} could not be selected: {error}"
            for piece in _pieces(text, "", 600):
                encoded = base64.b64encode(piece.encode()).decode()
                result = system.change(f"{helper.broadcast} {encoded}", once=True)
                if result.output and helper.success not in result.stdout:
                    raise PhoneError(f"{helper.name} did not take the text: {result.complaint}")
            self._wait_for_screen()  # switching back too soon would drop the text
        return ""

    def _wait_until_bound(self, keyboard: str) -> None:
        """A broadcast sent before the keyboard runs is lost, and still reports success."""
        deadline = time.monotonic() + _BIND_SECONDS
        while time.monotonic() < deadline:
            state = self._system.read("dumpsys input_method")
            if f"mCurId={keyboard}" in state and "mBoundToMethod=true" in state:
                break
            time.sleep(0.05)
        self._wait_for_screen()


def _pieces(text: str, cut: str, longest: int) -> Iterator[str]:
    for part in filter(None, re.split(cut, text) if cut else [text]):
        for start in range(0, len(part), longest):
            yield part[start : start + longest]
