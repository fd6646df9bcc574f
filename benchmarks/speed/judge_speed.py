"""What a model judge adds to an episode, when it and the agent each take a second to reply."""

import json
import time

import bench
from support.model_server import ModelServer

STEPS = 15


def verdict(request):
    time.sleep(1)
    return json.dumps({"reason": "Fine.", "score": 1, "changes": []})


def measure(folder, options):
    bench.write(folder, {"task_specs/t.yaml": bench.browsing_task()})

    def episode_seconds(*judge):
        bench.pytest_seconds(folder, *bench.model_agent(agent), *judge)
        latest = max(folder.glob(".mobile-runs/*/episodes/*/episode.json"))
        return json.loads(latest.read_bytes())["seconds"]

    with ModelServer(bench.agent_replies(STEPS, 1)) as agent, ModelServer(verdict) as model:
        judge = ["--judge=vlm", f"--judge-url={model.url}", "--judge-model=m"]
        plain, judged = bench.medians(
            options.runs, episode_seconds, lambda: episode_seconds(*judge)
        )
    yield f"{STEPS} steps: {plain:.1f} s, and {judged:.1f} s with the judge: {judged / plain:.2f}x"
