"""Time for a step, from one request at an instant model to the next, beside a peer's."""

import os
import shlex
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from statistics import fmean, median

import bench
from support.model_server import ModelServer

from pytest_mobile_agent import Phone
from pytest_mobile_agent.agents.program import adb_environment
from pytest_mobile_agent.virtual.profiles import ADB_KEYBOARD

STEPS = 18
SCRIPTS = {"launches, swipes and keys": bench.launching, "taps and Back": bench.browsing}


@contextmanager
def served_phone():
    """In a process of its own, as the peer needs it to be."""
    command = [sys.executable, "-m", "pytest_mobile_agent.cli", "phone"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as phone:
        try:
            port, serial = (phone.stdout.readline().split()[1] for _ in range(2))
            yield int(port), serial
        finally:
            phone.terminate()


def steps_ms(play, script):
    times = []
    replies = bench.agent_replies(STEPS, times=times, script=script)
    with ModelServer(replies) as model, served_phone() as phone:
        play(model, *phone)
    if len(times) != STEPS:
        raise SystemExit(f"It took {len(times)} steps instead of {STEPS}.")
    return [1000 * (later - earlier) for earlier, later in pairwise(times)]


def least(model, port, serial):
    program = Path(__file__).with_name("least_step.py")
    subprocess.run([sys.executable, program, str(port), model.url], check=True)


def measure(folder: Path, options):
    def ours(quiet_ms, model, port, serial):
        profile = 'phones: {"*": {settle_quiet_ms: 0}}' if quiet_ms == 0 else "phones: {}"
        bench.write(
            folder, {"task_specs/t.yaml": bench.browsing_task(), "mobile_agent.yaml": profile}
        )
        bench.pytest_seconds(folder, *bench.model_agent(model), f"--phone=adb://127.0.0.1:{port}")

    def peer(variables, model, port, serial):
        words = [word.replace("{url}", model.url) for word in shlex.split(options.peer)]
        environment = os.environ | adb_environment("127.0.0.1", port, serial) | variables
        Phone("127.0.0.1", port, serial).shell(["ime", "enable", ADB_KEYBOARD])
        ran = subprocess.run([*words, "Browse."], env=environment, capture_output=True, text=True)
        if ran.returncode:
            raise SystemExit(f"The peer failed:\n{ran.stdout[-2000:]}{ran.stderr[-2000:]}")

    no_sleeps = dict(each.split("=", 1) for each in options.peer_no_sleeps.split())
    settings = (0, no_sleeps, "without sleeps"), ("unset", {}, "as they come")
    for (quiet_ms, variables, name), steps in product(settings, SCRIPTS):
        plays = [partial(ours, quiet_ms), least]
        plays += [partial(peer, variables)] if options.peer else []
        rounds = [[steps_ms(each, SCRIPTS[steps]) for each in plays] for _ in range(options.runs)]
        for word, average in (("median", median), ("mean", fmean)):
            own, floor, *other = (median(map(average, runs)) for runs in zip(*rounds, strict=True))
            beside = "".join(f"; the peer {ms:.0f} ms, {ms / own:.2f}x" for ms in other)
            yield f"{steps}, {name}, {word}: {own:.0f} ms, floor {floor:.0f} ms{beside}"
