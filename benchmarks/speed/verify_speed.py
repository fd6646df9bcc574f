"""`pma verify` on a sample of the bundled tasks, with snapshots and without."""

import sys

import bench
from support.bundled import SUITE

SAMPLE = 24
SCRIPT = """\
import sys
from pytest_mobile_agent.android.snapshots import Snapshots
from pytest_mobile_agent.cli import main
if sys.argv.pop(1) == "without":
    Snapshots.are_quick = False
main()
"""


def measure(folder, options):
    def verify(snapshots):
        command = (
            sys.executable,
            "-c",
            SCRIPT,
            snapshots,
            "verify",
            SUITE,
            "--row=1",
            f"--sample={SAMPLE}",
        )
        return bench.seconds(folder, *command)

    ours, without = bench.medians(options.runs, lambda: verify("with"), lambda: verify("without"))
    yield f"{SAMPLE} tasks: {ours:.1f} s; with no snapshots {without:.1f} s"
