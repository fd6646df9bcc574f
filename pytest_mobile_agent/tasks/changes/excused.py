"""Telling the agent's changes from those that a task's own events made."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from .compare import Change, counts, differences, is_same
from .snapshot import Place, Row, Snapshot

_KNOWN_BY_NAME = ("setting", "file")  # a row is known by its id, which may be used again


@dataclass(frozen=True)
class Excused:
    """A change that an event made."""

    change: Change
    # The entries of `may_change` whose `where` picks the row. If it was edited, only since then.
    picked_by: tuple[int, ...]
    keys_before: frozenset[str]  # of all the rows that its place had
    dropped_by: tuple[int, ...] = ()  # the entries that picked the row until this edit


def between(before: Snapshot, after: Snapshot) -> Iterator[Excused]:
    """Every row that differs, new ones last.

    An arrival counts too, or deleting it would leave no trace.
    """
    assert before.untouched == after.untouched, "they have not been through `comparable`"
    for place in sorted(before.places.keys() | after.places.keys()):
        old, new = before.places.get(place, {}), after.places.get(place, {})
        if old is new:
            continue
        keys = frozenset(old)
        for key in [*old, *(key for key in new if key not in keys)]:
            if old.get(key) != new.get(key):
                picks = (after if key in new else before).picking(place, key)
                earlier = before.picking(place, key) if key in old and key in new else ()
                gained = tuple(each for each in picks if each not in earlier)
                lost = tuple(each for each in earlier if each not in picks)
                yield Excused(Change(place, key, old.get(key), new.get(key)), gained, keys, lost)


class Baseline:
    """The first snapshot as if the events had come before it.

    An event may overwrite, delete or bring back what the agent has changed. No later snapshot shows
    such a change, so it is kept here.
    """

    def __init__(self, start: Snapshot, by_events: Sequence[Excused]) -> None:
        self._start = start
        touched = {each.change.place for each in by_events}
        self._rows = {place: dict(start.places.get(place, {})) for place in touched}
        picked = {number: set(keys) for number, keys in start.picked.items()}
        self.snapshot = replace(start, places={**start.places, **self._rows}, picked=picked)
        self._hidden: list[Change] = []
        self._spare_keys = (f"earlier {number}" for number in count())
        self._picks_of_deleted: list[tuple[int, str]] = []  # rows that the agent had added
        self._edits_of_added: list[Excused] = []  # to rows that the agent had added
        for each in by_events:
            self._apply(each)

    def agents_changes(self, end: Snapshot, ignored: Sequence[str]) -> list[Change]:
        """What the agent has changed, with one change of a kind for each setting, file or row.

        In `end`, a row that the agent added gets the picks that it would have without the events.
        """
        for place, key in {(e.change.place, e.change.key) for e in self._edits_of_added}:
            if row := end.places.get(place, {}).get(key):
                picks = self._own_picks(place, key, row, end.picking(place, key))
                for number in (n for n, at in end.picked_in.items() if at == place):
                    end.picked[number].discard(key)
                for number in picks:
                    end.picked[number].add(key)
        for number, key in self._picks_of_deleted:
            end.picked[number].add(key)
        visible = differences(self.snapshot, end, ignored)
        put_back = {each.place for each in visible if self._puts_a_setting_back(each)}
        removed = {(each.place, each.key) for each in visible if each.kind == "removed"}
        hidden = (
            each
            for each in self._hidden
            if counts(each, ignored)
            and not self._puts_a_setting_back(each)
            and not (each.kind == "changed" and (each.place, each.key) in removed)
        )
        found: dict[tuple[Place, str, str], Change] = {}
        for each in (*hidden, *visible):
            if each.place not in put_back:
                which = each.place, each.key, each.kind
                found[which] = _joined(found[which], each) if which in found else each
        return sorted(found.values(), key=lambda each: each.place)

    def _own_picks(self, place: Place, key: str, row: Row, picks: Iterable[int]) -> set[int]:
        """The picks of a row that the agent added, without the edits by events that it shows."""
        own = set(picks)
        for edit in reversed(self._edits_of_added):
            change = edit.change
            before, after = change.before or {}, change.after or {}
            is_its = (change.place, change.key) == (place, key)
            if is_its and _with(row, after, change.columns) == row:
                row = _with(row, before, change.columns)
                own = own.difference(edit.picked_by).union(edit.dropped_by)
        return own

    def _puts_a_setting_back(self, change: Change) -> bool:
        """Whether it only undoes an event, as turning the network on again does."""
        was = self._start.places.get(change.place, {}).get(change.key)
        return change.place.kind == "setting" and change.after == was

    def _apply(self, event: Excused) -> None:
        change = event.change
        if change.place.kind in _KNOWN_BY_NAME:
            self._overwrite(change)
        elif change.before is None:
            self._insert(event)
        else:
            self._follow_a_row_that_was_put_back(event, change.before)
            if change.after is None:
                self._delete(event)
            else:
                self._update(event, change.before, change.after)

    def _overwrite(self, change: Change) -> None:
        rows = self._rows[change.place]
        was = rows.pop(change.key, None)
        if change.place.kind == "file" and was is None and change.kind == "changed":
            return  # the agent added it, which still shows
        if was != change.before:
            self._hidden.append(Change(change.place, change.key, was, change.before))
        if change.after is not None:
            rows[change.key] = change.after

    def _insert(self, event: Excused) -> None:
        change = event.change
        assert change.after is not None
        if change.key in self._rows[change.place]:  # the agent deleted the row that had this id
            self._rename(change.place, change.key, next(self._spare_keys))
        self._rows[change.place][change.key] = change.after
        for number in event.picked_by:
            self.snapshot.picked[number].add(change.key)

    def _delete(self, event: Excused) -> None:
        change, own_key = event.change, next(self._spare_keys)
        self._rename(change.place, change.key, own_key)
        was = self._rows[change.place].pop(own_key, None)
        if was is None:
            picks = self._own_picks(change.place, change.key, change.before or {}, event.picked_by)
            self._picks_of_deleted += [(number, own_key) for number in picks]
            self._edits_of_added = [
                each
                for each in self._edits_of_added
                if (each.change.place, each.change.key) != (change.place, change.key)
            ]
        if was is None or change.before is None or not is_same(was, change.before):
            self._hidden.append(Change(change.place, own_key, was, change.before))

    def _update(self, event: Excused, found: Row, left: Row) -> None:
        change = event.change
        rows = self._rows[change.place]
        if (was := rows.get(change.key)) is None:
            self._edits_of_added.append(event)
            return  # the agent added it, which still shows
        if (own := _with(was, found, change.columns)) != was:
            self._hidden.append(Change(change.place, change.key, was, own))
        rows[change.key] = _with(was, left, change.columns)
        for number in event.picked_by:
            self.snapshot.picked[number].add(change.key)

    def _follow_a_row_that_was_put_back(self, event: Excused, row: Row) -> None:
        """One that the agent deleted and made again has a new id."""
        place, key = event.change.place, event.change.key
        rows = self._rows[place]
        gone = (each for each in rows if each not in event.keys_before)
        twin = next((each for each in gone if is_same(rows[each], row)), None)
        if key not in rows and twin is not None:
            self._rename(place, twin, key)
            rows[key] = row

    def _rename(self, place: Place, old: str, new: str) -> None:
        rows = self._rows[place]
        if old in rows:
            rows[new] = rows.pop(old)
        for number in self.snapshot.picking(place, old):
            self.snapshot.picked[number].remove(old)
            self.snapshot.picked[number].add(new)
        self._hidden = [
            replace(each, key=new) if (each.place, each.key) == (place, old) else each
            for each in self._hidden
        ]


def _with(row: Row, source: Row, columns: Iterable[str]) -> Row:
    """The row with those columns as `source` has them, or lacks them."""
    merged = dict(row)
    for name in columns:
        if name in source:
            merged[name] = source[name]
        else:
            merged.pop(name, None)
    return merged


def _joined(first: Change, second: Change) -> Change:
    """Two changes of one kind to one thing, as one that has the columns of both."""
    if not (first.before and first.after and second.before and second.after):
        return first
    before = _with(second.before, first.before, first.columns)
    return replace(first, before=before, after=_with(second.after, first.after, first.columns))
