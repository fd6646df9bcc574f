"""Finds the steps that led nowhere: other apps, looks that were not needed, and loops."""

from bisect import bisect_right
from itertools import groupby

from ..record.models import Episode, Step
from .route import (
    SCROLLS,
    Move,
    event_steps,
    home_screens,
    is_a_still_scroll,
    is_of_the_task,
    moves_of,
    needs_looking_up,
    needs_the_shade,
    under_a_popup,
)

_SHORT_TRIP = 12  # moves


def wasted_steps(episode: Episode, expected_steps: int | None) -> dict[int, str]:
    """The reason for each wasted step, by its index. A step back from a detour is not wasted.

    The record cannot tell a switch and back from a wrong page on which something was touched. So
    such a round trip is a detour only if the episode has `expected_steps` without it, and more
    work follows. The last touch is most likely the one that did the task.
    """
    interrupted = under_a_popup(episode)
    own = (step for step in episode.steps if step.index not in interrupted)
    # Each subtask's agent starts knowing nothing, and after an event what it knew may be stale.
    events = event_steps(episode)
    runs = groupby(own, lambda step: (step.subtask, bisect_right(events, step.index)))
    parts = [list(steps) for _, steps in runs]
    wasted: dict[int, str] = {}
    ways: list[tuple[_RoundTrips, list[Move]]] = []
    for moves in map(moves_of, parts):
        visits = _visits_to_other_apps(episode, moves)
        trips = _RoundTrips(episode, moves, visits)
        found, way, _ = trips.cut(moves, extra=0, longest=0)
        wasted |= found | _needless_visits(episode, moves, visits, found)
        ways.append((trips, way))
    kept = [move for _, way in ways for move in way if move.step.index not in wasted]
    extra = _extra_moves(kept, expected_steps)
    for trips, way in ways:
        # One long trip must not use up the extra moves that several short ones account for.
        limits = [*range(min(extra, _SHORT_TRIP)), extra]
        tries = [trips.cut(way, extra, longest) for longest in limits]
        found, _, extra = max(tries, key=lambda result: len(result[0]))
        wasted = found | wasted
    every_move = [move for steps in parts for move in moves_of(steps)]
    return wasted | _idle_scrolls(parts, _extra_moves(every_move, expected_steps))


def _extra_moves(moves: list[Move], expected_steps: int | None) -> int:
    """How many more there are than the solution has. Scrolls and the closing step do not count."""
    if not expected_steps:
        return 0
    return max(sum(not move.may_scroll for move in moves) - (expected_steps - 1), 0)


def _idle_scrolls(parts: list[list[Step]], extra: int) -> dict[int, str]:
    """The scrolls that moved nothing, but for the first on each page, which shows where it ends.

    Each extra move may be a change of page that made a repeated scroll look like a first.
    """
    wasted: dict[int, str] = {}
    for steps in parts:
        earlier: list[Step] = []
        on_this_page = False
        for step in steps:
            if is_a_still_scroll(step):
                if on_this_page or any(each.screen == step.screen for each in earlier):
                    wasted[step.index] = "The screen did not change."
                elif extra and any(each.app == step.app for each in earlier):
                    wasted[step.index] = "The screen did not change."
                    extra -= 1
                earlier.append(step)
                on_this_page = True
            elif step.changed and step.action["type"] not in SCROLLS:
                on_this_page = False
    return wasted


def _visits_to_other_apps(episode: Episode, moves: list[Move]) -> list[list[Move]]:
    """The moves of each visit, from the one that opened the app. A picker is part of its app."""
    homes = home_screens(episode)
    visits: list[list[Move]] = []
    away = False
    for move in moves:
        if move.to_app in homes or is_of_the_task(move.to_app or "", episode):
            away = False
        elif move.step.action["type"] == "open" or (move.step.app in homes and not away):
            away = True
            visits.append([move])
        elif away:
            visits[-1].append(move)
    return [visit for visit in visits if not _reached_a_subtask(episode, visit)]


def _needless_visits(
    episode: Episode, moves: list[Move], visits: list[list[Move]], wasted: dict[int, str]
) -> dict[int, str]:
    """The reason for each step in other apps, beyond as many apps as the task may need."""
    listed = bool(episode.apps) and any(
        is_of_the_task(move.to_app or "", episode) for move in moves
    )
    spare = int(needs_looking_up(episode))
    if not listed:
        spare += max(len(episode.subtasks), 1)
    by_app: dict[str | None, list[list[Move]]] = {}
    for visit in visits:
        by_app.setdefault(visit[0].to_app, []).append(visit)
    if episode.explores:  # the agent is not told which apps hold the facts
        by_app = {app: own[1:] for app, own in by_app.items()}

    def charged(app: str | None) -> list[Move]:
        """Where the task's apps are not known, a wrong guess costs one step for each visit."""
        if not listed:
            return [visit[0] for visit in by_app[app]]
        own = (move for visit in by_app[app] for move in visit)
        return [move for move in own if not (move.goes_back or (move.is_inferred and move.returns))]

    def at_stake(app: str | None) -> int:
        """What excusing the app would save. A step that is `wasted` in a loop stays so."""
        return sum(move.step.index not in wasted for move in charged(app))

    ranked = sorted(by_app, key=lambda app: (-at_stake(app), -sum(map(len, by_app[app]))))
    return {
        move.step.index: f"A detour: nothing shows that the task needs {app}."
        for app in ranked[spare:]
        for move in charged(app)
    }


class _RoundTrips:
    """Finds the stretches of one agent's moves that come back to the screen that they left."""

    def __init__(self, episode: Episode, moves: list[Move], visits: list[list[Move]]) -> None:
        self._moves = moves
        self._episode = episode
        self._visits = visits
        self._may_look = needs_looking_up(episode)
        self._may_read_news = needs_the_shade(episode)

    def cut(
        self, moves: list[Move], extra: int, longest: int
    ) -> tuple[dict[int, str], list[Move], int]:
        """The wasted steps, the moves that are left, and how many of those are still extra.

        A stretch that came back with no work done is cut out, so that one around it shows too.
        So is any other of up to `longest` moves, while there are `extra` moves to account for it.
        """
        wasted: dict[int, str] = {}
        way: list[Move] = []
        touches = (
            move.step.index
            for move in moves
            if move.step.action["type"] == "open" or not (move.scrolls or move.leaves)
        )
        last_touch = max(touches, default=-1)
        for number, move in enumerate(moves):
            way.append(move)
            onward = (each.to_screen for each in moves[number + 1 :] if not each.scrolls)
            if move.key == "home" and next(onward, None) == move.step.screen:
                continue  # the app is reopened where it was left, so the way through it goes on
            starts = [n for n, each in enumerate(way) if each.step.screen == move.to_screen]
            if not starts or _reached_a_subtask(self._episode, trip := way[starts[-1] :]):
                continue
            first = trip[0]
            # Only a visit that began on this trip: a task that lists no apps does its work in one.
            entered = (each for each in self._visits if each[0].step.index >= first.step.index)
            elsewhere = {each.step.index for visit in entered for each in visit}
            repeated = _repeated(trip, self._moves)
            why = "with nothing changed"
            if len(repeated) < len(trip) and not _only_looks(trip, elsewhere):
                length = sum(not m.scrolls and m.step.index not in elsewhere for m in trip)
                is_a_whole_visit = first.step.action["type"] == "open" and move.key == "home"
                likely_work = is_a_whole_visit or move.step.index >= last_touch
                if likely_work or length > min(extra, longest):
                    continue
                extra -= length
                why = "and the solution is shorter by all these steps"
            needed = self._may_read_news if first.opens_the_shade else self._may_look
            if not (needed or all(each.scrolls for each in trip)):
                back = f"step {move.step.index} comes back to this screen"
                wasted[first.step.index] = f"A detour: {back}, {why}."
            if first.step.index in repeated or not _only_looks(trip, elsewhere):
                wasted |= repeated
            del way[starts[-1] :]
        return wasted, way, extra


def _only_looks(trip: list[Move], elsewhere: set[int]) -> bool:
    """Whether it went somewhere and left again, or did something and undid it.

    Any other touch on the way may have changed what this screen does not show, such as a switch.
    """
    first, *rest = trip
    if len(rest) == 1 and rest[0].acts_like(first):
        return True
    if first.step.action["type"] == "type":
        return all(move.erases for move in rest)
    return all(move.scrolls or move.leaves or move.step.index in elsewhere for move in rest)


def _repeated(trip: list[Move], moves: list[Move]) -> dict[int, str]:
    """The reason for each of its steps that was already taken before it began."""
    earlier = [move for move in moves if move.step.index < trip[0].step.index]
    found = {}
    for move in trip:
        if same := next((each for each in reversed(earlier) if move.repeats(each)), None):
            why = f"A loop: this repeats step {same.step.index}, with nothing new."
            found[move.step.index] = why
    return found


def _reached_a_subtask(episode: Episode, moves: list[Move]) -> bool:
    indexes = {move.step.index for move in moves}
    return any(each.step in indexes for each in episode.subtasks)
