"""How long `make demo` takes once the project is installed."""

import sys
from functools import partial
from pathlib import Path

import bench

DEMO = Path(__file__).parents[2] / "examples/demo.py"


def measure(folder, options):
    [seconds] = bench.medians(options.runs, partial(bench.seconds, folder, sys.executable, DEMO))
    yield f"{seconds:.1f} s"
