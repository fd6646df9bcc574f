"""The list of launcher activities, and `unzip`, by which their labels can be read."""

import io
import zipfile
import zlib
from collections.abc import Iterator

from ..android import Android
from ..app import App
from ..resources import LABEL_ID, resource_table
from .base import Call, Failure, command


def apk_path(package: str, system: bool) -> str:
    return f"/{'system' if system else 'data'}/app/{package}/base.apk"


def launcher_activities(android: Android) -> Iterator[str]:
    """As `ResolveInfo.dump` prints them: a label is only a resource id."""
    yield f"{len(android.apps)} activities found:"
    for number, app in enumerate(android.apps.listed.values()):
        activity = app.main_activity
        yield f"  Activity #{number}:"
        yield "    priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false"
        yield "    ActivityInfo:"
        yield f"      name={app.package if activity.startswith('.') else ''}{activity}"
        yield f"      packageName={app.package}"
        yield "      enabled=true exported=true directBootAware=false"
        yield f"      ApplicationInfo:\n        packageName={app.package}"
        label = f"labelRes={LABEL_ID:#x} nonLocalizedLabel=null"
        if app.package in android.installed_apks:
            base = android.installed_apks[app.package].base
            text = "null" if base.label_id else base.label
            label = f"labelRes={base.label_id:#x} nonLocalizedLabel={text}"
        yield f"        {label} icon=0x7f020000 banner=0x0"
        yield f"        sourceDir={apk_path(app.package, app.system)}"


@command("unzip")
def unzip(call: Call) -> None:
    """Only `-p ZIP MEMBER`."""
    flags, names = call.options("pq")
    if "-p" not in flags or len(names) != 2:
        raise Failure("unzip: only -p ZIP MEMBER is supported")
    path, member = names
    apps: dict[str, App] = {
        apk_path(a.package, a.system): a for a in call.android.apps.listed.values()
    }
    if (app := apps.get(path)) and app.package not in call.android.installed_apks:
        call.write(resource_table(app.package, *app.names) if member == "resources.arsc" else b"")
        return
    try:
        with zipfile.ZipFile(io.BytesIO(call.read(path))) as archive:
            if member in archive.namelist():
                with archive.open(member) as file:
                    while piece := file.read(1 << 20):
                        call.write(piece)
    except (zipfile.BadZipFile, zlib.error, RuntimeError):
        raise Failure(f"unzip: couldn't open {path}: Invalid file") from None
