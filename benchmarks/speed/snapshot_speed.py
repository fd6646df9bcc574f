"""Snapshots, and a phone's start and reset, in CPU time."""

import time
from pathlib import Path
from statistics import median

from pytest_mobile_agent import Snapshot, make_env
from pytest_mobile_agent.agents.player import Player
from pytest_mobile_agent.virtual.android import Android
from pytest_mobile_agent.virtual.apps import installed_apps
from pytest_mobile_agent.virtual.profiles import Profile

ROOT = Path(__file__).parents[2]
FILE, TASK = "task_specs/cross_app/office_chains.yaml", "book_a_warranty_repair"
STEPS = 20


def milliseconds(work, times=21):
    def once():
        started = time.process_time()
        work()
        return (time.process_time() - started) * 1000

    return median(once() for _ in range(times))


def snapshots(folder, record):
    with make_env(f"{ROOT / FILE}::{TASK}", record=record) as env:
        env.reset()
        player = Player(env.task.script, env.phone)
        for _ in range(STEPS):
            env.step(player.next()[0])
        saved = env.snapshot()
        taking, restoring = milliseconds(env.snapshot), milliseconds(lambda: env.restore(saved))
        saving = milliseconds(lambda: saved.save(folder / "saved"), 3)
        loading = milliseconds(lambda: Snapshot.load(folder / "saved"), 3)
    size = (folder / "saved").stat().st_size / 1e6
    return (
        f"after {STEPS} steps, {'recorded' if record else 'unrecorded'}: snapshot {taking:.1f} ms, "
        f"restore {restoring:.1f} ms; a file of {size:.1f} MB, saved in {saving:.0f} ms and "
        f"loaded in {loading:.0f} ms"
    )


def measure(folder, options):
    starting = milliseconds(lambda: Android(Profile(), "bench"))
    yield f"a start or reset of the system, with {len(installed_apps())} apps: {starting:.1f} ms"
    yield snapshots(folder, record=False)
    yield snapshots(folder, record=True)
