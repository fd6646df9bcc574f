"""Starting and stopping apps, broadcasts, and posting notifications."""

import base64
import binascii

from .. import touch
from ..app import App, Intent, Notification
from ..assistant.app import PACKAGE as ASSISTANT
from ..assistant.app import assistant_of, force_stop
from ..profiles import ADB_KEYBOARD, U2_KEYBOARD
from ..state import pid_of
from .base import Call, Failure, command
from .tasks import stack

_ACTIONS = {"android.settings.SETTINGS": "com.android.settings"}
# These announce a change. Apps here have seen it at once, so nothing is left to do.
_ANNOUNCEMENTS = tuple(
    f"android.intent.action.{name}" for name in ("AIRPLANE_MODE", "MEDIA_", "TIME_SET")
)


@command("am", service="activity")
def am(call: Call) -> int:
    verb = call.arg(0)
    if verb in ("start", "start-activity"):
        return 0 if _start_implicitly(call) else _start(call)
    if verb == "force-stop":
        if len(call.args) < 2:
            raise call.java_exception("java.lang.IllegalArgumentException: Argument expected")
        if app := call.android.listed_for(call.args[-1]):
            force_stop(call.android, app.package)
    elif verb == "crash":
        if (name := call.args[-1]) in call.android.windows.tasks and name in call.android.apps:
            kind = "$CrashedByAdbException" if call.sdk >= 33 else ""
            exception = f"android.app.RemoteServiceException{kind}: shell-induced crash"
            call.android.apps[name].crash(exception)
    elif verb == "stack":
        stack(call)
    elif verb == "broadcast":
        _broadcast(call)
    else:
        raise Failure(f"Unknown command: {verb}", 255)
    return 0


def _intent(call: Call) -> Intent:
    triples = zip(call.args, call.args[1:], call.args[2:], strict=False)
    extras = {key: value for flag, key, value in triples if flag in ("-e", "--es")}
    return Intent(call.after("-a"), call.after("-d"), call.after("-t"), extras)


def _start_implicitly(call: Call) -> bool:
    """Whether an app took an intent that names none, such as the one to add a contact."""
    intent = _intent(call)
    for app in call.android.apps.listed.values() if not {"-n", "-p"} & set(call.args) else ():
        if screen := app.screen_for_intent(intent):
            call.say(f"Starting: Intent {{ act={intent.action} }}")
            call.android.windows.show(screen)
            return True
    return False


def _start(call: Call) -> int:
    android, windows = call.android, call.android.windows
    uri = call.after("-d") or next((each for each in call.args if "://" in each), "")
    values = (uri, call.after("-t"))
    component = call.after("-n") or next((e for e in call.args if "/" in e and e not in values), "")
    action = call.after("-a")
    failed = int(call.sdk >= 36)
    intent = " ".join(f"{k}={v}" for k, v in (("act", action), ("cmp", component)) if v)
    call.say(f"Starting: Intent {{ {intent} }}")
    package, _, activity = component.partition("/")
    if "android.intent.category.HOME" in call.args or package == android.launcher.package:
        windows.go_home()
        return 0
    complain = call.say if "-W" in call.args else call.warn
    app = android.app_for(package or call.after("-p") or _ACTIONS.get(action, ""))
    if uri and not (package or call.after("-p")):
        app = android.viewer_of(uri) or app
    if component and not (app and _has_activity(app, package, activity)):
        complain(f"Error type 3\nError: Activity class {{{component}}} does not exist.")
        return failed
    if app is None:
        complain(f"Error: Activity not started, unable to resolve Intent {{ {intent} }}")
        return failed
    if "-d" in call.args and not app.opens(uri):  # or it would look like success
        raise Failure("Error: the virtual phone's apps take no intent data (-d).")
    if "-S" in call.args:
        force_stop(android, app.package)
    if (assistant := assistant_of(android)) is app and "text" in call.args:
        assistant.begin(call.after("text"))  # its activity finishes before it has a window
        return 0
    if app.package in windows.tasks:
        complain("Warning: Activity not started, its current task has been brought to the front")
    _launch(call, app)
    if app.opens(uri):
        app.view(uri)
    if "-W" in call.args:
        windows.wait_for_launch()
        front = f"{app.package}/{windows.activity.activity}"
        call.say("Status: ok", f"Activity: {front}", "TotalTime: 0", "WaitTime: 1", "Complete")
    return 0


def _launch(call: Call, app: App) -> None:
    if call.android.windows.front.app is not app:
        call.android.after_input()
    call.android.windows.launch(app)


def _has_activity(app: App, package: str, activity: str) -> bool:
    """Whether the app has the activity.

    A stand-in cannot know the real app's activities, so any will do.
    """
    names = (app.main_activity, *app.aliases)
    return package != app.package or activity.removeprefix(package) in names


def _broadcast(call: Call) -> None:
    android = call.android
    action = call.after("-a")
    call.say(f"Broadcasting: Intent {{ act={action} flg=0x400000 }}")
    if action == "android.intent.action.AIRPLANE_MODE" and not call.root:
        denial = f"Permission Denial: not allowed to send broadcast {action}"
        raise call.java_exception(f"java.lang.SecurityException: {denial}")
    for app in android.apps.listed.values():
        if result := app.receive_broadcast(_intent(call)):
            code, data = result
            shown = "" if data is None else f', data="{data}"'
            call.say(f"Broadcast completed: result={code}{shown}")
            return
    if action.startswith(f"{ASSISTANT}.") and (assistant := assistant_of(android)):
        assistant.receive(action, call.after("text"))
    elif not action.startswith(("ADB_", *_ANNOUNCEMENTS)):
        raise Failure(f"Error: nothing on the virtual phone receives the broadcast {action}.")
    if action in ("ADB_INPUT_CODE", "ADB_INPUT_CHARS", "ADB_INPUT_MCODE"):
        raise Failure(f"Error: the virtual phone's keyboard does not know {action}.")
    # A keyboard hears broadcasts only while it is the selected one. The sender is not told.
    keyboard = android.windows.keyboard.current
    heard_by_u2 = keyboard == U2_KEYBOARD and action.startswith("ADB_KEYBOARD_")
    if heard_by_u2 or (keyboard == ADB_KEYBOARD and not action.startswith("ADB_KEYBOARD_")):
        text = call.after("text" if heard_by_u2 else "msg")
        if action == "ADB_INPUT_TEXT":
            touch.type_text(android, text)
        elif action in ("ADB_INPUT_B64", "ADB_KEYBOARD_INPUT_TEXT"):
            touch.type_text(android, _from_base64(text))
        elif action in ("ADB_CLEAR_TEXT", "ADB_KEYBOARD_CLEAR_TEXT"):
            touch.clear_text(android)
        elif action.endswith("_EDITOR_CODE"):
            touch.press(android, "ENTER")
    call.say(f"Broadcast completed: result={-1 if heard_by_u2 else 0}")


def _from_base64(text: str) -> str:
    try:
        return base64.b64decode(text).decode(errors="replace")
    except (binascii.Error, ValueError):
        return ""


@command("monkey")
def monkey(call: Call) -> int:
    app = call.android.app_for(call.after("-p"))
    if app is None:
        call.say("** No activities found to run, monkey aborted.")
        return 252
    if call.args[-1] != "1":
        raise Failure("Error: the virtual phone's monkey only launches an app: give a count of 1.")
    _launch(call, app)
    call.android.settings["system"]["accelerometer_rotation"] = "1"  # it lets go of the lock
    call.say("Events injected: 1")
    return 0


@command("pidof")
def pidof(call: Call) -> int:
    running = [name for name in call.args if name in call.android.windows.tasks]
    if running:
        call.say(" ".join(str(pid_of(name)) for name in running))
    return int(not running)


@command(service="notification")
def notification(call: Call) -> None:
    android = call.android
    verb = call.arg(0)
    if verb == "post" and call.sdk >= 29:
        call.args = call.args[1:]
        flags, words = call.options("+t:S:i:I:c:v")
        if len(words) < 2:
            call.say("usage: cmd notification post [flags] <tag> <text>")
            return
        if call.root:  # it posts as the caller's package, and root has none
            return
        number = 2020 if call.sdk >= 30 else 1138
        note = Notification("com.android.shell", flags.get("-t", ""), words[1], words[0], number)
        android.posted = [each for each in android.posted if each.tag != note.tag] + [note]
        android.dismissed.discard(note.key)
        call.say("posting:", "  Notification(channel=shell_cmd shortcut=null contentView=null)")
    elif verb == "list" and call.sdk >= 30:
        call.say(*(f"0|{n.package}|{n.id}|{n.tag or 'null'}|2000" for n in android.notifications()))
    elif verb in ("snooze", "unsnooze") and call.sdk >= 30:
        key = call.args[-1]
        tags = {n.tag for n in android.posted if key == f"0|{n.package}|{n.id}|{n.tag}|2000"}
        if verb == "snooze":
            android.snoozed |= tags
        elif tags & android.snoozed:
            android.snoozed -= tags
        else:
            raise Failure(f"error: no snoozed notification matching key: {key}")
    elif verb == "set_dnd" and call.sdk >= 30:
        modes = {"priority": "1", "on": "2", "none": "2", "alarms": "3", "all": "0", "off": "0"}
        if call.arg(1) not in modes:
            raise Failure(f"Error: unknown mode '{call.arg(1)}'", 255)
        android.set_service("zen_mode", modes[call.arg(1)])
    else:
        raise Failure(f"Unknown command: {verb}", 255)
