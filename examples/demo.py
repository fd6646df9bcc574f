"""`make demo`: a careful and a sloppy agent on four virtual phones.

The sloppy one is meant to fail some tasks, so pytest's own exit status is not the demo's.
"""

import json
import subprocess
import sys
from datetime import datetime
from pathlib import Path

root = Path(__file__).parent.parent
run = root / ".mobile-runs" / f"demo-{datetime.now():%Y%m%d-%H%M%S}"
options = ["--agent=reference", "--agent=sloppy", "-m", "smoke", "-n", "4", "--tb=no", "-rE"]
print("$ pytest", *options, flush=True)
options += [f"--mobile-run-dir={run}", "-o", "render_collapsed=none"]
command = [sys.executable, "-m", "pytest", *options]
if subprocess.run(command, cwd=root).returncode not in (0, 1):
    sys.exit("\nThe demo did not run to its end.")

agents = json.loads((run / "summary.json").read_text("utf-8"))["agents"]
reference = agents["reference"]
report = (run / "report.html").as_uri()
print(f"\nOpen the report to watch both agents, step by step:\n\n    {report}\n")
if any(agent["scored"] != agent["selected"] for agent in agents.values()):
    sys.exit("Something went wrong: not every task was scored.")
if reference["passed"] != reference["selected"]:
    sys.exit("Something went wrong: the reference agent failed a task.")
print("The failures above are the sloppy agent's, and are meant to be there.")
