"""The phone's lasting state, read over ADB as rows in places."""

import re
import shlex
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from typing import Any, Literal, TypeVar

from ...device import DatabaseContents, DeviceState
from ...errors import LinkError, PhoneError
from ...specs.placeholders import TEXT_STAR
from .. import may_change as changes
from ..task import Task
from . import volatile
from .volatile import among

Row = dict[str, str]
Rows = Mapping[str, Row]
Kind = Literal["setting", "content", "sqlite", "file"]
T = TypeVar("T")

SDCARD = "/sdcard"
_APPS_OWN = f"{SDCARD}/Android"
_APP_DATA = ("/data/data", "/data/user_de/0")
_DATABASE = re.compile(r"/data/(?:data|user_de/0)/([\w.]+)/databases/[^/]+(?<!-wal)(?<!-shm)")
_SYSTEM = ("com.android.", "com.google.android.", "com.samsung.", "com.sec.")
# Compared through their providers, which is the same on every phone.
_PROVIDED = ("raw_contacts", "data", "sms", "calls", "events", "reminders", "alarm_templates")
_OWNERS_FOLDERS = ("DCIM", "Documents", "Download", "Movies", "Music", "Pictures")
_HASHED_FOLDERS = (f"{SDCARD}/Documents/", f"{SDCARD}/Download/")
# On a phone that tells what is untouched, these give a path's or a URI's first contents.
_FACTORY_FOLDER, _FACTORY_QUERY = "/data/factory", "?factory=true"
_MOST_HASHED = 200  # files, on a phone that may hold years of them
_BATCH = 40
_STAT_BATCH = 150
_NOT_OFFERED = "Could not find provider|Permission Denial|Unknown UR|no such column|Invalid column"
_BRIGHTNESS = "system/screen_brightness"
_ADAPTIVE = "system/screen_brightness_mode"
_OUTGOING = "2"  # the type of a sent text, and of a call that was made

# Each provider's URI, columns, and the rows that the owner can have made.
_PROVIDERS: dict[str, tuple[str, str, str | None]] = {
    changes.CONTACTS: (f"{changes.CONTACTS}/raw_contacts", "display_name starred", "deleted=0"),
    changes.SMS: (changes.SMS, "address body type", "type<>3"),
    changes.CALLS: (changes.CALLS, "number type", None),
    changes.EVENTS: (
        changes.EVENTS,
        "title dtstart dtend duration allDay rrule exdate calendar_id eventLocation description",
        "deleted=0",
    ),
    changes.ALARMS: (changes.ALARMS, "hour minutes daysofweek enabled vibrate label", None),
}
# The tables that hold more of those rows.
_DETAILS = {
    changes.CONTACTS: (f"{changes.CONTACTS}/data", "raw_contact_id mimetype data1"),
    changes.EVENTS: (changes.EVENTS.replace("events", "reminders"), "event_id minutes"),
}


@dataclass(frozen=True, order=True)
class Place:
    kind: Kind
    name: str  # a setting's key, a URI, or a path
    table: str = ""

    def __str__(self) -> str:
        if self.kind == "sqlite":
            return f"{self.name.rpartition('/')[2]} {self.table}"
        return self.name


@dataclass
class Snapshot:
    places: dict[Place, Rows] = field(default_factory=dict)
    picked: dict[int, set[str]] = field(default_factory=dict)  # by each entry's `where`
    picked_in: dict[int, Place] = field(default_factory=dict)  # the place of each of those entries
    unreadable: dict[str, str] = field(default_factory=dict)  # providers, and why
    hashed: bool = False  # whether the contents of files were read
    # Paths and URIs that were not read, since the phone said that they were as it came with them.
    untouched: frozenset[str] = frozenset()

    def picking(self, place: Place, key: str) -> tuple[int, ...]:
        """The entries whose `where` picks this row."""
        return tuple(n for n, at in self.picked_in.items() if at == place and key in self.picked[n])


def take(
    phone: DeviceState, task: Task, earlier: Snapshot | None = None, *, lazily: bool = False
) -> Snapshot:
    """A provider that could not be read `earlier` is left out. One that could, must be again.

    `lazily` leaves out what is untouched, as do later snapshots while it stays so. Pass two of
    those through `comparable`.
    """
    snapshot = Snapshot(unreadable=dict(earlier.unreadable) if earlier else {})
    picks = {
        number: entry
        for number, entry in enumerate(task.may_change or ())
        if isinstance(entry, changes.Rows) and entry.where
    }
    if earlier and earlier.untouched:
        snapshot.untouched = earlier.untouched & _untouched(phone)
    elif lazily:
        snapshot.untouched = _untouched(phone) - {_place_of(each).name for each in picks.values()}
    left_out = snapshot.untouched | snapshot.unreadable.keys()
    providers = [uri for uri in _PROVIDERS if uri not in left_out]
    # Each provider's read starts a JVM, so all are begun at once.
    reads: dict[object, Callable[[], Any]] = {u: partial(_provider, phone, u) for u in providers}
    for number, entry in picks.items():
        if isinstance(entry, changes.ContentChange) and entry.content in providers:
            reads[number] = partial(phone.content.ids, _PROVIDERS[entry.content][0], entry.where)
    reads["settings"] = partial(_settings, phone)
    reads["files"] = partial(_files, phone, snapshot, earlier)
    reads["databases"] = partial(_databases, phone, task, snapshot.untouched)
    answers = phone.system.together(partial(_or_refusal, read) for read in reads.values())
    found = dict(zip(reads, answers, strict=True))
    snapshot.places |= _unless_refused(found["settings"])
    if earlier and not _starts_afresh(phone):
        level = Place("setting", _BRIGHTNESS)
        mode = Place("setting", _ADAPTIVE)
        if mode in snapshot.places.keys() | earlier.places.keys():  # the room's light has a say
            snapshot.places[level] = earlier.places.get(level, {})
    for uri in providers:
        rows = found[uri]
        if not earlier and isinstance(rows, PhoneError) and re.search(_NOT_OFFERED, str(rows)):
            snapshot.unreadable[uri] = str(rows)
        else:
            snapshot.places[Place("content", uri)] = _unless_refused(rows)
    snapshot.places |= _unless_refused(found["files"])
    snapshot.places |= _unless_refused(found["databases"])
    for number, entry in picks.items():
        place = snapshot.picked_in[number] = _place_of(entry)
        if place.kind == "sqlite":
            snapshot.picked[number] = _picked(phone, entry, place, snapshot)
        elif place.name in snapshot.unreadable:
            snapshot.picked[number] = set()
        else:
            snapshot.picked[number] = set(map(str, _unless_refused(found[number])))
    return snapshot


def comparable(phone: DeviceState, a: Snapshot, b: Snapshot) -> tuple[Snapshot, Snapshot]:
    """The two, each with all that the other has read."""
    differing = a.untouched ^ b.untouched
    return including(phone, a, differing), including(phone, b, differing)


def including(phone: DeviceState, snapshot: Snapshot, names: Iterable[str]) -> Snapshot:
    """A copy with what these paths and URIs held then, if they were left out as untouched."""
    if not (wanted := snapshot.untouched.intersection(names)):
        return snapshot
    places = dict(snapshot.places)
    for uri in sorted(wanted & _PROVIDERS.keys()):
        places[Place("content", uri)] = _provider(phone, uri, _FACTORY_QUERY)
    databases = sorted(filter(_DATABASE.fullmatch, wanted))
    files = sorted(filter(_is_the_owners, wanted))
    copies = phone.files.databases([_FACTORY_FOLDER + path for path in databases])
    sums = _checksums(phone, [_FACTORY_FOLDER + path for path in files], root=True)
    for path in (*databases, *files):
        if copy := copies.get(_FACTORY_FOLDER + path):
            places |= _tables(path, copy)
        elif md5 := sums.get(_FACTORY_FOLDER + path):
            places[Place("file", path)] = _file(md5, "")
        else:
            raise PhoneError(f"The phone does not say what {path} held at first.")
    return replace(snapshot, places=places, untouched=snapshot.untouched - wanted)


def _untouched(phone: DeviceState) -> frozenset[str]:
    said = set(map(real_path, phone.files.untouched()))
    uris = (uri for uri in _PROVIDERS if "/".join(uri.split("/")[:3]) in said)
    return frozenset([*uris, *(each for each in said if each.startswith("/"))])


def _or_refusal(read: Callable[[], T]) -> T | PhoneError:
    try:
        return read()
    except LinkError:
        raise
    except PhoneError as error:
        return error


def _unless_refused(answer: T | PhoneError) -> T:
    if isinstance(answer, PhoneError):
        raise answer
    return answer


def outgoing(phone: DeviceState, before: Snapshot) -> Iterator[tuple[Place, str, Row]]:
    """Texts sent and calls made since then."""
    uris = [uri for uri in (changes.SMS, changes.CALLS) if uri not in before.unreadable]
    tables = phone.system.together(partial(_provider, phone, uri) for uri in uris)
    for uri, rows in zip(uris, tables, strict=True):
        place = Place("content", uri)
        for key, row in rows.items():
            if row["type"] == _OUTGOING and key not in before.places[place]:
                yield place, key, row


def _starts_afresh(phone: DeviceState) -> bool:
    return phone.can_factory_reset


def _settings(phone: DeviceState) -> dict[Place, Rows]:
    return {
        Place("setting", key): {"": {"value": value}}
        for key, value in phone.settings.listed().items()
        if value not in ("", "0", volatile.AS_IF_UNSET.get(key))
        and (_starts_afresh(phone) or among(key, volatile.SWITCHES))
        and not among(key, volatile.SETTINGS)
    }


def _provider(phone: DeviceState, uri: str, suffix: str = "") -> Rows:
    source, columns, which = _PROVIDERS[uri]
    queries = [partial(phone.content.table, source + suffix, f"_id {columns}", which)]
    if uri in _DETAILS:
        more, their_columns = _DETAILS[uri]
        queries.append(partial(phone.content.table, more + suffix, their_columns))
    table, *details = phone.system.together(queries)
    rows = {row.pop("_id"): row for row in table}
    extras: dict[tuple[str, str], list[str]] = defaultdict(list)
    if uri == changes.CONTACTS:
        for each in details[0]:
            kind = each["mimetype"].rpartition("/")[2].removesuffix("_v2")
            if each["data1"] not in ("", "NULL") and kind != "group_membership":
                extras[each["raw_contact_id"], kind].append(each["data1"])
    elif uri == changes.EVENTS:
        for each in details[0]:
            extras[each["event_id"], "reminders"].append(each["minutes"])
    for (key, column), values in extras.items():
        if key in rows:
            rows[key][column] = "; ".join(sorted(values))
    return rows


def _files(phone: DeviceState, snapshot: Snapshot, earlier: Snapshot | None) -> dict[Place, Rows]:
    """Names in the owner's folders; contents where that is quick."""
    read = phone.system.read
    tops = [f"{SDCARD}/{name}" for name in read(["ls", f"{SDCARD}/"]).splitlines()]
    if not _starts_afresh(phone):  # elsewhere apps write logs and caches whenever they like
        tops = [top for top in tops if top.rpartition("/")[2] in _OWNERS_FOLDERS]
    found: dict[str, list[str]] = {"d": [], "f": []}
    for kind, paths in found.items():
        finds = (shlex.join(["find", top, "-type", kind]) for top in tops if top != _APPS_OWN)
        paths += [
            each for each in read(" && ".join([*finds, "true"])).splitlines() if "/." not in each
        ]
    hashed = found["f"] = [path for path in found["f"] if path not in snapshot.untouched]
    if not _starts_afresh(phone):
        hashed = [path for path in hashed if path.startswith(_HASHED_FOLDERS)]
    few = _starts_afresh(phone) or len(hashed) <= _MOST_HASHED
    snapshot.hashed = earlier.hashed if earlier else few
    sums = _checksums(phone, hashed) if snapshot.hashed else {}
    places: dict[Place, Rows] = {
        Place("file", path): {"": {"kind": "folder"}} for path in found["d"]
    }
    stamps = _stamps(phone, [path for path in found["f"] if path not in sums])
    for path in found["f"]:
        places[Place("file", path)] = _file(sums.get(path, ""), stamps.get(path, ""))
    return places


def _is_the_owners(path: str) -> bool:
    """Whether `_files` lists it, on a phone that starts afresh."""
    is_hidden = "/." in path or path.startswith(f"{_APPS_OWN}/")
    return path.startswith(f"{SDCARD}/") and not is_hidden


def _file(md5: str, stamp: str) -> Rows:
    return {"": {"kind": "file", "md5": md5, "stamp": stamp}}


def _stamps(phone: DeviceState, paths: Sequence[str]) -> dict[str, str]:
    """Each file's size and time of change, which cost far less than its contents."""
    batches = (paths[start : start + _STAT_BATCH] for start in range(0, len(paths), _STAT_BATCH))
    output = "".join(phone.system.read(["stat", "-c", "%s@%Y %n", *each]) for each in batches)
    return {path: stamp for stamp, path in re.findall(r"^(\d+@-?\d+) (.*?)\r?$", output, re.M)}


def _checksums(phone: DeviceState, paths: Sequence[str], root: bool = False) -> dict[str, str]:
    batches = (paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH))
    output = "".join(phone.system.read(["md5sum", *each], root=root) for each in batches)
    return {path: digest for digest, path in re.findall(r"^(\w{32})  (.*?)\r?$", output, re.M)}


def _databases(phone: DeviceState, task: Task, untouched: frozenset[str]) -> dict[Place, Rows]:
    if not phone.system.has_root:
        return {}
    paths = [
        path
        for path in dict.fromkeys(_database_files(phone, task))
        if _DATABASE.fullmatch(path) and not path.endswith("-journal") and path not in untouched
    ]
    places: dict[Place, Rows] = {}
    for path, contents in phone.files.databases(paths).items():
        places |= _tables(path, contents)
    return places


def _database_files(phone: DeviceState, task: Task) -> Iterator[str]:
    """The databases of the task's apps, or of every app where that is safe.

    A stock app's own tables mirror its provider, and are rewritten at the app's whim.
    """
    folders = list(_APP_DATA)
    if not _starts_afresh(phone):
        packages = filter(None, map(phone.apps.package, task.apps))
        own = [package for package in packages if not package.startswith(_SYSTEM)]
        folders = [f"{top}/{package}/databases" for top in _APP_DATA for package in own]
    for folder in map(shlex.quote, folders):
        line = f"[ ! -d {folder} ] || find {folder} -type f"
        yield from (
            p for p in phone.system.read(line, root=True).splitlines() if "/databases/" in p
        )


@lru_cache(maxsize=128)
def _tables(path: str, contents: DatabaseContents) -> dict[Place, Rows]:
    """The tables that are compared. Cached, so that an unchanged one is the very same object."""
    owner = _DATABASE.fullmatch(path)
    is_stock = owner and owner[1].startswith(_SYSTEM)
    return {
        Place("sqlite", path, name): _Table(contents, name)
        for name in contents.tables
        if not volatile.is_trace(name, volatile.TABLES)
        and not (is_stock and name.lower() in _PROVIDED)
    }


class _Table(Mapping[str, Row]):
    """A table's rows, which are taken from the copy of its database only if they are looked at."""

    def __init__(self, contents: DatabaseContents, name: str) -> None:
        self._contents, self._name = contents, name

    @cached_property
    def _rows(self) -> dict[str, Row]:
        rows = self._contents.rows(self._name)
        first = next(iter(rows.values()), {})
        columns = [each for each in first if not volatile.is_trace(each, volatile.COLUMNS)]
        return {key: {each: _cell(row[each]) for each in columns} for key, row in rows.items()}

    def __getitem__(self, key: str) -> Row:
        return self._rows[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


def _cell(value: object) -> str:
    if isinstance(value, bytes):
        return f"{len(value)} bytes, CRC {zlib.crc32(value):08x}"
    return "" if value is None else str(value)


def _place_of(entry: changes.Rows) -> Place:
    if isinstance(entry, changes.ContentChange):
        return Place("content", entry.content)
    assert isinstance(entry, changes.SqliteChange)
    return Place("sqlite", real_path(entry.sqlite), entry.table.replace(TEXT_STAR, "*"))


def _picked(phone: DeviceState, entry: changes.Rows, place: Place, snapshot: Snapshot) -> set[str]:
    if place not in snapshot.places:
        return set()
    table = place.table.replace('"', '""')
    query = f'SELECT rowid FROM "{table}" WHERE {entry.where}'
    return {str(row[0]) for row in phone.files.query(place.name, query)}


def real_path(path: str) -> str:
    """As snapshots spell it."""
    path = re.sub(r"^/storage/(emulated/0|self/primary)(?=/|$)", SDCARD, path)
    return re.sub(r"^/data/user/0(?=/)", "/data/data", path).rstrip("/")
