"""Every speed figure of docs/figures.md: `python benchmarks/speed [NAME ...]`."""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "tests"))  # for the stand-in model server
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or compiling would be measured

NAMES = (
    *("step", "bare", "density", "snapshot", "disk", "usb", "stale", "judge", "workers"),
    *("footprint", "verify"),
    *("phone", "start", "memory", "collection", "report", "review", "overhead", "demo"),
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", help=f"default: {' '.join(NAMES)}")
parser.add_argument("--runs", type=int, default=3, help="each figure is the median of these")
parser.add_argument(
    "--peer",
    help="a program that speaks AutoGLM's grammar, to time beside ours; {url} is the model's",
)
parser.add_argument(
    "--peer-no-sleeps",
    default="",
    metavar="'NAME=VALUE ...'",
    help="the variables that turn the peer's sleeps off",
)
parser.add_argument("--baseline", type=Path, help="usb, footprint: a checkout of another version")
parser.add_argument("--every", type=int, default=2, help="usb, disk: play one task in N")
parser.add_argument("--only", default="", help="usb: only the lines whose name has this")
options = parser.parse_args()
if unknown := set(options.names) - set(NAMES):
    parser.error(f"there is no benchmark {unknown.pop()}")
print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}; medians of {options.runs}")
for name in options.names or NAMES:
    with tempfile.TemporaryDirectory(prefix="pma-bench-") as folder:
        for line in importlib.import_module(f"{name}_speed").measure(Path(folder), options):
            print(f"{name:11}{line}", flush=True)
