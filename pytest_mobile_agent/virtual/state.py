"""What a virtual phone holds apart from its apps: settings, services, storage, clock and log."""

import itertools
import time
import zlib
from collections import deque
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from .processes import Processes
from .profiles import STOCK_KEYBOARD, YADB, Profile
from .storage import Storage
from .ui.geometry import DENSITY, SCREEN_PIXELS, Box

LEVELS = "VDIWEFS"
ADBD = "adbd"
BUFFERS = ("main", "system", "crash", "events", "radio")
_LOG_ENTRIES = 20_000
_LONGEST_MESSAGE = 4000
_INPUT_MS = 1000
BOOT_TIME = datetime(2025, 6, 12, 9, 41, tzinfo=UTC)  # a Thursday
BOOT_MS = int(BOOT_TIME.timestamp() * 1000)

_SETTINGS = {
    "system": {
        "accelerometer_rotation": "1",
        "font_scale": "1.0",
        "haptic_feedback_enabled": "1",
        "screen_brightness": "102",
        "screen_brightness_mode": "0",
        "screen_off_timeout": "30000",
        "sound_effects_enabled": "1",
        "user_rotation": "0",
        "vibrate_when_ringing": "0",
        "volume_alarm": "6",
        "volume_music": "5",
        "volume_ring": "5",
    },
    "secure": {"default_input_method": STOCK_KEYBOARD, "location_mode": "3"},
    "global": {
        "adb_enabled": "1",
        "airplane_mode_on": "0",
        "auto_time": "1",
        "bluetooth_on": "0",
        "device_name": "Virtual Phone",
        "low_power": "0",
        "mobile_data": "1",
        "transition_animation_scale": "1.0",
        "wifi_on": "1",
        "window_animation_scale": "1.0",
        "zen_mode": "0",
    },
}
# These keys mirror a service. On a retail phone, writing one does not reach the service.
SERVICE_KEYS = {
    "wifi_on": "global",
    "bluetooth_on": "global",
    "airplane_mode_on": "global",
    "mobile_data": "global",
    "zen_mode": "global",
    "ui_night_mode": "secure",
}


def pid_of(package: str) -> int:
    return 2000 + zlib.crc32(package.encode()) % 18000


@dataclass(frozen=True)
class LogEntry:
    number: int  # its place among those of all the buffers
    buffer: str
    time: datetime
    level: str
    tag: str
    message: str
    pid: int


class Log:
    """The phone's log, as `logcat` reads it. Each buffer overwrites its own oldest lines."""

    def __init__(self) -> None:
        self.buffers = {name: deque[LogEntry](maxlen=_LOG_ENTRIES) for name in BUFFERS}
        # Apart, so that they are neither cleared nor shown unasked: they hold the checks' queries.
        self.requests = deque[LogEntry](maxlen=_LOG_ENTRIES)
        self._numbers = itertools.count()

    def add(
        self,
        time: datetime,
        level: str,
        tag: str,
        message: str,
        pid: int = 1000,
        buffer: str = "main",
    ) -> None:
        text = message[:_LONGEST_MESSAGE]
        entry = LogEntry(next(self._numbers), buffer, time, level, tag, text, pid)
        (self.requests if tag == ADBD else self.buffers[buffer]).append(entry)


class State:
    """The factory state of a phone with this profile and language."""

    def __init__(self, profile: Profile, serial: str, locale: str) -> None:
        self.profile = profile
        self.serial = serial
        self.chinese = locale == "zh"
        self.storage = Storage()
        self.log = Log()
        self.processes = Processes()
        self.settings = {space: dict(values) for space, values in _SETTINGS.items()}
        self.settings["secure"]["enabled_input_methods"] = STOCK_KEYBOARD
        if self.chinese:
            self.settings["system"]["time_12_24"] = "24"
        self.services = {key: self.settings[at].get(key, "0") for key, at in SERVICE_KEYS.items()}
        self.services["ui_night_mode"] = "1"  # light, while its key is unset
        self.app_ops: dict[tuple[str, str], str] = {}  # modes that were set, by package and op
        self.accounts: list[tuple[str, str]] = []  # each one's name and type
        self.keyboards = [STOCK_KEYBOARD, *(each for each in profile.helpers if each != YADB)]
        self.battery = {"level": 87, "plugged": True}
        self.clipboard = ""
        self.time_zone = "GMT"
        self.test_providers: dict[str, bool] = {}  # of locations, and whether each is enabled
        self.last_fixes: dict[str, tuple[float, float]] = {}  # by provider
        self.reversed_ports: dict[int, int] = {}  # of the phone, each with one of this machine
        self.reaches_internet = False
        self.page_only: tuple[int, int] | None = None  # the size of a page that fills the screen
        self.forced_size: tuple[int, int] | None = None  # by `wm size`
        self.uptime_ms = 0  # it passes with input and waits, and never with the host's time
        self.icon_order: int | None = None  # shuffles the home screen
        self._wifi_due = float("-inf")
        self.set_time(BOOT_TIME)
        if YADB in profile.helpers:
            self.storage.write(YADB, b"stands in for the yadb helper\n")

    @property
    def screen_pixels(self) -> tuple[int, int]:
        return self.page_only or self.forced_size or SCREEN_PIXELS

    @property
    def screen_box(self) -> Box:
        """The screen in dp. Where only a page is shown, a dp is one pixel."""
        if self.page_only:
            return Box(0, 0, *self.page_only)
        width, height = self.screen_pixels
        return Box(0, 0, width / DENSITY, height / DENSITY)

    @property
    def physical_size(self) -> tuple[int, int]:
        return self.page_only or SCREEN_PIXELS

    @property
    def font_scale(self) -> float:
        return min(max(self.number("system", "font_scale", 1), 0.5), 2)

    @property
    def input_size(self) -> tuple[int, int]:
        """The space of `input` and of the UI tree."""
        return self.page_only or self.forced_size or self.profile.override_size or SCREEN_PIXELS

    @property
    def tree_scale(self) -> float:
        """From a widget's own pixels to those of `input_size`."""
        return self.input_size[0] / self.screen_box.pixels()[2]

    @property
    def is_online(self) -> bool:
        cellular = self.is_on("mobile_data") and not self.is_on("airplane_mode_on")
        return cellular or self.is_on("wifi_on")

    @property
    def now(self) -> datetime:
        # A ticking clock gains a minute each second, so that no test has to wait for it.
        minutes = int(time.monotonic() - self._set_at) if self.profile.ticking_clock else 0
        return self._set_to + timedelta(minutes=minutes)

    def set_time(self, moment: datetime) -> None:
        self._set_to = moment
        self._set_at = time.monotonic()

    def skip_host_time(self, seconds: float) -> None:
        """Goes on as if that much of this machine's time had not passed."""
        self._set_at += seconds
        self._wifi_due += seconds

    @property
    def now_ms(self) -> int:
        return int(self.now.timestamp() * 1000)

    @property
    def running_ms(self) -> int:
        """The time for stopwatches and timers. The time of day stands still, for tasks' sake."""
        return self.now_ms + self.uptime_ms

    def after_input(self) -> None:
        """Lets a moment pass. Not for input that nothing took, which must change no pixel."""
        self.uptime_ms += _INPUT_MS

    def time_of_day(self, moment: datetime) -> str:
        """As the system's clocks show it."""
        if self.settings["system"].get("time_12_24") == "12":
            return f"{moment.hour % 12 or 12}:{moment:%M}"
        return f"{moment:%H:%M}"

    def is_on(self, service: str) -> bool:
        value = self.services[service]
        on = {"wifi_on": ("1", "2"), "ui_night_mode": ("2",), "zen_mode": ("1", "2", "3")}
        return value in on.get(service, ("1",))

    @property
    def is_joining_wifi(self) -> bool:
        return time.monotonic() < self._wifi_due

    def follow_network_time(self) -> None:
        """With automatic time, the next signal from a network undoes a clock that was set."""
        if self.settings["global"].get("auto_time") == "1" and self._set_to != BOOT_TIME:
            self.set_time(BOOT_TIME)

    def set_service(self, key: str, value: str) -> None:
        if key == "wifi_on" and not self.is_on(key):
            self._wifi_due = time.monotonic() + self.profile.join_ms / 1000
        if key in ("wifi_on", "mobile_data", "airplane_mode_on"):
            self.follow_network_time()
        self.services[key] = self.settings[SERVICE_KEYS[key]][key] = value

    def switch(self, service: str, on: bool) -> None:
        """Turn a radio or mode on or off, leaving the values that Android leaves."""
        if service == "airplane_mode_on":
            self._follow_airplane_mode(on)
        value = str(int(on))
        if service == "ui_night_mode":
            value = "2" if on else "1"
        elif service == "wifi_on" and on and self.is_on("airplane_mode_on"):
            value = "2"
        self.set_service(service, value)

    def _follow_airplane_mode(self, on: bool) -> None:
        changes = {"wifi_on": {"1": "3"}, "bluetooth_on": {"1": "2"}}
        if not on:
            changes = {"wifi_on": {"2": "1", "3": "1"}, "bluetooth_on": {"2": "1"}}
        for key, change in changes.items():
            self.set_service(key, change.get(self.services[key], self.services[key]))

    def number(self, space: str, key: str, default: float = 0) -> float:
        """A setting as a number. Anything can be written to a setting, so it may not be one."""
        try:
            return float(int(float(self.settings[space][key]) * 1000)) / 1000
        except (KeyError, ValueError, OverflowError):
            return default
