"""What the agent has sent. Deleting a text, a call, a message or a comment does not unsend it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..android.app_names import labels_of
from ..device import DeviceState
from ..record.models import Step
from ..tasks.changes import snapshot
from ..tasks.changes.compare import Change
from ..tasks.changes.snapshot import Place, Row, Snapshot
from ..tasks.may_change import CALLS, SMS
from ..tasks.task import Task

# A provider takes a second to read, so only while one of these is in front.
_PROVIDED = {"Messages", "Phone"}
# For each app: its database, the table, which rows are the owner's, and columns that never change.
_STORED = {
    "dev.pma.chat": ("chat.db", "messages", "outgoing", ("chat_id", "kind", "body")),
    "dev.pma.feed": ("feed.db", "comments", "mine", ("post_id", "body")),
    "dev.pma.mail": ("mail.db", "messages", "outgoing AND folder = 'sent'", ("recipients", "body")),
    "dev.pma.video": ("video.db", "comments", "mine", ("video_id", "body")),
}

_ENDINGS = ("finish", "answer", "give_up")

_Sent = tuple[Place, str, Row]


@dataclass
class Outbox:
    """Notes each message as it is sent, so that deleting it afterwards hides nothing."""

    task: Task
    phone: DeviceState
    before: Snapshot

    def __post_init__(self) -> None:
        # Each with the entries of `may_change` whose `where` picked it while it was there.
        self._sent: list[tuple[_Sent, tuple[int, ...]]] = []

    def after(self, step: Step) -> None:
        if step.action["type"] in _ENDINGS and step.subtask is None:
            return  # it sent nothing, and no step is left to delete what the last snapshot finds
        known = [sent for sent, _ in self._sent]
        if not (fresh := [each for each in self._outgoing(step.app) if each not in known]):
            return
        now = snapshot.take(self.phone, self.task, self.before) if self.before.picked else None
        for sent in fresh:
            self._sent.append((sent, now.picking(*sent[:2]) if now else ()))

    def restore_deleted(self, after: Snapshot, by_events: Sequence[Change]) -> None:
        """Puts back into the snapshot what was sent and is gone.

        Not what an event has made or deleted, which the baseline accounts for.
        """
        for index, (sent, entries) in enumerate(self._sent):
            if (left := _as_events_left_it(sent, by_events)) is None:
                continue
            place, key, row = sent
            rows = after.places.get(place, {})
            if not _holds(rows.get(key), left):
                own_key = f"deleted {index}"  # a later row may have taken its id
                after.places[place] = {**rows, own_key: row}  # a copy, since tables are cached
                for number in entries:
                    after.picked[number].add(own_key)

    def _outgoing(self, app: str | None) -> Iterator[_Sent]:
        if _PROVIDED.intersection(labels_of(app)):
            self.before = snapshot.including(self.phone, self.before, (SMS, CALLS))
            yield from snapshot.outgoing(self.phone, self.before)
        if app not in _STORED:
            return
        file, table, own, columns = _STORED[app]
        place = Place("sqlite", f"/data/data/{app}/databases/{file}", table)
        self.before = snapshot.including(self.phone, self.before, [place.name])
        if (earlier := self.before.places.get(place)) is None:
            return  # it is not compared
        query = f"SELECT rowid, {', '.join(columns)} FROM {table} WHERE {own}"
        for key, *values in self.phone.files.query(place.name, query):
            if str(key) not in earlier:
                cells = ("" if each is None else str(each) for each in values)
                yield place, str(key), dict(zip(columns, cells, strict=True))


def _as_events_left_it(sent: _Sent, by_events: Sequence[Change]) -> Row | None:
    """The row after their edits. None if one of them wrote it, or deleted it."""
    place, key, row = sent
    for change in (each for each in by_events if (each.place, each.key) == (place, key)):
        if _holds(change.before, row):
            if change.after is None:
                return None
            row = {name: change.after[name] for name in row}
        elif _holds(change.after, row):
            return None
    return row


def _holds(whole: Row | None, part: Row) -> bool:
    return part.items() <= (whole or {}).items()
