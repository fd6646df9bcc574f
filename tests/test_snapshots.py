"""`Environment.snapshot` and `restore`."""

import hashlib
import json
import pickle
import random
import subprocess
import sys
from contextlib import ExitStack

import pytest
from support import FULL
from support.bundled import TASKS, sample
from support.sampling import revision

from pytest_mobile_agent import Snapshot, SnapshotRefused, make_env, run_episode
from pytest_mobile_agent.actions import (
    Finish,
    Key,
    LongPress,
    Open,
    Scroll,
    Tap,
    Type,
    from_dict,
)
from pytest_mobile_agent.errors import ConfigError, NotAsAssumed
from pytest_mobile_agent.record.folder import RunFolder
from pytest_mobile_agent.virtual.apps import installed_apps
from pytest_mobile_agent.virtual.browser.program import why_there_is_no_browser
from pytest_mobile_agent.virtual.profiles import Profile

WIFI = {"setting": "global/wifi_on", "equals": "0"}
TASK = {
    "id": "quiet",
    "instruction": "Open the clock, and then the settings. Say {nonce}.",
    "setup": [{"setting": "system/volume_ring", "value": "2"}],
    "subtasks": [
        {"instruction": "Open the clock.", "expect": [{"foreground": "Clock"}]},
        {"instruction": "Open the settings.", "expect": [{"foreground": "Settings"}]},
    ],
    "may_change": [],
    "max_steps": 9,
}
ANYTHING = {"id": "any", "instruction": "Look around.", "expect": [WIFI], "max_steps": 200}


@pytest.fixture
def start():
    with ExitStack() as stack:
        yield lambda task=TASK, **options: stack.enter_context(make_env(task, **options))


class OpensSettings:
    def step(self, seen):
        return Finish() if seen.history[-1].action == Open("Settings") else Open("Settings")


@pytest.mark.slow
def test_each_rollout_has_a_whole_record_and_what_was_reached_before(start, tmp_path):
    env = start(run_dir=tmp_path)
    env.reset()
    before = env.step(Open("Clock")).observation
    saved = env.snapshot()
    env.step(Key("home"))
    assert env.finish().success is False

    seen = env.restore(saved)
    assert seen.screenshot.tobytes() == before.screenshot.tobytes()
    assert (seen.instruction, seen.history, seen.steps_left) == (
        before.instruction,
        before.history,
        8,
    )
    assert seen.episode_id == env.episode.episode_id != before.episode_id
    assert env.phone.setting("system/volume_ring") == "2"
    env.step(Open("Settings"))
    assert env.finish().success is True  # the clock was open before the snapshot
    assert env.phone.setting("system/volume_ring") == "5"
    assert run_episode(start(run_dir=tmp_path), OpensSettings(), start=saved).success is True

    folders = RunFolder(tmp_path).episode_folders()
    assert {(e.agent, e.from_step, len(e.steps)) for e in (f.read() for f in folders)} == {
        ("manual", 0, 3),
        ("manual (from step 1)", 1, 3),
        ("OpensSettings (from step 1)", 1, 3),
    }
    for folder in folders:
        for step in folder.read().steps:
            assert all(map(folder.picture, (step.before, step.marked, step.after)))


def test_rollouts_from_the_start_are_whole_and_leave_no_unfinished_record(start, tmp_path):
    env = start(run_dir=tmp_path)
    env.reset()
    saved = env.snapshot()
    for _ in range(2):
        env.restore(saved)
        env.finish()
    found = [(e.agent, e.trial, e.from_step, e.outcome) for e in RunFolder(tmp_path).episodes()]
    assert found == [("manual", 1, 0, "failed"), ("manual", 2, 0, "failed")]
    assert [e.drawn_trial for e in RunFolder(tmp_path).episodes()] == [1, 1]


def test_a_restore_undoes_a_side_effect_but_hides_none_from_before(start):
    env = start(record=False)
    env.reset()
    clean = env.snapshot()
    env.phone.shell("svc wifi disable")
    dirty = env.snapshot()
    env.restore(clean)
    assert env.finish().side_effects == []
    env.restore(dirty)
    assert [each.where for each in env.finish().side_effects] == ["global/wifi_on"]


def test_input_outside_any_step_is_not_laundered_by_a_snapshot(start, drive):
    phone = drive()
    env = start(ANYTHING, phone=phone, record=False)
    env.reset()
    type(phone)(phone.link.server.host, phone.link.server.port, phone.serial).shell(
        "svc wifi disable"
    )
    env.restore(env.snapshot())
    assert [each.check for each in env.finish().checks if not each.passed] == ["recorded input"]


def test_a_loop_is_counted_across_a_restore(start):
    env = start(ANYTHING, record=False)
    env.reset()
    for _ in range(4):
        env.step(Key("back"))
    saved = env.snapshot()
    for _ in range(2):
        env.restore(saved)
        assert [env.step(Key("back")).done for _ in range(2)] == [False, True]
        assert env.finish().end == "loop"


def random_action(phone, dice):
    tree = phone.ui_tree()
    touchable = [each for each in tree if each.is_("clickable")]
    if any(each.is_editable and each.is_("focused") for each in tree) and dice.random() < 0.5:
        return Type(dice.choice(["a", "12", "tea"]))
    if not touchable or dice.random() < 0.15:
        return Scroll(dice.choice(["up", "left"]))
    return dice.choices([Tap, LongPress], [9, 1])[0](*dice.choice(touchable).centre)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1] if FULL else [0])
def test_the_same_actions_after_a_restore_give_the_same_frames_in_every_app(start, seed, tmp_path):
    task = ANYTHING | {"locale": ["en", "zh"][seed % 2]}
    env, other = start(task, record=False), start(task, record=False)
    apps = installed_apps()
    for kind in apps if FULL else random.Random(revision()).sample(apps, 4):
        dice = random.Random(f"{kind.package}:{seed}")
        env.reset("noop")
        env.step(Open(kind.package))
        for _ in range(dice.randint(1, 4) + seed):
            env.step(random_action(env.phone, dice))
        saved, played = env.snapshot(), []
        for _ in range(2 + seed):
            action = random_action(env.phone, dice)
            played.append((action, env.folder.picture(shown_after(env, action))))
        if FULL:
            saved.save(tmp_path / "saved")
            saved = Snapshot.load(tmp_path / "saved")
        again = dice.choice([env, other])
        again.restore(saved)
        for action, png in played:
            assert again.folder.picture(shown_after(again, action)) == png, (kind.package, action)


@pytest.mark.slow
@pytest.mark.parametrize("name", sample(TASKS, 3, revision()))
def test_a_solution_goes_the_same_way_with_a_restore_before_each_step(start, name):
    env = start(TASKS[name], record=False)
    env.reset("reference")
    first = env.snapshot()  # another reset would draw another nonce
    straight = run_episode(env, "reference", start=first)
    shown = [env.folder.picture(step.after) for step in straight.steps]
    env.restore(first)
    for step, png in zip(straight.steps, shown, strict=True):
        env.restore(env.snapshot())
        assert env.folder.picture(shown_after(env, from_dict(step.action))) == png, step
    assert env.finish().success is True


def test_a_snapshot_that_an_agent_took_is_recorded_step_by_step_when_restored(start):
    class Saves:
        def step(self, seen):
            saved.append(env.snapshot())
            return Finish()

    env, saved = start(), []
    run_episode(env, Saves)
    env.restore(saved[0])
    env.step(Open("Clock"))
    assert env.folder.read().steps[0].after == "step_1.png"


def shown_after(env, action):
    env.step(action)
    return env.episode.steps[-1].after


IN_ANOTHER_PROCESS = """
import hashlib, sys
from pytest_mobile_agent import Snapshot, actions, make_env
with make_env(eval(sys.argv[1])) as env:
    env.restore(Snapshot.load("saved"))
    seen = env.step(actions.Key("back")).observation
    env.step(actions.Open("Settings"))
    print(hashlib.sha256(seen.screenshot.tobytes()).hexdigest(), env.finish().success)
"""


@pytest.mark.costly
def test_a_file_is_restored_in_another_process(start, tmp_path):
    env = start()
    env.reset()
    env.step(Open("Clock"))
    env.step(Tap(*next(e for e in env.phone.ui_tree() if e.description == "Add alarm").centre))
    env.snapshot().save(tmp_path / "saved")
    seen = env.step(Key("back")).observation
    command = [sys.executable, "-c", IN_ANOTHER_PROCESS, repr(TASK)]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert ran.stdout.split() == [hashlib.sha256(seen.screenshot.tobytes()).hexdigest(), "True"], (
        ran
    )


@pytest.mark.parametrize(
    ("contents", "why"),
    [
        (pickle.dumps(print), "is not a snapshot"),
        (b"pytest-mobile-agent snapshot of version 0.0\n", "of version 0.0, and only a"),
        (None, "Cannot read"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, contents, why):
    if contents:
        (tmp_path / "saved").write_bytes(contents)
    with pytest.raises(SnapshotRefused, match=why):
        Snapshot.load(tmp_path / "saved")


def test_a_snapshot_fits_only_its_task_options_profile_and_aids(start):
    class WithTree(OpensSettings):
        aids = ("tree",)

    env = start(record=False)
    env.reset()
    saved = env.snapshot()
    for other, why in [
        (start(ANYTHING), "differs in its task"),
        (start(popups=0.5), "differs in the option popups"),
        (start(phone="virtual:android13"), "another profile"),
    ]:
        with pytest.raises(SnapshotRefused, match=why):
            other.restore(saved)
    with pytest.raises(SnapshotRefused, match="other aids"):
        env.restore(saved, WithTree())
    assert env.is_under_way


def test_a_phone_without_snapshots_refuses_and_the_episode_goes_on(start, drive):
    env = start(ANYTHING, phone=drive(Profile(resettable=False)), record=False)
    env.reset("noop")
    with pytest.raises(SnapshotRefused, match="has no snapshots"):
        env.snapshot()
    assert env.finish().outcome == "failed"


@pytest.mark.slow
def test_pop_ups_come_at_the_same_steps_after_a_restore(start):
    env, seen = start(ANYTHING, record=False, popups=0.5), []
    env.reset("noop")
    saved = env.snapshot()
    for _ in range(3):
        env.restore(saved)
        for app in ("Clock", "Notes", "Files", "Settings"):
            env.step(Open(app))
        seen.append([(each.step, each.detail) for each in env.episode.interventions])
    assert seen[0] == seen[1] == seen[2] != []


@pytest.mark.costly
def test_a_phone_with_a_live_web_page_refuses(start):
    if why_there_is_no_browser():
        pytest.skip("no Chromium")
    env = start(ANYTHING, record=False)
    env.reset("noop")
    env.step(Open("Chrome"))
    with pytest.raises(SnapshotRefused, match="live web page"):
        env.snapshot()


@pytest.mark.slow
def test_an_event_that_is_on_its_way_comes_in_every_rollout(start):
    text = {"sms": "Room 7", "from": "202-555-0101"}
    event = {"name": "news", "when": {"foreground": "Clock"}, "after": 1, "do": [text]}
    env = start(TASK | {"events": [event]}, record=False)
    env.reset()
    env.step(Open("Clock"))
    saved = env.snapshot()
    for _ in range(2):
        env.restore(saved)
        assert "Room 7" not in env.phone.content.rows("content://sms/inbox", None, "body")
        env.step(Open("Settings"))
        assert env.phone.content.rows("content://sms/inbox", None, "body").count("Room 7") == 1
        assert env.finish().success is True


def test_results_in_maps_outlast_a_restore(start):
    env = start(ANYTHING, record=False)
    env.reset("noop")
    env.step(Open("Maps"))
    env.step(Tap(*next(e for e in env.phone.ui_tree() if e.text == "Cafes").centre))
    before = [each.text for each in env.phone.ui_tree()]
    env.restore(env.snapshot())
    assert "Corner Bean" in before
    assert [each.text for each in env.phone.ui_tree()] == before


@pytest.mark.slow
def test_whether_an_agent_is_asked_again_is_not_the_snapshots_to_say(start):
    class OwnLoop:
        def run(self, session):
            session.step(Open("Clock"))

    class TakesTurns:
        def step(self, seen):
            if not seen.history:
                return Open("Clock")
            return Open("Settings") if seen.discarded else Finish()

    text = {"sms": "Room 7", "from": "202-555-0101"}
    event = {"name": "news", "when": {"foreground": "Clock"}, "after": 5, "do": [text]}
    env = start(TASK | {"events": [event]}, record=False)
    env.reset(OwnLoop)
    assert run_episode(env, TakesTurns, start=env.snapshot()).success is True
    env.reset(TakesTurns)
    with pytest.raises(NotAsAssumed, match="ended before the event"):
        run_episode(env, OwnLoop, start=env.snapshot())


def test_a_budget_for_cost_needs_the_prices_of_the_agent_that_takes_over(project, start):
    project.write("dear.py", "class Dear:\n    def step(self, seen): ...\n")
    profile = {"use": "dear:Dear", "token_prices": {"prompt": 3, "completion": 9}}
    project.write("mobile_agent.yaml", json.dumps({"agents": {"dear": profile}}))
    env = start(TASK | {"guards": {"budget": {"cost": 1}}}, record=False)
    env.reset("dear")
    saved = env.snapshot()
    env.restore(saved)
    with pytest.raises(ConfigError, match="'OpensSettings' has no prices"):
        env.restore(saved, OpensSettings)


def test_a_snapshot_of_another_seed_is_restored_but_not_into_a_run_folder(start, tmp_path):
    env = start(record=False, seed=1)
    seen = env.reset()
    saved = env.snapshot()
    assert start(record=False, seed=2).restore(saved).instruction == seen.instruction
    with pytest.raises(SnapshotRefused, match="Pass seed=1"):
        start(run_dir=tmp_path, seed=2).restore(saved)
