"""How long `make demo` takes once the project is installed: the median of three runs."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

demo = Path(__file__).parent.parent / "examples" / "demo.py"
seconds = []
for _ in range(3):
    started = time.perf_counter()
    subprocess.run([sys.executable, demo], check=True, capture_output=True)
    seconds.append(time.perf_counter() - started)
runs = ", ".join(f"{each:.1f}" for each in seconds)
print(f"{statistics.median(seconds):.1f} s on {os.cpu_count()} cores (runs: {runs})")
