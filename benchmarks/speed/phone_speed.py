"""The virtual phone's start and reset, and a worker's memory over 1,000 episodes."""

import subprocess
import sys
import time
from statistics import median

import bench

from pytest_mobile_agent import Phone
from pytest_mobile_agent.virtual import VirtualPhone

START = """\
import time
started = time.perf_counter()
from pytest_mobile_agent.virtual import VirtualPhone
machine = VirtualPhone().machine
with machine.using() as android:
    machine.display.png(android)
print(time.perf_counter() - started)
"""
EPISODES = 1000
APPS = ("Contacts", "Calendar", "Maps", "Chat", "Munch", "Bazaar", "Glance", "Settings")
TASK = "{id: t%d, instruction: Go., expect: [foreground: %s], may_change: [], solution: [open: %s]}"
WATCHER = """\
import os, resource

def pytest_runtest_logfinish():
    if os.environ.get("PYTEST_XDIST_WORKER"):
        with open("/proc/self/statm") as pages, open("memory.txt", "a") as log:
            now = int(pages.read().split()[1]) * resource.getpagesize()
            print(now, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024, file=log)
"""


def start_seconds():
    return float(subprocess.check_output([sys.executable, "-c", START]))


def reset_ms():
    with VirtualPhone() as virtual:
        phone, times = Phone(virtual.host, virtual.port, virtual.serial), []
        for language in ("en", "zh") * 10:
            started = time.perf_counter()
            phone.system.change([phone.system.factory_reset_command, language])
            times.append(1000 * (time.perf_counter() - started))
    return median(times)


def measure(folder, options):
    start_seconds()  # compiles
    start, reset = bench.medians(options.runs, start_seconds, reset_ms)
    yield f"from import to first frame {start:.2f} s; a reset over ADB {reset:.0f} ms"
    tasks = (TASK % (n, APPS[n % len(APPS)], APPS[n % len(APPS)]) for n in range(EPISODES))
    listed = "tasks:\n" + "".join(f"  - {task}\n" for task in tasks)
    bench.write(folder, {"task_specs/t.yaml": listed, "conftest.py": WATCHER})
    bench.pytest_seconds(folder, "--agent=reference", "-n", "1", "--mobile-keep=failed")
    log = [line.split() for line in (folder / "memory.txt").read_text().splitlines()]
    early, late = (median(int(now) for now, _ in part) / 1e6 for part in (log[100:200], log[-100:]))
    yield (
        f"a worker: {early:.0f} MB in episodes 100-200, {late:.0f} MB in the last 100 of "
        f"{EPISODES}, {int(log[-1][1]) / 1e6:.0f} MB at its peak"
    )
