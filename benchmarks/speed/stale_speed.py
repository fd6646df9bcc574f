"""How often an agent is handed a page that had not loaded, and how long it waits after one has."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import fmean

from pytest_mobile_agent import Phone, actions
from pytest_mobile_agent.specs.profiles import PhoneSettings
from pytest_mobile_agent.virtual import VirtualPhone
from pytest_mobile_agent.virtual.profiles import profile_named
from pytest_mobile_agent.virtual.system import bars
from pytest_mobile_agent.virtual.ui import Widget
from pytest_mobile_agent.vision.compare import differs

SLOW = profile_named("slow")
APPS = ("Contacts", "Clock", "Settings", "Messages")
PHONES = 2

bars.spinner = Widget  # a spinner moves, and a page that moves never pauses


def play(pause_ms, steps):
    """For each step, whether its screen was stale, and the seconds beyond the true settling."""
    profile = replace(SLOW, load_ms=SLOW.animation_ms + pause_ms)
    with VirtualPhone(profile) as virtual:
        phone = Phone(virtual.host, virtual.port, virtual.serial, PhoneSettings())
        for number in range(steps):
            phone.perform(actions.Open(APPS[number % len(APPS)]))
            seen, handed_at = phone.settle().frame.image, time.monotonic()
            with virtual.machine.using() as android:
                settled_at = android.windows.opened_at + profile.load_ms / 1000
            time.sleep(max(settled_at - time.monotonic(), 0))
            yield differs(seen, phone.screenshot()), handed_at - settled_at


def measure(folder, options):
    own_pause = SLOW.load_ms - SLOW.animation_ms
    for pause_ms, steps in ((own_pause, 500), (400, 40), (700, 40), (1000, 40)):
        with ThreadPoolExecutor(PHONES) as pool:
            parts = pool.map(list, [play(pause_ms, steps // PHONES) for _ in range(PHONES)])
            results = [each for part in parts for each in part]
        waits = [wait for stale, wait in results if not stale]
        beyond = f"; {1000 * fmean(waits):.0f} ms beyond the true settling" if waits else ""
        yield f"a pause of {pause_ms} ms: {steps - len(waits)} of {steps} stale{beyond}"
