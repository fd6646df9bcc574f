"""What the benchmarks share."""

import re
import subprocess
import sys
import time
from statistics import median

FINISH = 'finish(message="done")'
SWIPE = 'do(action="Swipe", start=[500,800], end=[500,300])'


def write(folder, files):
    for name, text in {"pytest.ini": "[pytest]\n", **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def seconds(folder, *command, status=0):
    """Of a whole process, which must end with `status`."""
    started = time.perf_counter()
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if ran.returncode != status:
        raise SystemExit(f"{command} gave {ran.returncode}:\n{ran.stdout[-3000:]}{ran.stderr}")
    return time.perf_counter() - started


def pytest_seconds(folder, *arguments, status=0):
    """Hypothesis's plugin, which users lack, is left out."""
    pytest = (sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest")
    return seconds(folder, *pytest, *arguments, status=status)


def medians(runs, *measures):
    """Interleaved, so that a slow minute does not fall on one of them."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [median(each) for each in zip(*rounds, strict=True)]


def browsing(steps):
    """AutoGLM's replies for opening one contact after another. Every step changes the screen."""
    replies = ['do(action="Launch", app="Contacts")']
    for row in (210, 290, 360, 470, 580, 700, 770, 840):
        replies += [f'do(action="Tap", element=[400,{row}])', 'do(action="Back")']
    assert steps <= len(replies) + 1
    return [*replies[: steps - 1], FINISH]


def launching(steps):
    """AutoGLM's replies for launches, swipes and keys in equal numbers, twice over three apps."""
    replies = []
    for app in ("Settings", "Clock", "Contacts") * 2:
        replies += [f'do(action="Launch", app="{app}")', SWIPE, 'do(action="Home")']
    assert steps <= len(replies) + 1
    return [*replies[: steps - 1], FINISH]


def browsing_task(copies=1):
    task = "  - {id: t%d, instruction: Browse., min_score: 0, expect: [foreground: Contacts]}\n"
    return "tasks:\n" + "".join(task % number for number in range(copies))


def agent_replies(steps, seconds=0.0, times=None, script=browsing):
    """A stand-in model that counts the turns in each request, so that episodes may overlap."""
    replies = script(steps)

    def reply(request):
        if not re.search("Browse", request.text):
            return "Hello."  # a peer's check that the server is up
        if times is not None:
            times.append(time.perf_counter())
        time.sleep(seconds)
        return replies[sum(each["role"] == "assistant" for each in request.body["messages"])]

    return reply


def model_agent(server):
    return ["--agent=autoglm", f"--agent-url={server.url}", "--agent-model=m"]
