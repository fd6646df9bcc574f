"""Ways in which the virtual phone can behave like a particular kind of real device."""

from dataclasses import dataclass

from ..errors import ConfigError
from ..specs.page_size import page_size
from .costs import Costs

ADB_KEYBOARD = "com.android.adbkeyboard/.AdbIME"
U2_KEYBOARD = "com.github.uiautomator/.AdbKeyboard"
STOCK_KEYBOARD = "com.android.inputmethod.latin/.LatinIME"
FACTORY_RESET = "pma-reset"
CONSOLE = "pma-console"
SNAPSHOT = "pma-snapshot"
IDLE = "pma-idle"
UNTOUCHED = "pma-untouched"
CONTROL = "pma-control"
YADB = "/data/local/tmp/yadb"

_RELEASES = {28: "9", 29: "10", 30: "11", 31: "12", 33: "13", 34: "14", 35: "15", 36: "16"}


@dataclass(frozen=True)
class Profile:
    """The quirks of one kind of device."""

    sdk: int = 34
    manufacturer: str = "pytest-mobile-agent"
    root: str = "adbd"  # "adbd" runs as root, "su" offers it, "" has none
    helpers: tuple[str, ...] = (ADB_KEYBOARD, YADB)
    resettable: bool = True  # offers a factory reset; without one it counts as a physical phone
    displays: int = 1
    override_size: tuple[int, int] | None = None  # the space of `input` and of the UI tree
    page_only: tuple[int, int] | None = None  # the screen is a web page of this size
    refuses_input: bool = False
    refuses_settings: bool = False
    retail: bool = False  # writing a radio's key switches nothing
    emulator: bool = False  # has Google Calendar but no account, and Messages keeps its own copy
    pixel: bool = False  # has Google's packages, a camera, and two apps that AndroidWorld adds
    records_video: bool = False  # has `screenrecord`, if PyAV is installed
    join_ms: int = 0  # from switching Wi-Fi on until apps can use it
    ticking_clock: bool = False
    blinking_cursor: bool = False
    moving: bool = False  # a banner in every app, a drifting gesture handle, and live traffic
    capture_ms: int = 0
    animation_ms: int = 0
    load_ms: int = 0
    launch_ms: int = 0  # for which an app that was not running has only its splash screen
    drop_rate: float = 0  # share of device requests whose connection is cut
    costs: Costs | None = None  # without them, commands take no time

    @property
    def release(self) -> str:
        return _RELEASES[self.sdk]

    @property
    def settle_quiet_ms(self) -> int | None:
        """0 where the screen changes at once; otherwise the driver's default is needed."""
        takes_time = self.animation_ms or self.load_ms or self.launch_ms
        return None if takes_time or self.moving else 0

    @property
    def answers_at_once(self) -> bool:
        return self.settle_quiet_ms == 0 and self.resettable and not self.costs


PROFILES = {
    "": Profile(),
    "android9": Profile(sdk=28, root="su"),
    "android13": Profile(sdk=33, helpers=(U2_KEYBOARD,)),
    "android16": Profile(sdk=36, helpers=(YADB,)),
    "pixel": Profile(sdk=36, manufacturer="Google", pixel=True),
    "foldable": Profile(sdk=35, displays=2),
    "scaled": Profile(override_size=(720, 1600), manufacturer="samsung"),
    "miui": Profile(manufacturer="Xiaomi", refuses_input=True),
    "coloros": Profile(manufacturer="OPPO", refuses_settings=True),
    "retail": Profile(root="", retail=True, ticking_clock=True, helpers=(ADB_KEYBOARD,)),
    "slow": Profile(capture_ms=80, animation_ms=250, load_ms=450, blinking_cursor=True),
    "moving": Profile(moving=True),
    "recording": Profile(records_video=True),
    "page": Profile(page_only=(1280, 800)),
    "flaky": Profile(drop_rate=0.03),
    "usb": Profile(resettable=False, animation_ms=200, blinking_cursor=True, costs=Costs()),
}


def profile_named(name: str) -> Profile:
    if name.startswith("page-"):
        return Profile(page_only=page_size(name.removeprefix("page-")))
    if name not in PROFILES:
        known = ", ".join(f"virtual:{each}" for each in PROFILES if each)
        raise ConfigError(f"There is no phone 'virtual:{name}'. There are: virtual, {known}.")
    return PROFILES[name]
