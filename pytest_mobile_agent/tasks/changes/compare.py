"""Two snapshots, less what `may_change` allows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ...device import Apps
from ...record.models import SideEffect
from .. import may_change as changes
from ..may_change import MayChange
from .snapshot import Place, Row, Rows, Snapshot, real_path
from .volatile import among

# Received messages; calls of every type but outgoing.
_ARRIVALS = {changes.SMS: ("1",), changes.CALLS: ("1", "3", "4", "5", "6", "7")}
_LONGEST = 300


@dataclass(frozen=True)
class Change:
    place: Place
    key: str
    before: Row | None
    after: Row | None

    @property
    def kind(self) -> Literal["added", "removed", "changed"]:
        if self.place.kind == "setting":
            return "changed"
        return "added" if self.before is None else "removed" if self.after is None else "changed"

    @property
    def columns(self) -> list[str]:
        """The columns that differ."""
        before, after = self.before or {}, self.after or {}
        return [name for name in before | after if before.get(name) != after.get(name)]

    def recorded(self) -> SideEffect:
        return SideEffect(
            where=str(self.place),
            kind=self.kind,
            before=self._shown(self.before),
            after=self._shown(self.after),
        )

    def _shown(self, row: Row | None) -> str:
        if self.place.kind == "setting":
            return row["value"] if row else "0 or unset"
        if row and self.place.kind == "file":
            return f"{row['kind']} {row.get('md5', '')[:8] or row.get('stamp', '')}".strip()
        # The first two say which row it is.
        names = dict.fromkeys([*list(row or ())[:2], *self.columns])
        filled = (
            f"{name}={row[name]}" for name in names if row and row.get(name, "NULL") != "NULL"
        )
        return ", ".join(filled)[:_LONGEST]


def differences(before: Snapshot, after: Snapshot, ignored: Sequence[str] = ()) -> list[Change]:
    """What differs between two snapshots.

    `ignored` are patterns of places, as reports spell them.
    """
    assert before.untouched == after.untouched, "they have not been through `comparable`"
    earlier, later = before.places, after.places
    places = (p for p in earlier.keys() | later.keys() if earlier.get(p) is not later.get(p))
    return [
        change
        for place in sorted(places)
        if not among(str(place), ignored)
        for change in _in_place(place, earlier.get(place, {}), later.get(place, {}))
        if not _is_an_arrival(change)
    ]


def counts(change: Change, ignored: Sequence[str]) -> bool:
    """Whether `differences` would list such a change."""
    return not (among(str(change.place), ignored) or _is_an_arrival(change))


def _is_an_arrival(change: Change) -> bool:
    kinds = _ARRIVALS.get(change.place.name, ())
    return not change.before and (change.after or {}).get("type") in kinds


def _in_place(place: Place, before: Rows, after: Rows) -> Iterator[Change]:
    gone = {key: row for key, row in before.items() if key not in after}
    for key, row in after.items():
        if key in before:
            if before[key] != row:
                yield Change(place, key, before[key], row)
        elif (twin := next((k for k, old in gone.items() if is_same(old, row)), None)) is not None:
            del gone[twin]  # taken away and put back, under a new id
        else:
            yield Change(place, key, None, row)
    yield from (Change(place, key, row, None) for key, row in gone.items())


def is_same(a: Row, b: Row) -> bool:
    """Whether two rows differ in their ids at most."""
    return all(a.get(name) == b.get(name) for name in (a.keys() | b.keys()) - {"_id"})


def not_allowed(
    found: list[Change], allowed: list[MayChange], before: Snapshot, after: Snapshot, phone: Apps
) -> list[Change]:
    """The changes that `may_change` does not allow.

    Each change is charged to an entry that has room for it, moving others over if need be.
    """
    fits = {
        index: [
            (number, change.kind)
            for number, entry in enumerate(allowed)
            if _covers(entry, change, phone)
            and (number not in before.picked or _is_picked(change, number, before, after))
        ]
        for index, change in enumerate(found)
    }
    charged: dict[int, tuple[int, str]] = {}
    used: Counter[tuple[int, str]] = Counter()

    def charge(index: int, tried: set[tuple[int, str]]) -> bool:
        for slot in (each for each in fits[index] if each not in tried):
            tried.add(slot)
            if used[slot] < _room(allowed[slot[0]], slot[1]):
                used[slot] += 1
            elif not any(charge(n, tried) for n in [n for n, s in charged.items() if s == slot]):
                continue
            charged[index] = slot
            return True
        return False

    return [change for index, change in enumerate(found) if not charge(index, set())]


def _is_picked(change: Change, number: int, before: Snapshot, after: Snapshot) -> bool:
    """A row that was there is picked as it was, so that renaming another to match is no excuse."""
    return change.key in (after if change.kind == "added" else before).picked[number]


def _covers(entry: MayChange, change: Change, phone: Apps) -> bool:
    place = change.place
    limited = isinstance(entry, changes.Rows) and entry.columns and change.kind == "changed"
    if limited and not set(change.columns) <= set(getattr(entry, "columns", ())):
        return False
    match entry, place.kind:
        case changes.SettingChange(setting=key), "setting":
            return among(place.name, [key])
        case changes.ContentChange(content=uri), "content":
            return place.name == uri
        case changes.SqliteChange(sqlite=path, table=table), "sqlite":
            return place.name == real_path(path) and among(place.table, [table])
        case changes.FileChange(file=path), "file":
            return among(place.name, [real_path(path), f"{real_path(path)}/*"])
        case changes.AppChange(app=app), "sqlite":
            return f"/{phone.apps.package(app)}/databases/" in place.name
    return False


def _room(entry: MayChange, kind: str) -> float:
    limits = {name: getattr(entry, name, None) for name in ("added", "removed", "changed")}
    if getattr(entry, "columns", None) and limits["changed"] is None:
        limits["changed"] = float("inf")
    if all(limit is None for limit in limits.values()):
        return float("inf")
    return limits[kind] or 0
