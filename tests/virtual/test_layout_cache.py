"""A kept layout shows what a new one would."""

import random

import pytest
from support import FULL
from support.sampling import revision

from pytest_mobile_agent.actions import Open, Swipe, Tap
from pytest_mobile_agent.virtual.apps import installed_apps
from pytest_mobile_agent.virtual.windows import Windows


def texts(phone):
    return [each.text for each in phone.ui_tree()]


def test_a_screenshot_a_dump_and_a_tap_lay_the_screen_out_once(drive, monkeypatch):
    phone, made, lay_out = drive(), [], Windows._laid_out
    assert phone.screen_size
    phone.shell("date")
    monkeypatch.setattr(Windows, "_laid_out", lambda self: made.append(1) or lay_out(self))
    phone.screenshot()
    phone.shell("wm size; wm density; pm list packages; ime list -s")
    phone.perform(Tap(*next(each for each in phone.ui_tree() if each.text == "Clock").centre))
    assert (phone.foreground(), len(made)) == ("com.android.deskclock", 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    ["mkdir /sdcard/Plans", "echo a > /sdcard/Plans", "cp /sdcard/x /sdcard/Plans"],
)
def test_a_file_that_the_shell_makes_is_shown_at_once(drive, change):
    (phone := drive()).shell("echo a > /sdcard/x; rm -r /sdcard/[A-O]*")
    phone.perform(Open("Files"))
    if storage := [each for each in phone.ui_tree() if each.text == "Internal storage"]:
        phone.perform(Tap(*storage[0].centre))
    assert "Plans" not in texts(phone)
    phone.shell(change)
    assert "Plans" in texts(phone)


@pytest.mark.slow
def test_random_taps_and_swipes_end_as_they_do_with_no_layout_kept(drive):
    apps = installed_apps()
    kept, anew = drive(), drive()
    for kind in random.Random(revision()).sample(apps, 8 if FULL else 1):
        dice = random.Random(kind.package)
        for phone in (kept, anew):
            phone.factory_reset("en")
            phone.perform(Open(kind.package))
        for number in range(8):
            kept.trees.read()
            anew.shell("date")  # which is not known to change nothing
            assert kept.trees.read() == anew.trees.read(), kind.package
            anew.shell("date")
            tap = Tap(
                *dice.choice(
                    [e for e in kept.ui_tree() if e.is_("clickable")] or kept.ui_tree()
                ).centre
            )
            for phone in (kept, anew):
                phone.perform(tap if number % 3 else Swipe(tap.x, 1700, tap.x, 900))
