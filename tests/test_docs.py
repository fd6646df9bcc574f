"""The manual's examples work, and its links work on a git host. MkDocs checks the site."""

import re
import runpy
import shlex
import sys
import tomllib

import pytest
import typer
from support import ROOT
from typer.testing import CliRunner

from pytest_mobile_agent import actions
from pytest_mobile_agent.cli import app
from pytest_mobile_agent.specs.profiles import find_profiles
from pytest_mobile_agent.tasks.loader import load_tasks

README = ROOT / "README.md"
MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [README, ROOT / "CHANGELOG.md", *MANUAL]


def examples(page, language=r"\w+"):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"(?s)```{language}\n(.*?)```", text)


def save_files(project, *pages):
    """Each example whose first line is a file's name, as the reader is told to save it."""
    for page in pages:
        for example in examples(page):
            if name := re.match(r"# (\S+\.\w+)\n", example):
                project.write(name[1], example)


def pma(*args):
    return CliRunner().invoke(app, args, catch_exceptions=False)


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_links():
    links = [
        (page, (page.parent / to).resolve() if to else page, anchor)
        for page in PAGES
        for to, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose(page))
    ]
    assert [link for link in links if not link[1].exists()] == []
    assert [link for link in links if link[2] and link[2] not in anchors(link[1])] == []
    assert set(MANUAL) <= {to for page, to, _ in links if page == README}


def test_the_pages_that_the_source_names_exist():
    files = [*ROOT.glob("pytest_mobile_agent/**/*.py"), *ROOT.glob("benchmarks/**/*.py")]
    named = {
        page for each in files for page in re.findall(r"docs/\S+\.md", each.read_text("utf-8"))
    }
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_the_headline_figures_are_those_of_their_pages():
    manual = "".join(page.read_text("utf-8") for page in MANUAL)
    figures = re.findall(r"\d+ (?:ms|tasks)\b", README.read_text("utf-8"))
    assert figures
    assert [each for each in figures if not re.search(rf"\b{each}", manual)] == []


def flags(text):
    return set(re.findall(r"(?<![\w-])--[a-z][\w-]*", text))


def test_the_options_that_the_manual_names_exist(pytester):
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    ours = {each for each in flags(text) if each.startswith("--mobile-")}
    assert ours <= flags(pytester.runpytest("--help").stdout.str())
    for line in re.findall(r"\bpma ([a-z][^`#\n]*)", text.replace("The pma command", "")):
        command, words = typer.main.get_command(app), line.split()
        while words and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        assert flags(line) <= {name for each in command.params for name in each.opts}, line


@pytest.mark.parametrize(
    "name", sorted({kind.__name__ for kind in actions.BY_TYPE.values()} - {"Invalid"})
)
def test_every_action_is_documented(name):
    assert f"`{name}(" in (ROOT / "docs/how-to/agent.md").read_text("utf-8")


def test_version():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    result = pma("--version")
    assert (result.exit_code, result.output) == (0, f"pma {declared}\n")


def run_console_examples(pytester, page):
    """Each `$` command prints the lines below it. Gives how many there were."""
    commands = re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", "".join(examples(page, "console")))
    status = None
    for command, shown in commands:
        program, *args = shlex.split(command)
        if command == "echo $?":
            output = str(status)
        elif program == "pma":
            result = pma(*args)
            status, output = result.exit_code, result.output
        else:
            assert program == "pytest"
            result = pytester.runpytest_inprocess(*args)
            status, output = int(result.ret), result.stdout.str()
        assert [line for line in shown.splitlines() if line not in output] == [], output
    return len(commands)


@pytest.mark.slow
def test_the_tutorial(project):
    (project.path / "pytest.ini").unlink()  # the reader has an empty folder
    save_files(project, "tutorial.md")
    assert run_console_examples(project.pytester, "tutorial.md") == 7


def test_the_tasks_of_the_manual(project):
    save_files(project, "how-to/tasks.md")
    assert project.run("--agent=reference").outcomes == {"passed": 2}
    parts = "".join([*examples("reference/tasks.md"), *examples("reference/guards.md")])
    [task] = load_tasks(project.write("parts.yaml", f"instruction: x\n{parts}"))
    assert (len(task.expect), len(task.may_change), task.guards.forbid) == (4, 5, ["pay"])


@pytest.mark.parametrize("page", ["how-to/models.md", "how-to/programs.md"])
def test_the_profiles_of_the_manual(project, page):
    save_files(project, page)
    assert find_profiles(project.path).agents


def test_the_agents_and_the_judge_of_the_manual(project):
    save_files(project, "how-to/agent.md", "how-to/extend.md")
    project.task("open", "instruction: Open Settings.\nexpect: [foreground: Settings]")
    agents = ["my_agent:Mine", "clock", "my_loop:Looper"]
    ran = project.run(*(f"--agent={each}" for each in agents), "--judge=my_judge:NoTyping")
    assert [ran.of("open", each)["success"] for each in agents] == [True, False, True]
    assert {episode["score"] for episode in ran.episodes} == {100}
    steps = [step["action"]["type"] for step in ran.of("open", "my_loop:Looper")["steps"]]
    assert (steps[:2], steps[-1]) == (["open", "scroll"], "finish")


@pytest.mark.costly
def test_the_training_of_the_manual(project):
    save_files(project, "tutorial.md", "how-to/training.md")
    assert runpy.run_path("train.py")["seen"]["screenshot"].shape == (240, 108, 3)


def test_the_python_of_the_manual(project):
    save_files(project, "tutorial.md", "how-to/python.md")
    runpy.run_path("play.py")
    runpy.run_path("branch.py")
    assert len(list(project.path.glob("runs/mine/episodes/*/episode.json"))) == 2
    assert project.run("--agent=reference", "test_mine.py").outcomes == {"passed": 1}


@pytest.mark.costly
def test_the_task_of_the_chinese_quick_start_is_sound(project):
    project.task("timeout", examples("quickstart.zh.md", "yaml")[0])
    ran = project.pytester.run(sys.executable, "-m", "pytest_mobile_agent.cli", "verify")
    assert (ran.ret, ran.outlines[0].partition(";")[0]) == (0, "ok    timeout row 1: 5 steps")


def test_the_app_of_the_manual(drive, monkeypatch):
    names = {}
    exec(examples("how-to/extend.md")[-1], names)
    monkeypatch.setattr("pytest_mobile_agent.virtual.android.listed_apps", lambda: [names["Lamps"]])
    phone = drive()
    phone.perform(actions.Open("dev.pma.lamps"))
    [hall] = [element for element in phone.ui_tree() if element.text == "Hall"]
    phone.perform(actions.Tap(*hall.centre))
    assert phone.files.query(names["Lamps"].database, "SELECT lit FROM lamps") == [(1,)]


def test_the_check_kind_of_the_manual(project):
    save_files(project, "how-to/check.md")
    assert run_console_examples(project.pytester, "how-to/check.md") == 1
    task = project.path / "task_specs/tidy.yaml"
    project.task("tidy", task.read_text("utf-8").replace("equals: old", "equals: other"))
    assert project.run("--agent=noop").episode["success"] is True
    project.task("tidy", task.read_text("utf-8").replace("files_in: /sdcard", "files_in: /no"))
    assert project.run("--agent=noop").outcomes == {"errors": 1}


def test_the_task_source_of_the_manual(project):
    save_files(project, "how-to/source.md")
    declared = tomllib.loads((project.path / "pyproject.toml").read_text("utf-8"))["project"]
    [(group, entries)] = declared["entry-points"].items()
    [(name, reference)] = entries.items()
    project.write("mine-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: mine\nVersion: 1\n")
    project.write("mine-1.dist-info/entry_points.txt", f"[{group}]\n{name} = {reference}\n")
    project.pytester.syspathinsert()
    assert run_console_examples(project.pytester, "how-to/source.md") == 1
