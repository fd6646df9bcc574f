"""Run folders made from records, with no phone and no agent."""

import random
from dataclasses import dataclass
from pathlib import Path

from typer.testing import CliRunner

from pytest_mobile_agent.cli import app
from pytest_mobile_agent.errors import HarnessError
from pytest_mobile_agent.record.folder import RunFolder
from pytest_mobile_agent.record.models import Episode, Run, Selected, Skipped

from .runs import read_json


def episode(task, success=True, *, agent="a", steps=4, valid=None, tokens=None, **fields):
    """`valid` steps score 1: by default all of a success, and half of a failure."""
    valid = (steps if success is not False else steps // 2) if valid is None else valid
    made = [
        {
            "index": n,
            "action": {"type": "tap", "x": 100, "y": 100 * n if n < valid else 2000},
            "before": f"step_{n}.png",
            "marked": f"step_{n}_marked.png",
            "after": f"step_{n + 1}.png",
            "score": int(n < valid),
            "verdicts": [{"judge": "rules", "score": int(n < valid), "reason": "So."}],
            "timings": {"agent_ms": 2000},
            "tokens": {"prompt": tokens, "completion": tokens and tokens // 10},
        }
        for n in range(steps)
    ]
    usual = {
        "instruction": f"Do {task}.",
        "judge": "rules",
        "phone": {"serial": "v", "kind": "virtual"},
        "end": "finished",
        "error": None,
        "score": round(100 * valid / steps, 2),
        "min_score": 60,
        "seconds": 2.5 * steps,
    }
    return Episode(agent=agent, task=task, success=success, steps=made, **usual | fields)


def broken(task, **fields):
    return episode(task, None, **{"error": "No phone.", "end": "error", "score": None} | fields)


def suite(outcomes, **fields):
    """One task for each letter: y succeeds, n fails and e is an error."""
    return [
        broken(f"t{n}", **fields) if letter == "e" else episode(f"t{n}", letter == "y", **fields)
        for n, letter in enumerate(outcomes)
    ]


def write_run(path, episodes, *, skipped=(), not_run=(), **fields):
    """`skipped` maps tasks of the agent `a` to their markers."""
    keys = [each.key._asdict() for each in episodes]
    keys += [{"agent": "a", "task": task} for task in (*skipped, *not_run)]
    usual = {
        "started": f"started as {path.name}",
        "finished": "2026-01-01T00:00:00+00:00",
        "agents": {key["agent"]: {"name": key["agent"], "use": "x"} for key in keys},
        "judge": {"name": episodes[0].judge if episodes else "rules"},
        "tasks": {key["task"]: "hash" for key in keys},
        "selected": [Selected(node=str(key), **key) for key in keys],
        "skipped": [
            Skipped(agent="a", task=t, reason="No app.", markers=skipped[t]) for t in skipped
        ],
    }
    usual["judge"]["use"] = usual["judge"]["name"]
    folder = RunFolder.create(path, Run(**usual | fields))
    for each in episodes:
        folder.episode(each.key).write(each)
    return folder


def field_of_agents(rates, tasks, trials, seed=0):
    """Agents of these success rates, on tasks of every label."""
    chance = random.Random(seed)
    endings = ["finished"] * 3 + ["budget", "budget", "gave_up", "loop", "collapse", "blocked"]
    for number, (agent, rate) in enumerate(rates.items()):
        for task in range(tasks):
            labels = {
                "difficulty": ("easy", "medium", "hard")[task % 3],
                "dimension": ("intent", "perception", "cross_app")[task // 3 % 3],
            }
            for trial in range(1, trials + 1):
                done, steps = (
                    chance.random() < rate ** (0.5 + task % 3 / 2),
                    chance.randint(3, 9 + number),
                )
                yield episode(
                    f"task_{task:04}",
                    done,
                    agent=agent,
                    trial=trial,
                    steps=steps,
                    valid=steps - chance.randint(0, 1) if done else chance.randint(0, steps // 2),
                    tokens=900 + 300 * number,
                    end="finished" if done else chance.choice(endings),
                    labels=labels,
                    solution_steps=5,
                    prices={"prompt": 4 * rate**3, "completion": 8},
                )


@dataclass
class Told:
    status: int
    output: str
    folder: Path

    @property
    def summary(self):
        return read_json(self.folder / "summary.json")

    @property
    def last_line(self):
        return self.output.splitlines()[-1]


def pma(*arguments, out):
    """In this process, and as `main` would end it."""
    result = CliRunner().invoke(app, [*map(str, arguments), f"--out={out}"])
    if isinstance(result.exception, HarnessError):
        return Told(2, str(result.exception), out)
    if result.exception and not isinstance(result.exception, SystemExit):
        raise result.exception
    return Told(result.exit_code, result.output, out)
