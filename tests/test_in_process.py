"""A phone in this process is reached with no socket, and nothing else differs."""

import threading
import time

import pytest
from PIL import Image
from support.bundled import TASKS

from pytest_mobile_agent import Phone, actions, make_env, run_episode
from pytest_mobile_agent.env import pictures
from pytest_mobile_agent.errors import ConfigError, LinkError
from pytest_mobile_agent.judge.base import Evidence
from pytest_mobile_agent.specs.profiles import PhoneSettings
from pytest_mobile_agent.virtual import VirtualPhone
from pytest_mobile_agent.vision.frame import Frame
from pytest_mobile_agent.vision.marks import RED

TASK = TASKS["new_alarm"]
TIMES = {"started", "seconds", "episode_id", "timings", "ms"}


def without_times(value):
    if isinstance(value, dict):
        return {name: without_times(each) for name, each in value.items() if name not in TIMES}
    return list(map(without_times, value)) if isinstance(value, list) else value


def played(in_process, **options):
    """The record, the pictures, and the commands that the phone got."""
    with VirtualPhone() as virtual:
        settings = PhoneSettings(settle_quiet_ms=0, capture="png")
        phone = Phone(virtual.host, virtual.port, virtual.serial, settings)
        phone.link.in_process = virtual.shell if in_process else None
        with make_env(TASK, phone=phone, **options) as env:
            episode = run_episode(env, "reference")
            names = [name for step in episode.steps for name in (step.marked, step.after)]
            with virtual.machine.using() as android:
                commands = [each.message.split()[3:5] for each in android.log.requests]
            return without_times(episode.model_dump()), [*map(env.folder.picture, names)], commands


@pytest.mark.slow
def test_the_same_episode_both_ways_gives_the_same_record():
    unrecorded = played(in_process=True, record=False)  # first: a process fetches a database once
    record, shown, commands = played(in_process=True)
    assert record["success"]
    assert len(commands) > 20
    over_a_socket = played(in_process=False)
    assert (record, shown) == over_a_socket[:2]
    assert commands == over_a_socket[2]
    assert unrecorded[1] == shown


def test_an_unrecorded_episode_writes_nothing(tmp_path):
    with make_env(TASK, record=False) as env:
        assert run_episode(env, "reference").passed
        assert not env.folder.path.exists()
    with pytest.raises(ConfigError, match="does not go with record=False"):
        make_env(TASK, record=False, run_dir=tmp_path)


def test_a_command_in_this_process_has_its_time_limit():
    with VirtualPhone() as virtual:
        settings = PhoneSettings(command_timeout_s=0.05)
        phone = Phone(virtual.host, virtual.port, virtual.serial, settings)
        phone.link.in_process = virtual.shell
        with pytest.raises(LinkError, match="timed out"):
            phone.shell("sleep 100")
    with pytest.raises(LinkError):
        phone.shell("echo here")


def test_the_record_never_names_a_picture_that_is_still_being_made(monkeypatch):
    may_mark, mark = threading.Event(), pictures.small_marked_png
    monkeypatch.setattr(pictures, "small_marked_png", lambda *a: may_mark.wait(30) and mark(*a))
    with make_env(TASK) as env:
        env.reset()
        env.step(actions.Tap(540, 600))
        assert env.folder.read().steps[0].marked == "step_0.png"
        early = Evidence(env.episode, env.folder, 0).marked
        may_mark.set()
        env.step(actions.Finish())
        episode = env.finish()
        assert env.folder.read().steps[0].marked == "step_0_marked.png"
        small = Image.open(env.folder.path / "step_0_marked.png").convert("RGB")
        assert (small.size, small.getpixel((270 + 30, 300))) == ((540, 1200), RED)
        assert Evidence(episode, env.folder, 0).marked == early
    whole = Frame.decode(early).image
    assert (whole.size, whole.getpixel((540 + 60, 600))) == ((1080, 2400), RED)


def test_a_step_is_on_the_disk_at_once_and_its_outcome_while_the_agent_thinks():
    found = []

    class Agent:
        def step(self, seen):
            if not seen.history:
                return actions.Open("Clock")
            found.append(env.folder.read().steps[0].action)
            deadline = time.monotonic() + 30
            while not env.folder.read().steps[0].after and time.monotonic() < deadline:
                time.sleep(0.01)
            found.append(env.folder.read().steps[0].after)
            return actions.Finish()

    with make_env(TASK) as env:
        run_episode(env, Agent())
    assert found == [{"type": "open", "app": "Clock"}, "step_1.png"]


def test_a_small_marked_picture_keeps_pale_controls(drive):
    phone = drive()
    phone.perform(actions.Open("dev.pma.mail"))
    screen = phone.screenshot()
    small = Frame.decode(pictures.small_marked_png(Frame(screen), actions.Finish())).image
    for x, y in [(800, 184), (900, 2100)]:  # the search bar, and the button that starts a mail
        assert small.getpixel((x // 2, y // 2)) == pytest.approx(screen.getpixel((x, y)), abs=4)


@pytest.mark.parametrize(("profile", "captures"), [("", 1), ("slow", 2)])
def test_only_a_phone_that_says_it_is_idle_is_not_watched(profile, captures):
    with VirtualPhone(profile) as virtual:
        phone = Phone(virtual.host, virtual.port, virtual.serial, PhoneSettings(capture="png"))
        assert phone.settle().settled
        with virtual.machine.using() as android:
            taken = sum("screencap" in each.message for each in android.log.requests)
    assert min(taken, 2) == captures


def test_a_restored_episode_has_the_marked_pictures_of_its_earlier_steps():
    with make_env(TASK) as env:
        env.reset()
        env.step(actions.Open("Clock"))
        env.restore(env.snapshot())
        env.step(actions.Finish())
        names = [step.marked for step in env.finish().steps]
        assert names == ["step_0_marked.png", "step_1_marked.png"]
        assert all(map(env.folder.picture, names))
