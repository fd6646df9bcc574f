"""Shell built-ins, the time, and what the phone says about itself."""

import operator
import posixpath
import re
from datetime import UTC, datetime, time

from ..android import Android
from ..browser.app import Chrome
from ..profiles import CONSOLE, CONTROL, FACTORY_RESET, IDLE, SNAPSHOT, UNTOUCHED
from ..storage import LINKS
from . import escapes
from .base import COMMANDS, Call, Failure, command
from .toybox import needs, toy

_EMULATOR = {"ro.boot.qemu": "1", "ro.build.fingerprint": "pma/virtual/virtual:userdebug/dev-keys"}
_NOBODYS = {
    "ro.pma.factory_reset": FACTORY_RESET,
    "ro.pma.console": CONSOLE,
    "ro.pma.control": CONTROL,
    "ro.pma.snapshot": SNAPSHOT,
    "ro.pma.untouched": UNTOUCHED,
}
_COMPARISONS = {
    f"-{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}
_BINARY = {*_COMPARISONS, "=", "==", "!="}
_UNARY = {"-n", "-z", "-e", "-f", "-d", "-r", "-w", "-x", "-s", "-L", "-h"}
_CONVERSION = re.compile(r"(%[-+ 0#]*\d{0,4}(?:\.\d{0,3})?.?)", re.ASCII | re.DOTALL)


@command("true", ":", "wait", "sync")
def succeed(call: Call) -> int:
    return 0


@command("false")
def fail(call: Call) -> int:
    return 1


@command("echo")
def echo(call: Call) -> None:
    words = list(call.args)
    flags = ""
    while words and re.fullmatch(r"-[neE]+", words[0]):
        flags += words.pop(0)
    text = " ".join(words)
    # Unlike bash's, the echo of Android's shell reads backslash escapes unless told not to.
    reads_escapes = flags.rfind("E") <= flags.rfind("e")
    call.write(escapes.in_echo(text) if reads_escapes else text.encode(errors="replace"))
    if "n" not in flags and not (reads_escapes and r"\c" in re.findall(r"\\.", text)):
        call.say("")


@toy("printf")
def printf(call: Call) -> None:
    layout, *values = needs(call, call.args)
    while True:
        waiting = len(values)
        for number, piece in enumerate(_CONVERSION.split(layout)):
            if piece == "%%":
                call.write(b"%")
            elif number % 2:
                call.write(_converted(call, piece, values.pop(0) if values else ""))
            else:
                call.write(escapes.in_printf(piece))
        if not values or len(values) == waiting:
            return


def _converted(call: Call, conversion: str, value: str) -> bytes:
    kind, layout = conversion[-1], conversion.encode(errors="replace")
    if kind == "b":
        return escapes.in_printf_argument(value)
    if kind in "sc":
        data = value.encode(errors="replace")
        return (layout[:-1] + b"s") % (data if kind == "s" else data[:1])
    if kind not in "diuxXofeg":
        raise Failure(f"printf: bad {conversion}")
    is_whole = kind in "diuxXo"
    number = re.match(r"-?\d{1,18}" + ("" if is_whole else r"(\.\d*)?"), value, re.ASCII)
    digits = number[0] if number else ""
    if digits != value:
        call.warn(f"printf: bad %{kind} {value}")
    return layout % (int(digits or 0) if is_whole else float(digits or 0))


@command("test", "[")
def test(call: Call) -> int:
    words = list(call.args)
    if call.name == "[" and (not words or words.pop() != "]"):
        raise _bad_test(call, "missing ]")
    if len(words) < 2:
        return int(not any(words))
    holds = _either(call, words)
    if words:
        raise _bad_test(call, f"{words[0]}: unexpected operator/operand")
    return int(not holds)


def _bad_test(call: Call, message: str) -> Failure:
    return Failure(f"/system/bin/sh: {call.name}: {message}", 2)


def _either(call: Call, words: list[str]) -> bool:
    """Reads tests that `-a` and `-o` join from the start of `words`."""
    choices = [[_holds(call, words)]]
    while words[:1] in (["-a"], ["-o"]):
        if words.pop(0) == "-o":
            choices.append([])
        choices[-1].append(_holds(call, words))
    return any(map(all, choices))


def _holds(call: Call, words: list[str]) -> bool:
    if not words:
        raise _bad_test(call, "expression expected")
    first = words.pop(0)
    if len(words) > 1 and words[0] in _BINARY:
        sign, second = words.pop(0), words.pop(0)
        if sign not in _COMPARISONS:
            return (first == second) == (sign != "!=")
        return bool(_COMPARISONS[sign](_number(call, first), _number(call, second)))
    if words and first == "!":
        return not _holds(call, words)
    if words and first == "(":
        holds = _either(call, words)
        if not words or words.pop(0) != ")":
            raise _bad_test(call, "missing )")
        return holds
    if words and first in _UNARY:
        return _is_so(call, first, words.pop(0))
    return bool(first)


def _number(call: Call, text: str) -> int:
    """mksh takes a word for the name of a variable, and nothing for 0."""
    digits = (call.variables.get(text, "") if text.isidentifier() else text).strip() or "0"
    if not re.fullmatch(r"[-+]?\d{1,18}", digits, re.ASCII):
        raise _bad_test(call, f"{text}: bad number")
    return int(digits)


def _is_so(call: Call, flag: str, text: str) -> bool:
    if flag in ("-n", "-z"):
        return bool(text) == (flag == "-n")
    storage, path = call.android.storage, call.path(text)
    if flag in ("-L", "-h") or not text:
        return path in LINKS
    try:
        if storage.is_folder(path, call.root):
            return flag != "-f"
        return flag not in ("-d", "-x") and (bool(storage.read(path, call.root)) or flag != "-s")
    except OSError:
        return False


@command("cd")
def cd(call: Call) -> None:
    path = posixpath.normpath(call.path(call.arg(0) or call.variables.get("HOME", "/")))
    try:
        call.android.storage.names_in(path, call.root)
    except OSError as error:
        raise Failure(f"/system/bin/sh: cd: {path}: {error.strerror}", 2) from None
    call.variables["PWD"] = path


@command("pwd")
def pwd(call: Call) -> None:
    call.say(call.variables["PWD"])


@command("which")
def which(call: Call) -> int:
    found = [name for name in call.args if name in COMMANDS]
    call.say(*(f"/system/bin/{name}" for name in found))
    return int(not found)


@command("id", "whoami")
def identity(call: Call) -> None:
    number, name = (0, "root") if call.root else (2000, "shell")
    who = f"{number}({name})"
    if call.name == "whoami" or "-u" in call.args:
        call.say(name if call.name == "whoami" else str(number))
    else:
        call.say(f"uid={who} gid={who} groups={who},1004(input),1007(log),1011(adb)")


def properties(android: Android) -> dict[str, str]:
    profile = android.profile
    apps = android.apps.listed.values()
    browser = "page" if profile.page_only else "app"
    return {
        **(_EMULATOR if profile.emulator else {}),
        **{
            f"ro.pma.stands_in.{a.package}": "|".join(a.stands_in_for)
            for a in apps
            if a.stands_in_for
        },
        **({"ro.pma.browser": browser} if Chrome.package in android.apps else {}),
        "gsm.sim.state": "LOADED",
        "persist.sys.locale": "zh-CN" if android.chinese else "en-US",
        "persist.sys.timezone": android.time_zone,
        "ro.build.type": "userdebug" if profile.root else "user",
        "ro.build.version.release": profile.release,
        "ro.build.version.sdk": str(profile.sdk),
        "ro.product.cpu.abi": "arm64-v8a",
        "ro.product.device": "virtual",
        "ro.product.manufacturer": profile.manufacturer,
        "ro.product.model": "Virtual Phone",
        "ro.product.name": "virtual",
        "ro.serialno": android.serial,
        "sys.boot_completed": "1",
        **({"ro.pma.idle": IDLE} if profile.answers_at_once else {}),
    } | (_NOBODYS if profile.resettable else {})


@command("getprop")
def getprop(call: Call) -> None:
    known = properties(call.android)
    if call.args:
        call.say(known.get(call.arg(0), call.arg(1)))
    else:
        call.say(*(f"[{key}]: [{value}]" for key, value in known.items()))


_USUAL = "%a %b %e %H:%M:%S %Z %Y"
_POSIX = re.compile(r"(\d\d)(\d\d)(\d\d)(\d\d)(\d\d|\d{4})?(?:\.(\d\d))?")  # MMDDhhmm[[CC]YY][.ss]
_YEARS = range(1970, 2200)


@command("date")
def date(call: Call) -> None:
    flags, words = call.options("ud:s:")
    layouts = [each[1:] for each in words if each.startswith("+")]
    settings = [each for each in words if not each.startswith("+")]
    if len(words) > 1:
        raise Failure("date: Max 1 argument")
    moment = call.android.now
    if "-d" in flags:
        moment = _parsed(flags["-d"], moment)
    elif settings or "-s" in flags:
        moment = _parsed(flags.get("-s") or "".join(settings), moment)
        if not call.root:
            raise Failure("date: cannot set date: Operation not permitted")
        call.android.set_time(moment)
    layout = layouts[0] if layouts else _USUAL
    layout = layout.replace("%s", str(int(moment.timestamp()))).replace("\0", "")
    layout = layout.replace("%N", f"{moment.microsecond:06}000")
    call.say(moment.strftime(layout.replace("%Z", "UTC" if "-u" in flags else "GMT")))


def _parsed(text: str, now: datetime) -> datetime:
    """The forms that toybox reads."""
    try:
        if text.startswith("@"):
            moment = datetime.fromtimestamp(float(text[1:]), UTC)
        elif found := _POSIX.fullmatch(text):
            month, day, hour, minute = map(int, found.groups()[:4])
            layout = "%Y" if len(found[5] or "") == 4 else "%y"
            year = datetime.strptime(found[5], layout).year if found[5] else now.year
            moment = datetime(year, month, day, hour, minute, int(found[6] or 0), tzinfo=UTC)
        elif "-" in text:
            moment = datetime.fromisoformat(text)
            moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        elif ":" in text:
            moment = datetime.combine(now, time.fromisoformat(text), UTC)
        else:
            raise ValueError
        if moment.year not in _YEARS:
            raise ValueError
    except (ValueError, OverflowError, OSError):
        raise Failure(f"date: bad date {text}") from None
    return moment


def _set_time_zone(call: Call, name: str) -> None:
    if name not in ("GMT", "UTC", "Etc/UTC"):
        raise Failure("Error: the virtual phone's time zone is GMT or UTC.")
    call.android.time_zone = name


@command("service")
def service(call: Call) -> None:
    match call.args:
        case ["call", "alarm", "3", "s16", zone]:  # IAlarmManager.setTimeZone
            _set_time_zone(call, zone)
            call.say("Result: Parcel(00000000    '....')")
        case _:
            raise Failure("service: the virtual phone knows only `call alarm 3 s16 ZONE`")


@command(service="alarm")
def alarm(call: Call) -> None:
    if call.arg(0) == "set-timezone":
        _set_time_zone(call, call.arg(1))
        return
    if call.arg(0) != "set-time":
        raise Failure(f"Unknown command: {call.arg(0)}", 255)
    seconds = call.whole_number(call.arg(1)) / 1000
    call.android.set_time(_parsed(f"@{seconds}", call.android.now))
