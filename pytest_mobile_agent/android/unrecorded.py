"""Finding input and changes that reached the phone by another way than ours.

Only evidence of who acted counts, never the state alone, which may change by itself.
"""

import re
import secrets
import time
from collections import Counter

from ..device import Unrecorded
from .link import Request
from .system import System

_LOGGED = "adbd service requested '"
_COMPARED = 1000  # characters of a request, since the log cuts long lines short
_LOG_EVERY_SECONDS = 0.25  # it fills by time, and only a virtual phone's steps come faster
_LATE_SECONDS = 1  # a tap on the navigation bar leads to a key event a little later

_START = r"""(?:^|[;&|(`{\n'"]|\b(?:do|then|else|exec|nohup|toybox|cmd|su \w+) )\s*(?:/\S+/)?"""
_INPUT = (
    r"input (?!keyevent (?:KEYCODE_WAKEUP|224)\s*$)|(?:sendevent|monkey|uinput) "
    r"|app_process .*yadb\.Main -(?!screenshot|layout|readClipboard)"
)
_CHANGE = (
    r"(?:am|activity) (?:start|broadcast|force-stop|kill|crash|instrument)"
    r"|settings (?:--user \S+ )?(?:put|delete|reset)|content (?:insert|update|delete|call|write)"
    r"|(?:pm|package) (?:clear|(?:un)?install|grant|revoke|enable|disable)|appops set"
    r"|svc \w+ (?:en|dis)able|uimode night \w|connectivity airplane-mode \w|alarm set-"
    r"|notification (?:post|set_dnd)|statusbar \w|wm (?:size|density) \w|setprop |pma-reset"
    r"|pma-console |pma-control |pma-snapshot load"
    r"|dumpsys battery \w|date (?:-u )?[@\d]|sh /|sqlite3 (?s:.*)(?i:\b(?:insert|update|delete"
    r"|replace into|drop|create|alter)\b)"
)
_SENDS_INPUT = re.compile(f"{_START}(?:{_INPUT})")
_CHANGES = re.compile(f"{_START}(?:{_INPUT}|{_CHANGE})")
_WRITES = re.compile(rf"(?:{_START}(?:rm|rmdir|mv|cp|mkdir|touch|tee|sed -i|SEND) |>)([^;&|\n]*)")
_LASTING_FILE = re.compile(r"\b(?:sdcard|storage|data/(?:data|user\w*))/[^\s'\"]*")
_CAPTURES = re.compile(r"\b(?:screencap|screenrecord|uiautomator)\b[^;&|\n]*")
_EVENT = re.compile(r"^\s+(?:Key|Motion)Event\b.*\bage=([\d.]+)ms", re.MULTILINE)
_SETTING = re.compile(r"^_id:\d+ name:(\S+) pkg:(?:com\.android\.shell|root) value:(\S*)", re.M)


class UnrecordedWatch:
    """Looks for input that we did not send. Call `poll` after each step, as the sources are short.

    They are adbd's log, which recent Android keeps, or else who wrote each setting; and the queue
    of the latest input events.
    """

    def __init__(self, system: System, earlier: Unrecorded | None = None) -> None:
        """`earlier` is what was found before the snapshot that the episode goes on from."""
        self._system, self._link = system, system.link
        self._earlier = earlier or Unrecorded()
        self._mark = ""
        self._logged: list[str] = []
        self._touches = 0
        self._touches_since = time.monotonic()
        self._has_log = self._read_log() is not None
        self._own: list[Request] = []
        self._link.requests = self._own
        self._has_queue = "RecentQueue" in self._dump("input")
        self._settings = set() if self._has_log else self._set_from_a_shell()

    def poll(self) -> None:
        self._poll(with_log=time.monotonic() - self._log_read_at >= _LOG_EVERY_SECONDS)

    def _poll(self, *, with_log: bool) -> None:
        if self._has_log and with_log:
            self._logged += self._read_log() or []
        if self._has_queue:
            self._count_touches()

    def finish(self) -> Unrecorded:
        found = self.so_far()
        self._link.requests = None
        return found

    def so_far(self) -> Unrecorded:
        self._poll(with_log=True)
        own = Counter(_comparable(request.service) for request in self._own)
        others = [each.partition(":")[2] for each in Counter(self._logged) - own]
        captures = " ".join(_CAPTURES.findall("\n".join(others)))
        captured = {"sdcard/window_dump.xml", *_LASTING_FILE.findall(captures)}
        commands = [each for each in others if _CHANGES.search(each) or _written(each) - captured]
        if not self._has_log:
            commands += [
                f"settings put {name} {value}"
                for name, value in sorted(self._set_from_a_shell() - self._settings)
                if "input_method" not in name and not any(name in each for each in own)
            ]
        dumps = any("uiautomator dump" in each for each in others)
        earlier = self._earlier
        return Unrecorded(
            earlier.commands + commands,
            earlier.touches + self._touches,
            earlier.dumps_the_tree or dumps,
        )

    def _read_log(self) -> list[str] | None:
        """The requests since the last read, or None if this very one is not in the log."""
        earlier, self._log_read_at = self._mark, time.monotonic()
        self._mark = f"pma-{secrets.token_hex(6)}"
        line = f"logcat -d -v raw -s adbd; : {self._mark}"
        log = self._system.run(line, repeatable=True).stdout
        if self._mark not in log:
            self._mark = earlier
            return None
        if not earlier:
            return []
        # Up to this request only: what came after it is in the next read.
        entries = log.partition(self._mark)[0].split(earlier, 1)[-1].split(_LOGGED)[1:]
        return [_comparable(re.sub(r"'\r?\n(?:[^']*\n)?\Z", "", entry)) for entry in entries]

    def _dump(self, service: str) -> str:
        return self._system.run(["dumpsys", service], repeatable=True).stdout

    def _set_from_a_shell(self) -> set[tuple[str, str]]:
        return set(_SETTING.findall(self._dump("settings")))

    def _count_touches(self) -> None:
        asked = time.monotonic()
        queue = self._dump("input").partition("RecentQueue")[2].partition("PendingEvent")[0]
        answered = time.monotonic()
        inputs = [each for each in self._own if _may_cause_events(each.service)]
        for age in (float(ms) / 1000 for ms in _EVENT.findall(queue)):
            earliest, latest = asked - age, answered - age
            ours = any(r.started <= latest and earliest <= r.ended + _LATE_SECONDS for r in inputs)
            if earliest > self._touches_since and not ours:
                self._touches += 1
        self._touches_since = asked


def _comparable(request: str) -> str:
    return "\n".join(request[:_COMPARED].splitlines()).strip()


def _may_cause_events(request: str) -> bool:
    command = request.partition(":")[2]
    return bool(_SENDS_INPUT.search(command)) or "WAKEUP" in command or "am broadcast" in command


def _written(command: str) -> set[str]:
    return set(_LASTING_FILE.findall(" ".join(_WRITES.findall(command))))
