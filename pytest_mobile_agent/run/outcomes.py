"""What becomes of an item from one attempt to the next: kept, judged again, or an error."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..env.environment import blank_episode
from ..env.guards.redaction import Redactor
from ..env.phone_info import phone_stub
from ..errors import HarnessError, PhoneError, RecordError
from ..i18n import R_
from ..judge.rejudge import awaits_judge, judge_again
from ..record.folder import EpisodeFolder
from ..record.models import UNFINISHED, Episode
from .attempt import Attempt
from .pool import quarantine_if_faulty
from .repeats import refusal, risk_of
from .selection import Item
from .session import RunSession

# An agent that switches Wi-Fi off, or logs out, would otherwise do so on every phone in the pool.
_MOST_LOST_IN_PLAY = 2


@dataclass(frozen=True)
class Kept:
    """An item that is not played: its record stands in, or it is too risky to repeat."""

    folder: EpisodeFolder | None  # None if this run has no record of it
    note: str = ""  # why it is not repeated

    def episode(self, attempt: Attempt) -> Episode:
        """The stored episode, judged first if only that is missing."""
        if self.folder is None:
            raise HarnessError(self.note)
        attempt.folders.append(self.folder)
        if awaits_judge(self.folder.read()):
            named, show = (
                attempt.named("judge", attempt.judge()),
                attempt.session.context.on_progress,
            )
            self.folder.fetch()
            judged = judge_again(
                self.folder, named.instance, named.name, lambda n: show(f"judging step {n + 1}")
            )
            attempt.drop_pictures_if_passed(judged)
        return self.folder.reviewed()


class ItemHistory:
    """What this process remembers of an item, which may be tried more than once."""

    def __init__(self, session: RunSession, item: Item) -> None:
        self._session, self.item = session, item
        self.was_played = False
        self.risk: str | None = None  # of its last play
        self.risky_failure: Callable[[], str] = str  # gives what was said of that play
        self.try_elsewhere = False
        self._phones_lost = 0

    def kept(self) -> Kept | None:
        """What stands in for the item, if it is not to be played now."""
        session, item = self._session, self.item
        if session.store is None:
            return None
        # Asked every time, since that is also how a worker learns that its controller is gone.
        risk: str | None = session.ask("risk", item.node)
        if not session.config.repeat_risky:
            risk = risk or self.risk
        if item.task is None:
            return (
                Kept(None, f"{refusal(risk)}\n\n{self.risky_failure()}".strip()) if risk else None
            )
        if not (folder := session.store.episode(item.key)).exists():
            return Kept(None, refusal(risk)) if risk else None  # as in a rerun
        episode = folder.read()
        if awaits_judge(episode) or (episode.outcome != "error" and not self.was_played):
            return Kept(folder)
        return Kept(folder, f"\n{refusal(risk)}") if risk else None

    def note_play(
        self, attempt: Attempt, fault: BaseException | None, said: Callable[[], str]
    ) -> None:
        """`said` gives what was reported of it."""
        risks = (risk_of(episode, task, fault) for episode, task in attempt.played)
        self.was_played, self.risk = True, next(filter(None, risks), None)
        if self.risk:
            self.risky_failure = said

    def note_phone_error(self, attempt: Attempt, error: PhoneError) -> str | None:
        """Sets a faulty phone aside, and decides on `try_elsewhere`. Gives the reason for a no."""
        if attempt.lease is None:
            return None
        pool, lease = self._session.pool, attempt.lease
        given_up = quarantine_if_faulty(error, lease, pool.quarantine)
        others = any(p is not lease.phone and not pool.quarantine.reason(p) for p in pool.phones)
        played = [folder.read() for folder in attempt.folders if folder.exists()]
        repeatable = not any(risk_of(episode, self.item.task, error) for episode in played)
        if any(episode.steps for episode in played):
            self._phones_lost += 1
        wanted, lost = given_up and others, self._phones_lost
        self.try_elsewhere = wanted and repeatable and lost < _MOST_LOST_IN_PLAY
        if not wanted or not self.item.task or self.try_elsewhere:
            return None
        return f"it has cost {lost} phones" if repeatable else "it may have sent or paid"


def record_error(attempt: Attempt, error: BaseException) -> None:
    """Accounts for a task's item that broke outside its episode, in a fixture say."""
    session, task, key = attempt.session, attempt.item.task, attempt.item.key
    message = str(error) if isinstance(error, HarnessError) else f"{type(error).__name__}: {error}"
    with suppress(RecordError):  # a full disk is then the error that is being reported
        if attempt.folders:
            episode = attempt.folders[-1].read()
            if episode.error in (None, UNFINISHED):
                episode.error = message
        elif session.store and task:
            with suppress(HarnessError):  # its generator may be what broke
                task = attempt.unfilled(task)
            episode = blank_episode(task, key, session.context)
            episode.error, episode.instance = message, attempt.instance
            episode.phone = phone_stub(attempt.lease.phone) if attempt.lease else None
            attempt.folders.append(session.store.begin(key))
        else:
            return
        attempt.folders[-1].write(episode)


def record_error_afterwards(folder: EpisodeFolder, error: BaseException) -> None:
    """Accounts for a fixture that broke after the verdict was shown.

    A pass is void, and so is one yet to be judged. A failure stands, or it would leave the mean and
    be played again; it carries the fault.
    """
    message = R_(
        "A fixture failed afterwards: {kind}: {error}", kind=type(error).__name__, error=error
    )
    with suppress(RecordError):
        episode = folder.read()
        unjudged = awaits_judge(episode)
        if episode.passed or (unjudged and episode.success is not False):
            episode.error = message
            episode.end, episode.success, episode.score = "error", None, None
            folder.write(episode)
        elif unjudged or episode.outcome == "failed":
            folder.write(episode.model_copy(update={"error_afterwards": message}))


def mask_errors(folders: Sequence[EpisodeFolder], redactor: Redactor) -> None:
    """Masks the errors that were written from outside the episodes."""
    for folder in folders:
        with suppress(RecordError):
            episode = folder.read()
            errors = episode.model_dump(include={"error", "error_afterwards"}, exclude_none=True)
            if (masked := {name: redactor.text(text) for name, text in errors.items()}) != errors:
                folder.write(episode.model_copy(update=masked))
