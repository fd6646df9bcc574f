"""Random use of the apps has the same side effects, whether or not the baseline reads them all."""

import random

import pytest
from support import FULL
from support.sampling import sample

from pytest_mobile_agent import Phone
from pytest_mobile_agent.tasks.changes import snapshot
from pytest_mobile_agent.tasks.changes.compare import differences
from pytest_mobile_agent.tasks.task import Task
from pytest_mobile_agent.virtual import touch

TASK = Task.model_construct(may_change=[])


def use(android, package, dice, steps):
    """Touches what has been touched least, and follows links into other apps."""
    windows, touched = android.windows, {}
    windows.launch(android.apps.listed[package])
    for _ in range(steps):
        if windows.activity.app is android.launcher:
            windows.launch(android.apps.listed[package])
        nodes = windows.active_layer().root.walk()
        live = [n for n in nodes if n.widget.takes_taps() and min(n.visible.w, n.visible.h) > 0]
        dice.shuffle(live)
        keys = {(type(windows.front), n.widget.id, n.widget.desc[:6]): n for n in live}
        if not keys:
            touch.press(android, "BACK")
        elif windows.focused_field() and dice.random() < 0.4:
            touch.type_text(android, dice.choice("ae15"))
        else:
            key = min(keys, key=lambda each: touched.get(each, 0))
            touched[key] = touched.get(key, 0) + 1
            x, y = keys[key].visible.centre
            is_held = keys[key].widget.on_long_press and dice.random() < 0.3
            touch.swipe(android, x, y, x, y, 800 if is_held else 50)


def compare_baselines(virtual, seed, apps, steps, clock=None):
    """Gives the changes, on which the two baselines have agreed after each app."""
    phone, dice = Phone(virtual.host, virtual.port, virtual.serial), random.Random(seed)
    if clock:
        phone.system.change(["date", clock], root=True)
    lazy, whole = snapshot.take(phone, TASK, lazily=True), snapshot.take(phone, TASK)
    assert lazy.untouched
    with virtual.machine.using() as android:
        packages = [each.package for each in android.apps.listed.values() if each.database]
    for package in dice.sample(packages, apps):
        with virtual.machine.using() as android:
            use(android, package, dice, steps)
        found = differences(*snapshot.comparable(phone, lazy, snapshot.take(phone, TASK, lazy)))
        assert found == differences(whole, snapshot.take(phone, TASK, whole)), package
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("profile", "locale", "clock"),
    sample([("", "zh", "061313552025"), ("pixel", "en", None), ("android9", "en", None)], 0),
)
def test_both_baselines_find_the_same_changes(serve, profile, locale, clock):
    apps, steps = (8, 40) if FULL else (3, 30)
    assert compare_baselines(serve(profile, locale=locale), profile, apps, steps, clock)
