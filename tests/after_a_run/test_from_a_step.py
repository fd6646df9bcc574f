"""`--mobile-from` hands an agent a recorded episode, which never counts as a whole one."""

import json
import shutil

import pytest
from support.cli import pma
from support.model_server import ModelServer
from support.sampling import sample

from pytest_mobile_agent import make_env, run_episode
from pytest_mobile_agent.actions import Finish, Open
from pytest_mobile_agent.gym import MobileEnv

TASK = """\
instruction: Open {app}, then Settings. ({nonce})
params: [{app: Clock}, {app: Notes}, {app: Files}]
subtasks:
  - {instruction: First., expect: [foreground: "{app}"]}
  - {instruction: Second., expect: [foreground: Settings]}
"""
AGENTS = """\
from pytest_mobile_agent.actions import Finish, Open

class Strays:
    def step(self, seen):
        app = seen.instruction.split()[1].strip(",")
        return [Open(app), Open("Contacts"), Finish()][seen.index]

class Mends:
    def step(self, seen):
        assert seen.index == len(seen.history) > 0
        return Open("Settings") if seen.index == 1 else Finish()
"""


@pytest.mark.costly
def test_an_agent_takes_over_where_another_went_wrong(project):
    project.task("two", TASK)
    project.write("mine.py", AGENTS)
    first = project.run("--agent=mine:Strays", "--mobile-seed=5")
    run = first.folder.rename(project.path / "first")
    (folder,) = (run / "episodes").iterdir()
    then = json.loads((folder / "episode.json").read_bytes())
    assert then["success"] is False

    ran = project.run("--mobile-from=first/two:1", "--agent=mine:Mends")
    assert ran.outcomes == {"passed": 1}, ran
    now = ran.episode
    assert (now["from_step"], now["instruction"]) == (1, then["instruction"])
    assert [step["action"] for step in now["steps"][:1]] == [then["steps"][0]["action"]]
    assert "partial, from step 1" in ran.output
    pma("export", "agentclue", ran.folder, project.path / "theirs")
    (exported,) = project.path.glob("theirs/*/judgement.json")
    assert json.loads(exported.read_bytes())["meta"]["model_name"] == "mine:Mends (from step 1)"
    gated = pma("report", str(ran.folder), "--gate", "success>=0.5")
    assert (gated.status, "is not a whole run" in gated.out) == (1, True)

    for option, why in [
        ("--mobile-from=first/two:3", "has the steps 0 to 2, and no step 3"),
        ("--mobile-from=first/two", "takes RUN/EPISODE:STEP"),
    ]:
        assert why in project.run(option).output

    shutil.copy(folder / "step_2.png", folder / "step_1.png")
    ran = project.run(f"--mobile-from={folder}:1", "--agent=mine:Mends")
    assert "The screen before step 1 is not the recorded one" in ran.episode["error"]


@pytest.mark.slow
@pytest.mark.parametrize("option", sample(["--mobile-from=gym/two:1", "--mobile-rerun=gym"], 0))
def test_an_episode_of_gymnasium_is_played_again_in_its_look(project, option):
    project.task("two", f"{TASK}look: varied\n")
    project.write("mine.py", AGENTS)
    with MobileEnv(f"{project.path}/task_specs/two.yaml", run_dir=project.path / "gym") as env:
        env.reset(seed=3)
        env.step(Open("Contacts"))
        env.step(Finish())
        then = env.environment.episode
    now = project.run(option, "--agent=mine:Strays").episode
    assert (now["error"], now["trial"], now["instance"]) == (None, 1, then.instance)
    assert (now["look"], now["params"]) == (then.look, then.params)


@pytest.mark.costly
@pytest.mark.parametrize("agent", ["autoglm", "m3a"])
def test_a_model_with_a_memory_of_its_own_is_told_the_earlier_steps(project, agent):
    task = {"id": "t", "instruction": "Rest.", "expect": [{"foreground": "Notes"}], "max_steps": 2}
    with ModelServer(lambda _: "?") as model:
        profile = {"use": agent, "base_url": model.url, "model": "m"}
        project.write("mobile_agent.yaml", json.dumps({"agents": {"mine": profile}}))
        with make_env(task, record=False) as env:
            env.reset("mine")
            env.step(Open("Clock"))
            run_episode(env, "mine", start=env.snapshot())
        assert "Clock" in model.requests[0].text.partition("Rest.")[2].partition("Elements")[0]


@pytest.mark.costly
def test_another_agent_of_the_same_run_takes_over(project):
    project.task("two", TASK)
    project.write("mine.py", AGENTS)
    first = project.run("--agent=mine:Strays", "--agent=mine:Mends")
    (folder,) = first.folder.rename(project.path / "first").glob("episodes/*strays*")
    ran = project.run(f"--mobile-from={folder}:1", "--agent=mine:Mends")
    assert ran.outcomes == {"passed": 1}, ran


@pytest.mark.slow
def test_a_run_with_a_restored_episode_is_no_baseline(tmp_path):
    task = {"id": "t", "instruction": "Open the clock.", "expect": [{"foreground": "Clock"}]}
    part, whole = tmp_path / "part", tmp_path / "whole"
    with make_env(task, run_dir=whole) as env, make_env(task, run_dir=part) as other:
        env.reset()
        env.step(Open("Clock"))
        other.restore(env.snapshot())
        env.finish()
        other.finish()
    compared = pma("compare", part, whole, "--out", tmp_path / "out")
    assert (compared.status, "cannot be a baseline" in compared.out) == (2, True)
