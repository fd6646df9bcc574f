"""The package manager."""

from ..android import Android
from ..app import App
from ..assistant.app import Assistant, force_stop
from . import installing, permissions
from .base import Call, Failure, command
from .launcher_apps import apk_path, launcher_activities

_SYSTEM_PACKAGES = (
    "android",
    "com.android.providers.contacts",
    "com.android.providers.settings",
    "com.android.providers.telephony",
    "com.android.shell",
    "com.android.systemui",
)
_SAMPLE_DATA = "dev.pma.sampledata"  # for tasks that rely on seeded contacts, messages or alarms
_PRIORITY = "priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=true"


def installed(android: Android) -> dict[str, bool]:
    """Every package, and whether it came with the system."""
    keyboards = {each.split("/")[0]: "inputmethod" in each for each in android.keyboards}
    apps = {app.package: app.system for app in (android.launcher, *android.apps.listed.values())}
    apps |= dict.fromkeys(android.installed_apks, False)
    # Tasks that require the sample data also look for it under the usual apps' packages.
    sample = [] if android.profile.pixel else [_SAMPLE_DATA]
    return dict.fromkeys([*_SYSTEM_PACKAGES, *sample], True) | keyboards | apps


def main_component(app: App) -> str:
    return f"{app.package}/{app.main_activity}"


@command("pm", service="package")
def pm(call: Call) -> int:
    android = call.android
    verb = call.arg(0)
    if "--user" in call.args:
        at = call.args.index("--user")
        del call.args[at : at + 2]
    packages = installed(android)
    name = "".join(call.args[-1:])
    if call.args[:2] == ["list", "packages"]:
        part = "".join(each for each in call.args[2:] if not each.startswith("-"))
        packages |= dict.fromkeys(android.data_kept if "-u" in call.args else (), False)
        for package, system in packages.items():
            left_out = {"-d", "-3" if system else "-s"}  # none is disabled
            if part in package and not left_out.intersection(call.args):
                path = f"{apk_path(package, system)}=" if "-f" in call.args else ""
                call.say(f"package:{path}{package}")
    elif verb.startswith("install") and verb != "install-existing":
        return installing.install(call)
    elif verb == "uninstall":
        return installing.uninstall(call)
    elif verb == "path" and name in android.installed_apks:
        call.say(*(f"package:{part.path}" for part in android.installed_apks[name].parts))
    elif verb == "path":
        if name not in packages:
            return 1
        call.say(f"package:{apk_path(name, packages[name])}")
    elif verb == "query-activities" and name.endswith(".LAUNCHER") and "--brief" not in call.args:
        call.say(*launcher_activities(android))
    elif verb in ("resolve-activity", "query-activities"):
        home = "android.intent.category.HOME" in call.args
        app = android.launcher if home else android.listed_for(name)
        app = android.viewer_of(call.after("-d")) or app
        if app is None:
            call.say(f"No {verb.partition('-')[2]} found")
        elif verb == "resolve-activity":
            call.say(_PRIORITY, main_component(app))
        else:
            call.say("1 activities found:", "  Activity #0:")
            call.say(f"    {_PRIORITY}", f"    {main_component(app)}")
    elif verb == "install-existing":
        if name == Assistant.package:
            android.apps.setdefault(name, Assistant(android))
        elif name not in packages:
            missing = f"PackageManager$NameNotFoundException: Package {name} doesn't exist"
            raise Failure(f"android.content.pm.{missing}")
        call.say(f"Package {name} installed for user: 0")
    elif verb == "clear":
        _clear(call, name, name in packages)
    elif verb in ("grant", "revoke"):
        _grant(call, call.arg(1), call.arg(2), verb == "grant")
    else:
        raise Failure(f"Unknown command: {verb}", 255)
    return 0


def _grant(call: Call, package: str, permission: str, granted: bool) -> None:
    if package not in installed(call.android):
        raise call.java_exception(f"java.lang.IllegalArgumentException: Unknown package: {package}")
    permissions.grant(call, package, permission, granted)


def _clear(call: Call, package: str, exists: bool) -> None:
    android = call.android
    if android.profile.refuses_settings:
        raise call.java_exception(
            "java.lang.SecurityException: PID 2000 does not have permission "
            f"android.permission.CLEAR_APP_USER_DATA to clear data of package {package}"
        )
    if not exists:
        raise Failure("Failed")
    force_stop(android, package)
    for folder in (f"/data/data/{package}", f"/data/user_de/0/{package}"):
        if android.storage.exists(folder):
            android.storage.remove(folder)
    if app := android.installed_apks.get(package):
        app.granted = set()
    call.say("Success")
