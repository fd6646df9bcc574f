"""The size of a run folder for each step, on the bundled tasks, with all their packs."""

import json
import random
import shutil
from collections import Counter

import bench
from support.bundled import EVERY, SUITE


def measure(folder, options):
    bench.write(folder, {})
    shutil.copytree(SUITE, folder / "task_specs")
    chosen = random.Random(0).sample(EVERY, len(EVERY) // options.every)
    nodes = [f"task_specs/{task.path.relative_to(SUITE)}::{task.id}" for task in chosen]
    bench.pytest_seconds(folder, *nodes, "--agent=reference", "--mobile-run-dir=run", "-n2")
    records = list(folder.glob("run/episodes/*/episode.json"))  # some tasks need real apps
    steps = sum(len(json.loads(path.read_bytes())["steps"]) for path in records)
    sizes = Counter()
    for path in filter(lambda each: each.is_file(), (folder / "run").rglob("*")):
        is_marked = path.name.endswith("_marked.png")
        kind = "marked" if is_marked else "screenshots" if path.suffix == ".png" else "the rest"
        sizes[kind] += path.stat().st_size / 1000 / steps
    parts = ", ".join(f"{kind} {size:.0f}" for kind, size in sizes.most_common())
    yield f"{len(records)} tasks, {steps} steps: {sizes.total():.0f} KB a step ({parts})"
