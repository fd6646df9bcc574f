"""The manual's examples work, and its links lead somewhere."""

import re
import sys

import pytest
from support import ROOT

from pytest_mobile_agent import actions
from pytest_mobile_agent.specs.loader import load_tasks

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_links():
    links = [
        (page, to)
        for page in PAGES
        for to in re.findall(r"\]\(([^):#]+)[)#]", page.read_text("utf-8"))
    ]
    assert len(links) > 10
    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []


def test_the_tasks_agents_judge_and_test_of_the_manual(project):
    task, checks, changes = examples("docs/tasks.md", "yaml")
    project.task("screen_timeout", task)
    project.task("short", examples("README.md", "yaml")[0])
    [parts] = load_tasks(project.write("parts.yaml", f"instruction: x\n{checks}{changes}"))
    assert (len(parts.expect), len(parts.may_change)) == (3, 5)
    project.task("chain", examples("docs/subtasks.md", "yaml")[0])
    project.write("my_agent.py", examples("README.md", "python")[0])
    project.write("other.py", examples("docs/agents.md", "python")[0])
    project.write("my_judge.py", examples("docs/judging.md", "python")[0])
    project.write("test_mine.py", examples("docs/running.md", "python")[0])
    agents = ["--agent=my_agent:Mine", "--agent=other.py:Mine", "--agent=reference"]
    ran = project.run(*agents, "--judge=my_judge:NoTyping")
    assert ran.outcomes == {"passed": 3, "failed": 8, "skipped": 1}
    assert {episode["score"] for episode in ran.episodes} == {100}


def test_the_task_of_the_chinese_quick_start_is_sound(project):
    project.task("timeout", examples("docs/quickstart.zh.md", "yaml")[0])
    ran = project.pytester.run(sys.executable, "-m", "pytest_mobile_agent.cli", "verify")
    assert (ran.ret, ran.outlines[0]) == (0, "ok    timeout row 1: 5 steps")


def test_the_app_of_the_manual(drive, monkeypatch):
    names = {}
    exec(examples("docs/virtual-phone.md", "python")[0], names)
    monkeypatch.setattr("pytest_mobile_agent.virtual.android.APPS", (names["Lamps"],))
    phone = drive()
    phone.perform(actions.Open("dev.pma.lamps"))
    [hall] = [element for element in phone.ui_tree() if element.text == "Hall"]
    phone.perform(actions.Tap(*hall.centre))
    assert phone.files.query(names["Lamps"].database, "SELECT lit FROM lamps") == [(1,)]


@pytest.mark.parametrize(
    "name", sorted({kind.__name__ for kind in actions.BY_TYPE.values()} - {"Invalid"})
)
def test_every_action_is_documented(name):
    assert f"`{name}(" in (ROOT / "docs/agents.md").read_text("utf-8")
