"""Screens that move by themselves: a dead tap beside them is dead, and no real change is missed."""

import itertools
import threading
from types import SimpleNamespace

import pytest
from PIL import Image, ImageDraw
from support.guarded import Plays, centre, go, notes, tap
from support.scripted_adb import fake_clock

from pytest_mobile_agent import actions
from pytest_mobile_agent.android.settle import settle
from pytest_mobile_agent.device import ScreenCapture
from pytest_mobile_agent.env import motion
from pytest_mobile_agent.judge.rules import RulesJudge
from pytest_mobile_agent.judge.scoring import score_episode
from pytest_mobile_agent.specs.profiles import PhoneSettings
from pytest_mobile_agent.virtual.system import moving
from pytest_mobile_agent.vision.compare import ScreenIndex, differs
from pytest_mobile_agent.vision.frame import Frame
from pytest_mobile_agent.vision.regions import Region

BANNER, TIMER, SPINNER = (0, 100, 270, 180), (200, 300, 220, 312), (125, 130, 145, 150)
SWITCH, STOP, BESIDE = (220, 400, 244, 412), (60, 500, 63, 503), (40, 182, 46, 192)
ON_THE_BANNER = (240, 150, 252, 162)
NOWHERE = actions.Tap(100, 450)


def page(*marks, rows="grey", **shades):
    """A list. `banner=N` and the like fill that box with the Nth of a run of colours."""
    image = Image.new("RGB", (270, 600), "white")
    for row in range(20):
        image.paste(rows, (10, 40 + 27 * row, 30, 60 + 27 * row))
    for name, n in shades.items():
        image.paste((37 * n % 200, 91 * n % 200, 90), globals()[name.upper()])
    for box in marks:
        image.paste("black", box)
    return image


def sight(image, *regions):
    return ScreenCapture(Frame(image), True, regions)


@pytest.fixture
def wait(monkeypatch):
    """Settles on `picture(seconds)`, at 80 ms a capture. Gives the sight and the time it took."""
    clock = fake_clock(monkeypatch, "settle")

    def run(picture, earlier=None):
        start = clock.now

        def capture():
            frame = Frame(picture(clock.now - start))
            clock.sleep(0.08)
            return frame

        return settle(capture, PhoneSettings(), earlier=earlier), clock.now - start

    return run


def playing(t, *marks):
    return page(*marks, banner=round(t * 50))


def test_a_banner_costs_under_a_second_and_less_once_it_is_known(wait):
    first, seconds = wait(playing)
    assert (first.settled, [each.box for each in first.moving]) == (True, [BANNER])
    assert seconds < 1
    second, seconds = wait(playing, first)
    assert (second.settled, len(second.moving)) == (True, 1)
    assert seconds < 0.6


@pytest.mark.slow
def test_a_spinner_beside_a_banner_or_in_its_place_is_waited_out(wait):
    known, _ = wait(playing)

    def beside(t):
        return playing(t, SWITCH) if t > 2 else page(banner=round(t * 50), timer=round(t * 50))

    def in_its_place(t):
        return page(SWITCH) if t > 2 else page(spinner=round(t * 50))

    for picture, earlier in itertools.product([beside, in_its_place], [None, known]):
        assert wait(picture, earlier)[0].frame.image.getpixel(SWITCH[:2]) == (0, 0, 0)


def test_an_icon_that_never_rests_is_waited_for_once_on_a_page(wait):
    first, seconds = wait(lambda t: page(timer=round(t * 50)))
    assert (first.settled, seconds >= 8) == (False, True)
    assert wait(lambda t: page(timer=round(t * 50)), first)[1] < 0.6
    assert wait(lambda t: page(rows="blue", timer=round(min(t, 2) * 50)), first)[1] > 2


@pytest.fixture
def watcher(monkeypatch):
    """`watcher.think(*frames)` shows the first, and lets a second pass before each other."""
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(motion, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(motion, "LOOK_PAUSES_SECONDS", ())
    made = motion.SelfMotion(SimpleNamespace(config=PhoneSettings()))

    def think(shown, *frames):
        made.watch(sight(shown))
        for frame in frames:
            clock.now += 1
            made.see(Frame(frame))
        return made.answered_late(sight(shown), sight(frames[-1]))

    made.think = think
    return made


@pytest.mark.slow
@pytest.mark.parametrize(
    ("marks", "action", "expected"),
    [
        ([], NOWHERE, False),
        ([SWITCH], NOWHERE, True),
        ([STOP], NOWHERE, True),
        ([BESIDE], NOWHERE, True),
        ([], actions.Swipe(200, 140, 20, 140), True),
        ([], actions.Tap(210, 305), True),
        ([], actions.Type("a"), True),
    ],
    ids=["dead", "switch", "full stop", "beside", "swipe on it", "tap on it", "typing over a hint"],
)
def test_slides_and_a_timer_are_learnt_while_the_agent_thinks(watcher, marks, action, expected):
    assert not watcher.think(*(page(banner=n // 2, timer=n) for n in range(5)))
    before, after = page(banner=2, timer=4), page(*marks, banner=3, timer=5)
    assert watcher.changed(action, sight(before), sight(after)) is expected


@pytest.mark.slow
def test_a_control_on_top_of_a_video_is_still_watched_and_to_stop_the_video_is_a_change(
    wait, watcher
):
    before, _ = wait(lambda t: playing(t, ON_THE_BANNER))
    afterwards = {
        "same": lambda t: playing(t + 3, ON_THE_BANNER),
        "control gone": lambda t: playing(t + 3),
        "paused": lambda _: playing(3, ON_THE_BANNER),
    }
    found = [
        watcher.changed(NOWHERE, before, wait(each, before)[0]) for each in afterwards.values()
    ]
    assert found == [False, True, True]


def test_late_answers_toasts_and_loading_rows_are_not_learnt(watcher):
    for n in range(5):
        assert watcher.think(page(timer=n, banner=n), page(timer=n + 1, banner=n + 1))
        assert watcher.regions == []
    watcher.think(page(), page(SWITCH), page())
    assert watcher.regions == []
    watcher.think(*(page((40, 200, 260, 220 + 20 * n)) for n in range(6)))
    assert watcher.regions == []


def test_what_has_stopped_is_watched_again(watcher):
    watcher.think(*(page(timer=n) for n in range(5)))
    assert [each.box for each in watcher.regions] == [TIMER]
    watcher.think(*[page(timer=4)] * 6)
    assert watcher.regions == []


def test_a_region_can_be_left_out_by_its_box():
    overlay, index = [Region(BANNER)], ScreenIndex()
    assert not differs(page(), page(banner=1), ignore=overlay)
    assert differs(page(), page(BESIDE, banner=1), ignore=overlay)
    screens = page(banner=1), page(SWITCH, banner=2), page(banner=3)
    assert [index.number(Frame(each), ignore=overlay) for each in screens] == [0, 1, 0]


@pytest.mark.slow
def test_traffic_and_the_handle_are_no_change_but_a_mark_on_the_map_is(drive, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(moving, "time", clock)
    monkeypatch.setattr(moving, "tick", itertools.count().__next__)
    phone, index = drive("moving"), ScreenIndex()
    go(phone, "Maps")
    before, after = phone.screenshot(), phone.screenshot()
    assert before.crop((0, 400, 1080, 1400)) != after.crop((0, 400, 1080, 1400))
    assert before.crop((0, 2300, 1080, 2400)) != after.crop((0, 2300, 1080, 2400))
    assert not differs(before, after)
    assert index.number(Frame(before)) == index.number(Frame(after))
    ImageDraw.Draw(after).text((500, 700), ".", "black", font_size=40)
    assert differs(before, after)


@pytest.mark.slow
@pytest.mark.costly
def test_dead_taps_beside_a_banner_score_nothing_and_end_as_a_loop(table, drive):
    phone = drive("moving", settle_quiet_ms=1, settle_timeout_ms=20_000, capture="png")
    go(phone, "Settings", "Display")
    dead = actions.Tap(900, centre(phone, "Display")[1])
    agent = Plays(tap(phone, "Dark theme"), *[dead] * 8)
    episode = table.play(phone, agent, "max_steps: 12")
    assert [step.changed for step in episode.steps] == [True] + [False] * 6
    assert all(step.settled for step in episode.steps)
    assert (episode.end, notes(episode)) == ("loop", [("loop", "stopped", None)])
    recorded = table.folder.read()
    score_episode(recorded, table.folder, RulesJudge(), lambda _: None)
    assert [step.score for step in recorded.steps[1:]] == [0] * 6


def test_frames_are_taken_while_the_agent_thinks(table, drive, monkeypatch):
    phone, slides, looked = drive(settle_quiet_ms=1), itertools.count(), threading.Semaphore(0)
    now = SimpleNamespace(slide=0)

    def capture():
        if threading.current_thread().name == "motion":
            now.slide = next(slides)
            looked.release()
        return Frame(page(banner=now.slide))

    def think(_):
        assert all(looked.acquire(timeout=60) for _ in range(5))
        return NOWHERE

    def perform(_):
        now.slide = 50

    monkeypatch.setattr(motion, "LOOK_PAUSES_SECONDS", [0.001] * 5)
    monkeypatch.setattr(phone.screencap, "capture", capture)
    monkeypatch.setattr(phone, "perform", perform)
    episode = table.play(phone, Plays(think), "max_steps: 1")
    assert (episode.steps[0].changed, episode.steps[0].score, now.slide) == (False, 0, 50)
