"""Four workers against one, with a model that takes a second to reply."""

from functools import partial

import bench
from support.model_server import ModelServer

TASKS, STEPS = 24, 15


def measure(folder, options):
    bench.write(folder, {"task_specs/t.yaml": bench.browsing_task(TASKS)})
    with ModelServer(bench.agent_replies(STEPS, 1)) as model:
        run = partial(bench.pytest_seconds, folder, *bench.model_agent(model), "-n")
        one, four = bench.medians(options.runs, partial(run, "1"), partial(run, "4"))
    yield f"{TASKS} tasks of {STEPS} steps: -n 1 {one:.1f} s, -n 4 {four:.1f} s: {one / four:.2f}x"
