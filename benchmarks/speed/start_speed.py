"""Where a worker's start and memory go: CPU seconds and peak MB after each stage."""

import json
import subprocess
import sys
from statistics import median

from support import ROOT

STAGES = {
    "pytest, xdist and pytest-html": "import pytest, xdist.plugin, pytest_html.plugin",
    "pydantic, Pillow and PyYAML": "import pydantic.main, PIL.Image, yaml",
    "our modules": "import pytest_mobile_agent.run.session, pytest_mobile_agent.virtual",
    "chardet, to read a file": "pytest_mobile_agent.text.decode(b'a')",
    "a task and a phone": "env = pytest_mobile_agent.make_env(sys.argv[1])",
    "the first screen": "env.reset()",
    "an episode": "pytest_mobile_agent.run_episode(env, 'reference')",
}
SCRIPT = """\
import json, re, sys, time
for code in json.loads(sys.argv[2]):
    exec(code)
    print(time.process_time(), re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def measure(folder, options):
    task = f"{ROOT}/task_specs/display.yaml::screen_timeout"
    command = [sys.executable, "-c", SCRIPT, task, json.dumps([*STAGES.values()])]
    runs = [subprocess.check_output(command, text=True).split() for _ in range(options.runs)]
    figures = [median(map(float, each)) for each in zip(*runs, strict=True)]
    for name, seconds, kib in zip(STAGES, figures[::2], figures[1::2], strict=True):
        yield f"{name}: {seconds:.2f} s, {kib * 1024 / 1e6:.0f} MB"
