"""How long a report of many episodes takes to build, and to be usable in Chromium."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from support.records import field_of_agents

from pytest_mobile_agent.record.folder import RunFolder

RATES = {"reference": 0.9, "sloppy": 0.5}
TRIALS = 5
PYTEST = [
    *(sys.executable, "-m", "pytest", *(f"--agent={name}" for name in RATES)),
    *(f"--mobile-trials={TRIALS}", "--mobile-run-dir=run", "--mobile-resume", "--tb=no"),
]
STOP = "def pytest_runtestloop():\n    return True\n"


def prepare(home: Path, episodes: int) -> None:
    """A run whose episodes are all there, so that resuming it only reports."""
    tasks = episodes // len(RATES) // TRIALS
    listed = "".join(f"  - id: task_{n:04}\n" for n in range(tasks))
    (home / "task_specs").mkdir()
    (home / "task_specs/all.yaml").write_text(
        f"defaults: {{instruction: Go., expect: [answer: x]}}\ntasks:\n{listed}"
    )
    (home / "conftest.py").write_text(STOP)
    subprocess.run(PYTEST, cwd=home, capture_output=True, check=False)
    (home / "conftest.py").unlink()
    for episode in field_of_agents(RATES, tasks, TRIALS):
        RunFolder(home / "run").episode(episode.key).write(episode)


def seconds_to_first_replay(page_path: Path) -> float:
    """From opening the page until a click in the grid has shown a replay."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        times = []
        for _ in range(3):
            page = browser.new_context(offline=True).new_page()
            started = time.monotonic()
            page.goto(page_path.as_uri())
            page.locator("button.pma-mark").first.click()
            page.locator("dialog .pma-player").wait_for()
            times.append(time.monotonic() - started)
            page.close()
        return median(times)


def measure(folder, options):
    pma = [sys.executable, "-m", "pytest_mobile_agent.cli", "report", "run"]
    for episodes in (1000, 10_000):
        (home := folder / str(episodes)).mkdir()
        prepare(home, episodes)
        page = home / "run/report.html"
        for name, command in (("pytest", PYTEST), ("pma report", pma)):
            page.unlink()
            before = os.times()
            subprocess.run(command, cwd=home, capture_output=True, check=False)
            spent = sum(os.times()[2:4]) - sum(before[2:4])
            yield (
                f"{name}, {episodes} episodes: {spent:.1f} CPU s, {page.stat().st_size / 1e6:.1f} "
                f"MB, first replay after {seconds_to_first_replay(page):.1f} s"
            )
