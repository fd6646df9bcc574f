"""What apps have logged since an episode began, and which of them crashed.

The log is never cleared, since it may be somebody's own, and never cut by time, since a task may
set the clock. It is cut at marks that we write into it.
"""

import re
import secrets
import shlex
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from ..device import Crash, LogLine
from .crashes import EVENTS, crashes_in, package_of, processes_in
from .system import System

_TAG = "pma"
_PART = "pma-next-part"
_LINE = re.compile(r"(\d\d-\d\d [\d:.]+) +(\d+) +\d+ ([VDIWEFA]) (.*?) *:(?: (.*))?")
_LOGCAT = "logcat -d -v threadtime"
# Crashes have a buffer of their own, which a talkative app cannot fill.
_TROUBLE = f"{_LOGCAT} -b crash && {_LOGCAT} -b events -s {' '.join(EVENTS)}"
_OUTPUT = f"{_LOGCAT} -b main -b system -b crash"
_MAIN_BEGINS = "--------- beginning of main"
_MOST_KEPT = 200_000


class Log:
    """The log of one phone, from `start` on."""

    def __init__(self, system: System) -> None:
        self._system = system
        self.watched: list[str] = []  # the packages that the episode is about
        self.has_gaps = False  # lines were overwritten before they were read
        self._mark = ""
        self._kept: list[LogLine] = []  # up to the mark
        self._latest: list[LogLine] = []  # after it
        self._seen: Counter[LogLine] = Counter()
        self._earlier: list[LogLine] = []  # crashes and events from before the start
        self._trouble: list[LogLine] = []
        self._running: set[tuple[int, str]] = set()

    def why_it_is_unreadable(self) -> str | None:
        mark = _new_mark()
        # Twice, since the line may still be on its way the first time.
        for command in (f"log -t {_TAG} {mark}; ", "sleep 0.3; "):
            probe = self._system.run(f"{command}{_LOGCAT} -b main -s {_TAG}", repeatable=True)
            if mark in probe.stdout:
                return None
        return 'keeps no log (see "Logger buffer sizes" in Developer options)'

    def start(self, packages: Collection[str]) -> None:
        """Leaves out all that has been logged so far."""
        self.watched, self._mark, self.has_gaps = list(packages), _new_mark(), False
        self._kept, self._latest, self._trouble, self._running = [], [], [], set()
        earlier = self._system.run(f"log -t {_TAG} {self._mark}; {_TROUBLE}", repeatable=True)
        self._earlier = _parsed(earlier.stdout)
        self._seen = Counter(map(_in_any_zone, self._earlier))

    def crashes(self, *, poll: bool = True) -> list[Crash]:
        """The crashes of every app, and the times that one did not respond.

        Whether one was in the background is settled only by the lines that `poll` reads.
        """
        if poll:
            self._take_trouble(self._system.read(_TROUBLE))
        return crashes_in(self._trouble, self._earlier, self._kept + self._latest)

    def poll(self, packages: Collection[str] = ()) -> None:
        """Reads what is new. The phone keeps only so much, so call it often."""
        names = list(dict.fromkeys([*self.watched, *packages]))
        mark = _new_mark()
        parts = [f"log -t {_TAG} {mark}; {_OUTPUT}", _TROUBLE]
        parts += [f"{{ pidof {shlex.quote(name)} || true; }}" for name in names]
        said = self._system.read(f" && echo {_PART} && ".join(parts))
        output, trouble, *pids = re.split(rf"^{_PART}\r?\n", said, flags=re.MULTILINE)
        self._take_trouble(trouble)
        for name, listed in zip(names, pids, strict=True):
            self._running |= {(int(pid), name) for pid in listed.split()}
        self._take_output(output, mark)

    def lines(self, packages: Collection[str], *, mentions: bool = False) -> list[LogLine]:
        """What `poll` has read of these apps, or of all if none is given.

        With `mentions`, also the lines in which the system names them.
        """
        # adbd logs our own commands, which hold the very text that a check looks for.
        lines = [each for each in self._kept + self._latest if each.tag not in (_TAG, "adbd")]
        if not packages:
            return lines
        processes = [*self._running, *processes_in(self._trouble)]
        pids = {pid for pid, process in processes if package_of(process) in packages}
        named = re.compile(rf"(?<![\w.])({'|'.join(map(re.escape, packages))})(?![\w.])")
        return [e for e in lines if e.pid in pids or (mentions and named.search(e.message))]

    def _take_trouble(self, output: str) -> None:
        earlier, lines = self._seen.copy(), _parsed(output)
        for line in lines:
            earlier[_in_any_zone(line)] -= 1
            if earlier[_in_any_zone(line)] < 0:
                self._trouble.append(line)
        self._seen |= Counter(map(_in_any_zone, lines))

    def _take_output(self, output: str, next_mark: str) -> None:
        if self._mark and (found := _mark_line(self._mark).search(output)):
            output = output[found.end() :]
        elif self._mark:
            # All that is left of the main buffer is newer than the mark, but not so the others.
            output, self.has_gaps = output.partition(_MAIN_BEGINS)[2], True
        *before, after = _mark_line(next_mark).split(output, maxsplit=1)
        if before:  # otherwise the new mark was still on its way, and the old one stands
            self._kept += _parsed(before[0])
            self._mark = next_mark
        self._latest = _parsed(after)
        if len(self._kept) > _MOST_KEPT:
            self._kept, self.has_gaps = self._kept[-_MOST_KEPT:], True


def _new_mark() -> str:
    return f"mark-{secrets.token_hex(6)}"


def _mark_line(mark: str) -> re.Pattern[str]:
    return re.compile(rf" I {_TAG} *: {mark}\r?$", re.MULTILINE)


def _parsed(output: str) -> list[LogLine]:
    found = (_LINE.fullmatch(line.removesuffix("\r")) for line in output.split("\n"))
    return [LogLine(e[1], int(e[2]), e[3], e[4], e[5] or "") for e in found if e]


def _in_any_zone(line: LogLine) -> LogLine:
    """With only the seconds of its time, since logcat prints old lines in the present time zone."""
    return replace(line, time=line.time.rpartition(":")[2])
