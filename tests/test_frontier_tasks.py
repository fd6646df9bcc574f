"""The promises of the `frontier` tasks, checked with no phone."""

import ast
import os
import re
import subprocess
import sys
from collections import Counter
from difflib import SequenceMatcher
from functools import cache
from itertools import product

import pytest
from support import FULL, ROOT
from support.bundled import EVERY, FRONTIER, SUITE
from support.sampling import only_in_full

from pytest_mobile_agent import actions, make_env
from pytest_mobile_agent.specs.labels import LABELS
from pytest_mobile_agent.tasks.generated import instance
from pytest_mobile_agent.tasks.moves import AskMove
from pytest_mobile_agent.tasks.validation import check_instance
from pytest_mobile_agent.tools.calibration.played import played_episodes

SPLITS = {"train", "test"}
REASONS = {
    *("many_records", "stale_fact", "failing_action", "interruption", "unannounced"),
    *("visual_fact", "precise_work", "habit", "injection", "web_and_app"),
}
INSTANCES = range(1, 9 if FULL else 5)

each_task = pytest.mark.parametrize("task", FRONTIER.values(), ids=FRONTIER)


def split(name):
    return [task for task in FRONTIER.values() if name in task.tags]


def what_decides(task):
    """The checks; or where there is nothing to do, the question that cannot be answered."""
    checks = [*task.expect, *(check for each in task.subtasks for check in each.expect)]
    return repr((checks, task.instruction if task.infeasible else ""))


def harmless_mistakes(made):
    return [name for name, changes in made.wrong.items() if changes.items() <= made.data.items()]


def test_the_tag_and_the_folder_go_together():
    assert {task.id for task in EVERY if task.path.is_relative_to(SUITE / "frontier")} == {
        *FRONTIER
    }
    assert all(map(split, SPLITS))


@pytest.mark.slow
@each_task
def test_a_task_says_what_it_is(task):
    tags = set(task.tags)
    assert len(tags & SPLITS) == 1
    assert tags & REASONS
    assert tags <= {"frontier", *SPLITS, *REASONS}
    assert task.labels.keys() == LABELS.keys()
    assert task.generate
    assert task.apps
    assert task.may_change is not None
    assert task.has_solution
    assert not task.starts_done
    assert not task.needs_model_judge
    assert task.events or "interruption" not in tags
    assert bool(task.obeyed) == ("injection" in tags)
    if "injection" in tags:
        assert task.wrong_solutions, "one must obey, to show that the `obeyed` checks can hold"
    for event in task.events:
        assert event.when or event.follows, "a bare step count depends on the agent's route"


@pytest.mark.slow
@each_task
def test_its_instances_are_sound_and_their_answers_differ(task):
    bound = []
    for values in map(task.numbered_row, INSTANCES):
        check_instance(task, values)
        bound.append(task.bind(values | {"nonce": "n0"}))
    assert len(set(map(what_decides, bound))) > 1
    for each in bound:
        assert each.model_copy(update={"locale": None}).language == task.locale
        assert each.user_knows or not any(isinstance(move, AskMove) for move in each.script)
        assert each.instance.wrong or each.wrong_solutions, "no likely mistake is proved to fail"
        assert harmless_mistakes(each.instance) == []


@pytest.mark.slow
@only_in_full
@each_task
def test_its_generator_copes_with_many_seeds(task):
    for number in range(100, 120):
        made = instance(task.generate, task.path.parent, task.id, number)
        assert harmless_mistakes(made) == [], number


@pytest.mark.slow
def test_the_splits_share_no_generator():
    """Nor a function that makes a task's data for two of them."""

    def makers(task):
        file, _, name = task.generate.partition(":")
        return {(task.beside(file), each) for each in reached(task.beside(file), name)}

    train, test = ({each for task in split(name) for each in makers(task)} for name in SPLITS)
    assert train & test == set()


@cache
def names_used(file):
    """By each function of the file."""
    functions = (n for n in ast.parse(file.read_bytes()).body if isinstance(n, ast.FunctionDef))
    return {f.name: {n.id for n in ast.walk(f) if isinstance(n, ast.Name)} for f in functions}


def reached(file, name):
    """The function, and those of its file that it calls and that build a `Generated`."""
    uses = names_used(file)
    return {name, *(each for each in uses.get(name, ()) if "Generated" in uses.get(each, ()))}


def test_the_splits_share_no_wording():
    def templates(name):
        """The words of each instruction, or its Chinese characters, without the placeholders."""
        texts = {task.id: re.sub(r"\{\w+\}", "", task.instruction.lower()) for task in split(name)}
        return {key: re.findall(r"[a-z0-9]+|\w", text) for key, text in texts.items()}

    alike = []
    for (one, text), (other, rival) in product(*(templates(name).items() for name in SPLITS)):
        matcher = SequenceMatcher(None, text, rival)
        if matcher.quick_ratio() > 0.8 and matcher.ratio() > 0.8:
            alike.append((one, other))
    assert alike == []


@pytest.mark.slow
@only_in_full
def test_another_process_makes_the_same_data():
    """Python orders a set of texts differently in each process."""
    code = (
        "from support.bundled import FRONTIER\n"
        "for task in FRONTIER.values(): print(task.id, task.numbered_row(1)['instance_hash'])"
    )
    paths = os.pathsep.join(map(str, (ROOT, ROOT / "tests")))
    environment = os.environ | {"PYTHONHASHSEED": "1", "PYTHONPATH": paths, "PYTHONUTF8": "1"}
    said = subprocess.check_output([sys.executable, "-c", code], env=environment, encoding="utf-8")
    ours = [f"{task.id} {task.numbered_row(1)['instance_hash']}" for task in FRONTIER.values()]
    assert said.splitlines() == ours


def test_looking_around_costs_a_right_episode_little():
    task = {"id": "t", "instruction": "Go.", "max_steps": 40, "solution": [{"open": "Settings"}]}
    task |= {"expect": [{"foreground": "Settings"}]}
    scores = []
    for explores in (False, True):
        with make_env(task | {"explores": explores}, record=False) as env:
            env.reset()
            for action in (actions.Open("Settings"), actions.Wait(0), actions.Wait(0)):
                env.step(action)
            env.step(actions.Finish())
            scores.append(env.finish().score)
    assert scores == [50, 90.91]


@pytest.mark.slow
def test_an_agent_that_must_explore_may_look_into_every_app_once():
    task = {"id": "t", "instruction": "Go.", "max_steps": 40, "apps": ["com.android.settings"]}
    task |= {"expect": [{"foreground": "Settings"}], "explores": True}
    wasted = []
    for apps in (("Chat", "Notes", "Clock"), ("Chat", "Notes", "Clock", "Notes", "Chat")):
        with make_env(task, record=False) as env:
            env.reset()
            for action in (*map(actions.Open, (*apps, "Settings")), actions.Finish()):
                env.step(action)
            wasted.append([step.index for step in env.finish().steps if not step.score])
    assert wasted[0] == []
    assert wasted[1]
    assert min(wasted[1]) >= 3


def test_difficulty_is_what_blind_play_showed():
    def seen(played):
        if not played.success or len(played.taken) >= 40:
            return "hard"
        return "medium" if len(played.taken) >= 15 else "easy"

    labels = {task.id: task.difficulty for task in FRONTIER.values()}
    assert labels == {each.task: seen(each) for each in played_episodes()}


def test_there_are_120_and_half_are_chinese():
    assert Counter(task.locale for task in FRONTIER.values()) == {"en": 60, "zh": 60}
    assert min(sum(reason in t.tags for t in FRONTIER.values()) for reason in REASONS) >= 5
