"""`input`, `ime`, and the yadb helper."""

import math

from .. import touch
from ..profiles import STOCK_KEYBOARD
from .base import Call, Failure, command

_SOURCES = ("touchscreen", "keyboard", "mouse", "stylus", "touchpad", "dpad")
_KEYS = {
    3: "HOME",
    4: "BACK",
    19: "DPAD_UP",
    20: "DPAD_DOWN",
    21: "DPAD_LEFT",
    22: "DPAD_RIGHT",
    24: "VOLUME_UP",
    25: "VOLUME_DOWN",
    26: "POWER",
    55: "COMMA",
    56: "PERIOD",
    61: "TAB",
    62: "SPACE",
    66: "ENTER",
    67: "DEL",
    69: "MINUS",
    77: "AT",
    81: "PLUS",
    83: "NOTIFICATION",
    92: "PAGE_UP",
    93: "PAGE_DOWN",
    111: "ESCAPE",
    112: "FORWARD_DEL",
    113: "CTRL_LEFT",
    122: "MOVE_HOME",
    123: "MOVE_END",
    160: "NUMPAD_ENTER",
    187: "APP_SWITCH",
    223: "SLEEP",
    224: "WAKEUP",
    277: "CUT",
    278: "COPY",
    279: "PASTE",
    **{7 + digit: str(digit) for digit in range(10)},
    **{29 + number: chr(ord("A") + number) for number in range(26)},
}
_SHORTCUTS = {"X": "CUT", "C": "COPY", "V": "PASTE"}


def input_size(call: Call) -> tuple[int, int]:
    return call.android.input_size


def _numbers(call: Call, texts: list[str], least: int, points: int) -> list[float]:
    """The numbers given, the first `points` pairs turned from pixels into dp."""
    try:
        numbers = [float(text) for text in texts]
    except ValueError:
        numbers = []
    if len(numbers) < least or not all(map(math.isfinite, numbers)):
        message = f"Invalid arguments for command: {call.arg(0)}"
        if call.sdk <= 30:
            raise Failure(f"Error: {message}\nUsage: input [<source>] <command> [<arg>...]", 0)
        raise call.java_exception(f"java.lang.IllegalArgumentException: {message}")
    scale = call.android.screen_box.w / input_size(call)[0]
    return [each * scale for each in numbers[: 2 * points]] + numbers[2 * points :]


def _key_name(text: str) -> str:
    if text.isdecimal() and len(text) < 5:
        return _KEYS.get(int(text), "UNKNOWN")
    return text.removeprefix("KEYCODE_")


def _refusal(call: Call) -> Failure:
    return call.java_exception(
        "java.lang.SecurityException: Injecting input events requires the caller (or the source "
        "of the instrumentation, if any) to have the INJECT_EVENTS permission."
    )


@command("input", service="input")
def input_(call: Call) -> None:
    if call.arg(0) in _SOURCES:
        del call.args[0]
    if call.arg(0) == "-d":
        del call.args[:2]
    android = call.android
    verb = call.arg(0)
    args = call.args[1:]
    if android.profile.refuses_input:
        raise _refusal(call)
    if verb == "tap":
        x, y = _numbers(call, args, 2, 1)[:2]
        touch.tap(android, x, y, android.windows.layouts.from_before())
    elif verb in ("swipe", "draganddrop"):
        x, y, x2, y2, ms = [*_numbers(call, args, 4, 2), 300][:5]
        layers = android.windows.layouts.from_before()
        touch.swipe(android, x, y, x2, y2, ms, drag=verb == "draganddrop", layers=layers)
    elif verb == "keyevent":
        for key in args:
            touch.press(android, _key_name(key))
    elif verb == "keycombination" and call.sdk >= 31:
        keys = set(map(_key_name, args))
        field = android.windows.focused_field()
        if field and keys >= {"CTRL_LEFT", "A"}:
            field.entry.all_selected = True
        elif "CTRL_LEFT" in keys:
            for letter in keys & _SHORTCUTS.keys():
                touch.press(android, _SHORTCUTS[letter])
    elif verb == "text":
        text = call.arg(1)  # further words are dropped
        if not text.isascii():
            raise call.java_exception(
                "java.lang.NullPointerException: Attempt to get length of null array"
            )
        touch.type_text(android, text.replace("%s", " "))
    elif call.sdk >= 31:
        call.say(f"Unknown command: {verb}")
    else:
        raise Failure(f"Error: Unknown command: {verb}", 0)


@command("ime")
def ime(call: Call) -> None:
    secure = call.android.settings["secure"]
    verb = call.arg(0)
    name = call.arg(1)
    enabled = [each for each in secure.get("enabled_input_methods", "").split(":") if each]
    if verb == "list":
        for each in call.android.keyboards if "-a" in call.args else enabled:
            call.say(*([each] if "-s" in call.args else [f"{each}:", f"  mId={each}"]))
        return
    if verb not in ("enable", "disable", "set"):
        raise Failure(f"Unknown command: {verb}", 255)
    if call.android.profile.refuses_settings:
        needed = "android.permission.WRITE_SECURE_SETTINGS"
        raise call.java_exception(f"java.lang.SecurityException: Requires permission {needed}")
    # Only an enabled keyboard can be selected.
    if name not in (enabled if verb == "set" else call.android.keyboards):
        done = "selected" if verb == "set" else f"{verb}d"
        raise Failure(f"Unknown input method {name} cannot be {done} for user #0", 255)
    if verb == "set":
        secure["default_input_method"] = name
        call.say(f"Input method {name} selected for user #0")
        return
    already = (name in enabled) == (verb == "enable")
    call.say(f"Input method {name}: {'already' if already else 'now'} {verb}d for user #0")
    if not already:
        enabled = [*enabled, name] if verb == "enable" else [e for e in enabled if e != name]
        secure["enabled_input_methods"] = ":".join(enabled)
    if secure.get("default_input_method") not in enabled:
        secure["default_input_method"] = STOCK_KEYBOARD


def yadb(call: Call) -> None:
    android = call.android
    verb = call.arg(0)
    args = call.args[1:]
    if android.profile.refuses_input:
        call.say(f"MainException: {_refusal(call).message.splitlines()[-1]}")
    elif verb == "-keyboard":
        android.clipboard = call.arg(1).replace("\\n", "\n")
        touch.press(android, "PASTE")
        call.say("Copy text:true")
    elif verb == "-keyboardClear":
        touch.clear_text(android)
    elif verb == "-readClipboard":
        call.say(android.clipboard or "null")
    elif verb == "-writeClipboard":
        android.clipboard = call.arg(1)
    elif verb == "-touch":
        x, y, ms = [*_numbers(call, args, 2, 1), 0][:3]
        touch.swipe(android, x, y, x, y, ms)
    elif verb == "-pinch":
        x, y, start, end = _numbers(call, args, 5, 1)[:4]
        touch.pinch(android, x, y, max(end, 1) / max(start, 1))
    else:
        call.say("Invalid argument")
