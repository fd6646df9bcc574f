"""How long `pma review` takes on a large run: 1,000 episodes of 15 steps, and one of 300."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/report"))
from local_pages import Pma, episode, run_of


def timed(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


with tempfile.TemporaryDirectory() as scratch:
    episodes = [episode(f"t{number}", [1] * 15) for number in range(1000)]
    run = run_of(Path(scratch) / "run", *episodes, episode("long", [1] * 300))
    server, start = timed(lambda: Pma("review", run.path))
    try:
        queue = [timed(lambda: server.json("/queue"))[1] for _ in range(5)]
        path, keys = "/episodes/long-mine-t1", []
        view = server.json(path)["view"]
        for step in range(300):
            key = {"kind": "step", "reviewer": "A", "step": step, "score": 1, "seen": view["seen"]}
            reply, seconds = timed(lambda key=key: server.json(path, key))
            view = reply["view"]
            keys.append(seconds)
    finally:
        rebuild = timed(server.stop)[1]
print(f"start {start:.1f} s; queue {statistics.median(queue) * 1000:.0f} ms")
print(f"confirming a step {statistics.median(keys) * 1000:.0f} ms; exit {rebuild:.1f} s")
