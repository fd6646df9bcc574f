"""The crashes in Android's log, and whether each reached the screen.

A name such as `app:sync` does not tell, since apps also run activities in such processes, and
their main process may be started for a job alone.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..device import Crash, LogLine

# Android 11 renamed those of activities from am_ to wm_.
_RESUMED = ("am_on_resume_called", "wm_on_resume_called")  # written by the app's own process
_FINISHED = ("am_finish_activity", "wm_finish_activity")
EVENTS = ("am_anr", "am_proc_start", "am_kill", *_RESUMED, *_FINISHED)

_STARTED = re.compile(r"\[\d+,(?P<pid>\d+),\d+,(?P<name>[^,]+),(?P<purpose>[^,\]]*)")
_NOT_RESPONDING = re.compile(r"\[\d+,(?P<pid>\d+),(?P<name>[^,]+),-?\d+,(?P<why>.*?)\]?")
_JAVA_CRASH = re.compile(r"Process: (?P<name>\S+), PID: (?P<pid>\d+)")
_NATIVE_CRASH = re.compile(r"pid: (?P<pid>\d+), (?:ppid: \d+, )?tid: .*>>> (?P<name>\S+) <<<")
_CLOSED_BY_A_CRASH = re.compile(r",([\w.]+)/[^,]+,force-crash\]")
_KILLED_WITH = re.compile(
    r"\[\d+,(?P<pid>\d+),(?P<name>[^,]+),.* in dying proc (?P<dying>[^ ,\]]+)"
)
# What ActivityManager says. BTOP is the state of a process that the app in front is bound to.
_DIALOG = re.compile(r"Showing crash dialog for package ([\w.]+)")
_DIED_IN_USE = re.compile(r"Process \S+ \(pid (\d+)\) has died: \S+ +B?TOP\b")
# A browser draws its pages in these, which have no activity.
_DRAWS_PAGES = re.compile(r":(?:sandboxed_process|privileged_process|tab\d|gpu\b)")


class _Fault(NamedTuple):
    pid: int
    process: str
    reason: str


def package_of(process: str) -> str:
    return process.partition(":")[0]


def processes_in(lines: Sequence[LogLine]) -> Iterator[tuple[int, str]]:
    """The pids that write to the log for a process, each with the name of that process."""
    for line in lines:
        if line.tag == "am_proc_start" and (started := _STARTED.match(line.message)):
            yield int(started["pid"]), started["name"]
        elif crashed := _JAVA_CRASH.match(line.message) or _NATIVE_CRASH.match(line.message):
            yield line.pid, crashed["name"]  # for native code, the process that writes its trace


def crashes_in(
    lines: Sequence[LogLine], earlier: Sequence[LogLine], output: Sequence[LogLine]
) -> list[Crash]:
    """The crashes in `lines`.

    What was logged `earlier` only tells what each process is for, and the `output` of the main and
    system buffers what Android did about a crash.
    """
    told = [line.message for line in output if line.tag == "ActivityManager"]
    in_use = {int(died[1]) for died in map(_DIED_IN_USE.match, told) if died}
    shows = _which_show_screens([*earlier, *lines])

    def has_a_screen(pid: int, process: str) -> bool:
        return shows.get(pid, ":" not in process) or bool(_DRAWS_PAGES.search(process))

    kills = (_KILLED_WITH.match(line.message) for line in lines if line.tag == "am_kill")
    needed = {e["dying"] for e in kills if e and has_a_screen(int(e["pid"]), e["name"])}
    faults = list(_faults_in(lines))
    seen = {
        each
        for each in faults
        if has_a_screen(each.pid, each.process)
        or each.process in needed
        or each.pid in in_use
        or each.reason.startswith("ANR: Input dispatching")
    }
    # An activity that crashes as it is created was never resumed.
    ends = (_CLOSED_BY_A_CRASH.search(line.message) for line in lines if line.tag in _FINISHED)
    noticed = {each[1] for each in (*ends, *map(_DIALOG.match, told)) if each}
    unexplained = noticed - {package_of(each.process) for each in seen}
    seen |= {each for each in faults if package_of(each.process) in unexplained}
    return [Crash(package_of(each.process), each.reason, each not in seen) for each in faults]


def _which_show_screens(lines: Sequence[LogLine]) -> dict[int, bool]:
    """By pid, for the processes that the log tells of."""
    shows = {}
    for line in lines:
        if line.tag == "am_proc_start" and (started := _STARTED.match(line.message)):
            shows[int(started["pid"])] = "activity" in started["purpose"]
        elif line.tag in _RESUMED:
            shows[line.pid] = True
    return shows


def _faults_in(lines: Sequence[LogLine]) -> Iterator[_Fault]:
    for number, line in enumerate(lines):
        if line.tag == "am_anr" and (found := _NOT_RESPONDING.fullmatch(line.message)):
            reason = f"ANR: {found['why']}"
        elif line.tag == "AndroidRuntime" and (found := _JAVA_CRASH.match(line.message)):
            reason = next(_following(lines, number), "an uncaught exception")
        elif found := _NATIVE_CRASH.match(line.message):
            signals = (text for text in _following(lines, number) if text.startswith("signal "))
            reason = next(signals, "a fatal signal")
        else:
            continue
        yield _Fault(int(found["pid"]), found["name"], reason)


def _following(lines: Sequence[LogLine], number: int) -> Iterator[str]:
    """What the same process wrote next."""
    return (each.message for each in lines[number + 1 :] if each.pid == lines[number].pid)
