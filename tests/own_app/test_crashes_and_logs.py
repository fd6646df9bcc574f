"""Whose fault a crash is, the checks on the log, and what a failure leaves to look at."""

import io
import threading
from collections import deque
from contextlib import suppress

import pytest
from playwright.sync_api import expect
from support import ROOT
from support.apks import apk
from support.lab import Reply
from support.sampling import only_in_full, sample
from support.scripted_adb import ScriptedAdb

from pytest_mobile_agent import actions
from pytest_mobile_agent.android import video
from pytest_mobile_agent.errors import HarnessError, SpecError, Unmet
from pytest_mobile_agent.judge.base import Verdict
from pytest_mobile_agent.judge.rejudge import judge_again
from pytest_mobile_agent.report.replay import overview, replay
from pytest_mobile_agent.report.text import explain_failure
from pytest_mobile_agent.virtual import crashes

NOTES, CHAT = "dev.pma.notes", "dev.pma.chat"
HOLDS, FAILS = {"setting": "global/adb_enabled", "equals": "1"}, {"answer": "never given"}
NATIVE = [
    "*** *** *** *** *** *** *** *** *** *** *** *** *** *** *** ***",
    f"pid: 9586, tid: 9605, name: RenderThread  >>> {NOTES}:sync <<<",
    "signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x97c",
]


def crash(package):
    return lambda android: android.apps[package].crash("java.lang.IllegalStateException: no cart")


def anr(android):
    crashes.log_anr(android, NOTES, "Input dispatching timed out (Waited 5007ms)")


def native(android):
    android.log.add(android.now, "F", "DEBUG", "\n".join(NATIVE), 9700, "crash")


def says(text, package=NOTES, **how):
    return lambda android: android.apps[package].log(text, **how)


def happen(phone, *events):
    with phone.virtual.machine.using() as android:
        for event in events:
            event(android)


@pytest.fixture
def play(lab, env_on):
    """Opens Notes, lets the events happen, and gives the record with its folder."""

    def play(checks, *events, phone=None, apps=(NOTES,), judge=None, task=None, **options):
        phone = phone or lab.add("usb")
        env = env_on(phone, {"apps": list(apps), "expect": checks, **(task or {})}, **options)
        lab.stack.enter_context(env)
        env.reset(judge=judge)
        env.step(actions.Open(CHAT))
        env.step(actions.Open(NOTES))
        happen(phone, *events)
        with suppress(HarnessError):  # the record says so
            env.finish()
        return env.folder.read(), env.folder

    return play


@pytest.mark.slow
@pytest.mark.parametrize(
    ("event", "checks", "outcome", "reason"),
    sample(
        [
            (crash(NOTES), [FAILS], "error", "java.lang.IllegalStateException: no cart"),
            (anr, [FAILS], "error", "ANR: Input dispatching timed out (Waited 5007ms)"),
            (native, [{"crashed": "false"}], "error", NATIVE[-1]),
            (native, [{"crashed": "false"}, FAILS], "failed", NATIVE[-1]),
            (crash(NOTES), [HOLDS], "passed", "no cart"),
            (crash(NOTES), [{"crashed": "false"}], "error", "no cart"),
            (crash(NOTES), [{"not": {"crashed": "Notes"}}], "error", "no cart"),
            (crash(NOTES), [{"crashed": "true", "contains": "no cart"}], "passed", "no cart"),
            (crash(NOTES), [{"crashed": "true"}, FAILS], "failed", "no cart"),
            (crash(CHAT), [{"crashed": CHAT, "absent": True}], "error", "no cart"),
            (crash(CHAT), [FAILS], "failed", None),
            (crash(CHAT), [{"crashed": "false"}], "passed", None),
            (says("fine"), [{"crashed": "true"}], "failed", None),
        ],
        0,
        9,
    ),
)
def test_whose_fault_a_crash_is(play, event, checks, outcome, reason):
    episode, _ = play(checks, event)
    assert episode.outcome == outcome
    assert [each.reason.endswith(reason) for each in episode.crashes] == [True] * bool(reason)
    if outcome == "error":
        assert reason in episode.error


@only_in_full
@pytest.mark.slow
def test_an_earlier_crash_excuses_nothing_and_the_same_one_again_does(lab, play):
    phone = lab.add("usb")
    happen(phone, crash(NOTES), anr)
    assert play([FAILS], phone=phone)[0].outcome == "failed"
    other = lab.add("other")
    happen(other, crash(NOTES))
    assert play([FAILS], crash(NOTES), phone=other)[0].outcome == "error"


@pytest.mark.slow
def test_a_crash_in_the_background_excuses_no_failure(play):
    episode, _ = play([FAILS], native)
    assert (episode.outcome, [each.unrelated for each in episode.crashes]) == ("failed", [True])
    assert f"{NOTES} crashed in the background" in explain_failure(episode, "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("said", "outcome"),
    sample(
        [
            (f"Showing crash dialog for package {NOTES} u0", "error"),
            (f"Showing crash dialog for package {CHAT} u0", "failed"),
            (f"Process {NOTES}:sync (pid 9586) has died: vis BTOP", "error"),
            (f"Process {NOTES}:sync (pid 9586) has died: fg  SVC", "failed"),
            (f"Process {NOTES}:sync (pid 9000) has died: vis BTOP", "failed"),
        ],
        0,
    ),
)
def test_unless_it_reached_the_screen(play, said, outcome):
    def system_says(android):
        android.log.add(android.now, "I", "ActivityManager", said, buffer="system")

    assert play([FAILS], native, system_says)[0].outcome == outcome


def logged(tag, message, pid=600):
    return f"03-14 09:00:00.000  {pid}  {pid} I {tag}: {message}\n"


def started(process, purpose):
    return logged("am_proc_start", f"[0,77,10123,{process},{purpose},{{{NOTES}/.Part}}]")


def dies(process):
    return logged("AndroidRuntime", f"Process: {process}, PID: 77", 77)


PART = f"{NOTES}:part"
RESUMED = logged("wm_on_resume_called", "[12,org.example.Page,RESUME_ACTIVITY]", 77)
CLOSED = logged("wm_finish_activity", f"[0,12,5,{NOTES}/.Page,force-crash]")
KILLED = f"[0,88,{NOTES},0,depends on provider {NOTES}/.Store in dying proc {PART} (adj 0)]"


@pytest.mark.parametrize(
    ("earlier", "since", "in_background"),
    [
        ("", dies(NOTES), False),
        ("", dies(PART), True),
        ("", started(NOTES, "service") + dies(NOTES), True),
        (started(NOTES, "broadcast"), RESUMED + dies(NOTES), False),
        (started(PART, "broadcast") + RESUMED, dies(PART), False),
        ("", started(PART, "next-top-activity") + dies(PART), False),
        ("", started(PART, "service") + dies(PART) + CLOSED, False),
        (CLOSED, dies(PART), True),
        ("", dies(PART) + logged("am_kill", KILLED), False),
        ("", dies(f"{NOTES}:sandboxed_process0:org.chromium.Service:3"), False),
        ("", logged("am_anr", f"[0,77,{PART},1,executing service {NOTES}/.Sync]"), True),
        ("", logged("am_anr", f"[0,77,{PART},1,Input dispatching timed out]"), False),
    ],
)
def test_which_crashes_are_in_the_background(earlier, since, in_background):
    with ScriptedAdb().on(".*logcat.*", earlier, earlier + since) as adb:
        log = adb.phone().log
        log.start([NOTES])
        assert [(e.package, e.in_background) for e in log.crashes()] == [(NOTES, in_background)]


def test_an_earlier_crash_is_not_new_in_another_time_zone():
    def crash_at(time):
        return f"{time}  4242  4242 E AndroidRuntime: Process: {NOTES}, PID: 4242\n"

    earlier, moved, again = map(
        crash_at, ("03-14 23:50:07.123", "03-15 05:20:07.123", "03-15 05:21:40.500")
    )
    with ScriptedAdb().on(".*logcat.*", earlier, moved, moved + again) as adb:
        log = adb.phone().log
        log.start([NOTES])
        assert [len(log.crashes()), len(log.crashes())] == [0, 1]


@pytest.mark.slow
@pytest.mark.parametrize("fetch", [True, False])
def test_a_video_is_taken_off_a_phone_that_no_lease_resets(drive, fetch):
    phone = drive("recording")
    phone.recorder.start((160, 320))
    while "video" not in phone.shell("ls /data/local/tmp/pma").stdout:
        assert phone.recorder._thread.is_alive()
    assert len(phone.recorder.stop(fetch=fetch).parts) == fetch
    assert "video" not in phone.shell("ls /data/local/tmp/pma").stdout


@only_in_full
@pytest.mark.slow
def test_a_task_with_no_apps_counts_those_that_the_agent_was_in(play):
    assert play([FAILS], crash(CHAT), apps=[])[0].outcome == "error"


@only_in_full
@pytest.mark.slow
def test_an_injected_crash_dialog_excuses_nothing(lab, env_on):
    phone = lab.add("usb")
    with env_on(phone, {"apps": [NOTES], "expect": [FAILS]}) as env:
        env.reset()
        env.step(actions.Open(NOTES))
        assert env.phone.interruptions.show("crash")
        assert env.finish().outcome == "failed"


@pytest.mark.slow
def test_an_agent_cannot_escape_a_failure_by_crashing_the_app(lab, env_on):
    phone = lab.add("usb")
    with env_on(phone, {"apps": [NOTES], "expect": [FAILS]}) as env:
        env.reset()
        env.step(actions.Open(NOTES))
        phone.sh(f"am crash {NOTES}")
        episode = env.finish()
    assert (episode.outcome, len(episode.crashes)) == ("failed", 1)


class Harsh:
    def score_step(self, evidence):
        return Verdict(0, "A detour.")


@only_in_full
@pytest.mark.slow
def test_a_low_score_after_a_crash_is_no_failure_either(lab, play):
    episode, _ = play([HOLDS], crash(NOTES), judge=Harsh())
    assert (episode.outcome, "no cart" in episode.error) == ("error", True)
    episode, folder = play([HOLDS], crash(NOTES), phone=lab.add("other"))
    assert (episode.outcome, judge_again(folder, Harsh(), "harsh").outcome) == ("passed", "error")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("check", "holds"),
    sample(
        [
            ({"logcat": "order 17 placed"}, True),
            ({"logcat": "placed", "tag": "Checkout", "count": "2"}, True),
            ({"logcat": "placed", "tag": "Other"}, False),
            ({"logcat": {"absent": True}, "level": "error"}, True),
            ({"logcat": "from before"}, False),
            ({"logcat": "from chat"}, False),
            ({"logcat": "from chat", "app": "Chat"}, True),
        ],
        1,
    ),
)
def test_the_logcat_check(lab, play, check, holds):
    phone = lab.add("usb", sdk=28)
    happen(phone, says("from before"))
    placed = [says(f"order {n} placed", tag="Checkout") for n in (17, 18)]
    episode, _ = play([check], *placed, says("from chat", CHAT), phone=phone)
    assert episode.success is holds


def flood(android):
    android.log.buffers["main"] = deque(android.log.buffers["main"], maxlen=20)
    for number in range(30):
        android.apps[NOTES].log(f"frame {number}")


@only_in_full
@pytest.mark.slow
def test_a_line_that_may_have_been_overwritten_is_neither_there_nor_absent(lab, play):
    for number, check in enumerate([{"logcat": "lost"}, {"logcat": "lost", "absent": True}]):
        episode, _ = play([check], says("lost"), flood, phone=lab.add(f"usb{number}"))
        assert "logcat -G" in episode.error
    assert play([{"logcat": "frame 29"}], flood)[0].success


@only_in_full
@pytest.mark.slow
def test_the_log_is_read_after_each_step(lab, env_on):
    phone = lab.add("usb")
    with env_on(phone, {"apps": [NOTES], "expect": [{"logcat": "early"}]}) as env:
        env.reset()
        env.step(actions.Open(NOTES))
        happen(phone, says("early"))
        env.step(actions.Key("home"))
        happen(phone, flood)
        assert env.finish().success


def test_a_phone_with_its_log_off_skips_the_checks(lab, env_on):
    phone = lab.add("usb")
    phone.on("logcat", Reply())
    with pytest.raises(Unmet, match="keeps no log"):
        env_on(phone, {"apps": [NOTES], "expect": [{"crashed": "false"}]})


def test_crashed_needs_an_app(lab, env_on):
    with pytest.raises(SpecError, match="names no app"):
        env_on(lab.add("usb"), {"expect": [{"crashed": "false"}]})


@only_in_full
@pytest.mark.slow
def test_a_failure_keeps_only_the_apps_log_and_a_pass_keeps_none(lab, play):
    episode, folder = play([FAILS], says("saving"), says("private", CHAT), native, crash(NOTES))
    log = (folder.path / episode.app_log).read_text()
    assert all(each in log for each in ("saving", "Looper.loop", "SIGSEGV", "has died"))
    assert "private" not in log
    assert episode.videos == []
    episode, folder = play([HOLDS], says("saving"), phone=lab.add("other"))
    assert (episode.app_log, list(folder.path.glob("*.log"))) == (None, [])


@only_in_full
@pytest.mark.slow
def test_redaction_masks_the_log_and_records_no_video(lab, play, monkeypatch):
    monkeypatch.setattr("pytest_mobile_agent.vision.ocr.read_lines", lambda image: [])
    phone = lab.add("usb", records_video=True)
    episode, folder = play([FAILS], says("login ana@example.com"), phone=phone, redact=True)
    log = (folder.path / episode.app_log).read_text()
    assert ("login" in log, "ana@example.com" in log) == (True, False)
    assert (episode.videos, phone.got("screenrecord --size")) == ([], [])
    assert "could not be redacted" in episode.phone.notes[-1]


def frames_of(data):
    import av

    with av.open(io.BytesIO(data)) as container:
        return [frame.to_image() for frame in container.decode(video=0)]


@only_in_full
@pytest.mark.slow
def test_a_recording_goes_on_past_the_time_limit(lab, env_on, monkeypatch):
    monkeypatch.setattr(video, "PART_SECONDS", 1)
    phone, started = lab.add("usb", "android13", records_video=True), threading.Semaphore(0)
    phone.on("screenrecord --size", lambda _: started.release())
    with env_on(phone, {"expect": [FAILS]}) as env:
        env.reset()
        assert all(started.acquire(timeout=30) for _ in range(2))
        env.step(actions.Open(NOTES))
        episode = env.finish()
        parts = [frames_of((env.folder.path / name).read_bytes()) for name in episode.videos]
    assert len(parts) >= 2
    assert parts[0][0].size == (576, 1280)
    home, notes = parts[0][0].getpixel((5, 900)), parts[-1][-1].getpixel((5, 900))
    assert sum(home) < 400 < sum(notes)
    assert (episode.phone.notes, phone.sh("ls /data/local/tmp")) == ([], "")


@only_in_full
@pytest.mark.slow
def test_a_recorder_that_fails_changes_no_verdict(lab, play):
    phone = lab.add("usb", records_video=True)
    phone.on("screenrecord --size", Reply(stderr="Encoder failed (err=-38)", status=218))
    episode, _ = play([FAILS], phone=phone)
    assert (episode.outcome, episode.videos) == ("failed", [])
    assert "Encoder failed" in episode.phone.notes[-1]


@pytest.mark.slow
def test_the_replay_shows_the_crash_the_log_and_the_video(lab, play, visit, tmp_path):
    phone = lab.add("usb", records_video=True)
    _, folder = play([FAILS], says("<b>saving</b>"), crash(NOTES), phone=phone, run_dir="run")
    path = tmp_path / "one.html"
    for linked_from in (path, None):
        markup = f"<meta charset=utf-8>{overview(None)}{replay(folder, linked_from)}"
        path.write_text(markup, "utf-8")
        page = visit(path)
        expect(page.locator(".pma-crash")).to_contain_text("no cart")
        expect(page.locator(".pma-log")).to_contain_text("<b>saving</b>")
        page.wait_for_function("document.querySelector('video').videoWidth === 576")


@only_in_full
@pytest.mark.slow
@pytest.mark.costly
def test_the_task_of_the_manual_under_pytest(project):
    page = (ROOT / "docs/how-to/own-app.md").read_text("utf-8")
    project.task("order", page.split("```yaml\n")[1].partition("```")[0])
    project.task("idle", "instruction: Wait.\nexpect: [foreground: com.android.launcher3]")
    asks = ("ACCESS_FINE_LOCATION", "POST_NOTIFICATIONS")
    (project.path / "task_specs/shop.apk").write_bytes(apk(permissions=asks))
    ran = project.run("--agent=noop", "--phone=virtual:recording", "--mobile-keep=failed")
    assert [check["passed"] for check in ran.of("order", "noop")["checks"]] == [False, True]
    kept = [path.parent.name for path in ran.folder.glob("episodes/*/*.mp4")]
    assert (ran.outcomes, kept) == ({"passed": 1, "failed": 1}, ["order-noop-t1"])
