"""`pma verify` on bundled tasks, with snapshots and without."""

import sys
from functools import partial

import bench
from support.bundled import SUITE

CHOICES = {"24 tasks": "--sample=24", "one long task": "-kbook_a_warranty_repair"}
SCRIPT = """\
import sys
from pytest_mobile_agent.android.snapshots import Snapshots
from pytest_mobile_agent.cli import main
if sys.argv.pop(1) == "without":
    Snapshots.are_quick = False
main()
"""


def measure(folder, options):
    def verify(choice, snapshots):
        command = sys.executable, "-c", SCRIPT, snapshots, "verify", SUITE, "--row=1", choice
        return bench.seconds(folder, *command)

    for name, choice in CHOICES.items():
        both = (partial(verify, choice, each) for each in ("with", "without"))
        ours, without = bench.medians(options.runs, *both)
        yield f"{name}: {ours:.1f} s; with no snapshots {without:.1f} s"
