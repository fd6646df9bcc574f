"""A pytest worker's start and size, beside those of another version (`--baseline`)."""

import os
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


def figures(folder, checkout, model):
    """CPU seconds to the end of the first episode, and MB after the last."""
    tasks = bench.browsing_task(EPISODES).replace("tasks:\n", f"tasks:\n{FIRST}")
    bench.write(folder, {"task_specs/t.yaml": tasks, "conftest.py": WATCHER, "worker.txt": ""})
    with mock.patch.dict(os.environ, PYTHONPATH=str(checkout)):
        bench.pytest_seconds(folder, *bench.model_agent(model), "-n", "1")
    numbers = [float(each) for each in (folder / "worker.txt").read_text().split()]
    return numbers[0], numbers[-1] * 1024 / 1e6


def measure(folder, options):
    browse = bench.agent_replies(STEPS)
    checkouts = [ROOT, *filter(None, [options.baseline])]
    with ModelServer(lambda ask: bench.FINISH if "Stop." in ask.text else browse(ask)) as model:
        rounds = [[figures(folder, each, model) for each in checkouts] for _ in range(options.runs)]
    for name, runs in zip(
        ("this version", "the baseline"), zip(*rounds, strict=True), strict=False
    ):
        seconds, size = map(median, zip(*runs, strict=True))
        yield f"{name}: {seconds:.2f} CPU seconds to start; {size:.0f} MB"
