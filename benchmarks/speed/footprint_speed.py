"""A pytest worker's start and size, beside the floor and another version (`--baseline`)."""

import os
import shutil
from functools import partial
from pathlib import Path
from statistics import median
from unittest import mock

import bench
from support import ROOT
from support.model_server import ModelServer

EPISODES, STEPS = 4, 15
# The first episode has one step, so that it ends as soon as everything has been loaded.
FIRST = (
    "  - {id: first, instruction: Stop., expect: [foreground: Contacts], setup: [open: Contacts]}\n"
)
WATCHER = """\
import os, re, time

def pytest_runtest_logfinish():
    if os.environ.get("PYTEST_XDIST_WORKER"):
        with open("/proc/self/status") as status, open("worker.txt", "a") as log:
            print(time.process_time(), re.search(r"VmRSS:\\s*(\\d+)", status.read())[1], file=log)
"""


def figures(folder, variables, *arguments):
    """CPU seconds to the end of the first test, and MB after the last."""
    tasks = bench.browsing_task(EPISODES).replace("tasks:\n", f"tasks:\n{FIRST}")
    bench.write(folder, {"task_specs/t.yaml": tasks, "conftest.py": WATCHER, "worker.txt": ""})
    with mock.patch.dict(os.environ, variables):
        bench.pytest_seconds(folder, *arguments, "-n", "1")
    numbers = [float(each) for each in (folder / "worker.txt").read_text().split()]
    return numbers[0], numbers[-1] * 1024 / 1e6


def measure(folder, options):
    browse = bench.agent_replies(STEPS)
    least = shutil.copy(Path(__file__).with_name("least_worker.py"), folder)
    with ModelServer(lambda ask: bench.FINISH if "Stop." in ask.text else browse(ask)) as model:
        plays = {
            name: partial(figures, folder, {"PYTHONPATH": str(checkout)}, *bench.model_agent(model))
            for name, checkout in (("this version", ROOT), ("the baseline", options.baseline))
            if checkout
        }
        without_us = "-p", "no:pytest_mobile_agent.plugin"
        plays["the floor"] = partial(figures, folder, {"MODEL_URL": model.url}, least, *without_us)
        rounds = [[play() for play in plays.values()] for _ in range(options.runs)]
    for name, runs in zip(plays, zip(*rounds, strict=True), strict=True):
        seconds, size = map(median, zip(*runs, strict=True))
        yield f"{name}: {seconds:.2f} CPU seconds to start; {size:.0f} MB"
