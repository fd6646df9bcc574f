"""A worker's resident memory, its virtual phone included. One run each."""

from statistics import median

import bench
from support.model_server import ModelServer

EPISODES, WITH_A_MODEL = 1000, 30
APPS = ("Contacts", "Calendar", "Maps", "Chat", "Munch", "Bazaar", "Glance", "Settings")
TASK = "{id: t%d, instruction: Go., expect: [foreground: %s], may_change: [], solution: [open: %s]}"
WATCHER = """\
import os, re

def pytest_runtest_logfinish():
    if os.environ.get("PYTEST_XDIST_WORKER"):
        with open("/proc/self/status") as status, open("memory.txt", "a") as log:
            print(*re.findall(r"Vm(?:HWM|RSS):\\s*(\\d+)", status.read()), file=log)
"""


def megabytes(folder, tasks, *agent):
    """The peak, and the size after each episode."""
    bench.write(folder, {"task_specs/t.yaml": tasks, "conftest.py": WATCHER})
    bench.pytest_seconds(folder, *agent, "-n", "1", "--mobile-keep=failed")
    sizes = [int(kib) * 1024 / 1e6 for kib in (folder / "memory.txt").read_text().split()]
    return sizes[-2], sizes[1::2]


def measure(folder, options):
    apps = (APPS[number % len(APPS)] for number in range(EPISODES))
    tasks = "".join(f"  - {TASK % (number, app, app)}\n" for number, app in enumerate(apps))
    peak, sizes = megabytes(folder / "scripted", f"tasks:\n{tasks}", "--agent=reference")
    fifths = ", ".join(f"{median(sizes[n : n + 200]):.0f}" for n in range(0, EPISODES, 200))
    yield f"{EPISODES} episodes: {fifths} MB in each fifth; {peak:.0f} MB at its peak"
    with ModelServer(bench.agent_replies(15)) as model:
        tasks = bench.browsing_task(WITH_A_MODEL)
        peak, sizes = megabytes(folder / "model", tasks, *bench.model_agent(model))
    yield f"{WITH_A_MODEL} of 15 steps with a model: {sizes[-1]:.0f} MB; {peak:.0f} MB at its peak"
