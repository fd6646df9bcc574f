"""One attempt at one item: its phone, its agent, its judge and its episodes."""

import platform
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from ..agents.base import AnyAgent
from ..android.lease import Lease
from ..device import Device
from ..env import requirements
from ..env.choices import Named, Role, build
from ..env.episode import run_episode
from ..env.phone_environment import PhoneEnvironment
from ..env.replay import RecordedStart
from ..errors import RecordError, Unmet
from ..judge.base import Judge
from ..record.folder import EpisodeFolder, RunFolder
from ..record.models import Episode, Key
from ..specs.registry import Choice
from ..tasks.task import Task
from .selection import Item
from .session import RunSession

if TYPE_CHECKING:
    from ..env.dataset_environment import DatasetEnvironment

NO_AGENT = "no agent to test: pass --agent=NAME (try --agent=reference)"
_POLL_SECONDS = 0.5


class Attempt:
    """The state that an item's fixtures share. It is also the `EpisodeStore` of its episodes."""

    def __init__(
        self,
        session: RunSession,
        item: Item,
        scratch: Callable[[], Path] = Path,
        judge: Callable[[], Judge] | None = None,
    ) -> None:
        """`scratch` gives a folder for a test that belongs to no run, `judge` the item's judge."""
        self.session, self.item, self._scratch = session, item, scratch
        self.judge = judge or self.new_judge
        self.instance = session.instances.get(item.key)
        self._drawn_trial = self.instance or item.key.trial
        self.gave_verdict = False  # tells the agent's failure from any other exception
        self.lease: Lease | None = None
        self.folders: list[EpisodeFolder] = []  # of the episodes played
        self.played: list[tuple[Episode, Task]] = []
        self._language = "en"  # that the phone was reset to
        self._built: dict[Role, Named[Any]] = {}
        self._in_a_test: PhoneEnvironment | None = None
        self._has_reserved = False

    @cached_property
    def _start(self) -> RecordedStart | None:
        if not (written := self.session.config.from_episode):
            return None
        from .recorded import find_start

        return find_start(written)[1]

    def bind(self, task: Task, phone: Callable[[], Device]) -> Task:
        nonce = self._start.nonce if self._start else None
        return requirements.bind(task, self.session.config.seed, self._drawn_trial, phone, nonce)

    def unfilled(self, task: Task) -> Task:
        """The task with this trial's values, but for those that only a phone can give."""
        left = {name: f"{{{name}}}" for name in requirements.var_names(task)}
        return requirements.bind_values(task, self.session.config.seed, self._drawn_trial, left)

    def take_lease(self) -> Lease:
        task, seed, trial = self.item.task, self.session.config.seed, self._drawn_trial
        if task is None:
            self.lease = self.session.pool.lease()
        else:
            preview = self.unfilled(task)
            self.lease = self.session.pool.lease(
                lambda phone: requirements.lacks_for_trial(task, phone, seed, trial),
                [*preview.apps, *preview.requires.apps],
            )
        return self.lease

    def reset_phone(self, lease: Lease, task: Task | None, language: str = "en") -> Device:
        """`language` is for an ordinary test, which has no task."""
        task = task and self.bind(task, lambda: lease.phone)
        self.lease, self._language = lease, task.language if task else language
        return lease.reset(task.apps if task else (), self._language)

    def new_agent(self) -> AnyAgent:
        if not self.item.key.agent:
            raise Unmet(NO_AGENT)
        agent: AnyAgent = self._build("agent", self.session.agents[self.item.key.agent])
        return agent

    def new_judge(self) -> Judge:
        judge: Judge = self._build("judge", self.session.judge)
        return judge

    def _build(self, role: Role, choice: Choice) -> Any:
        self._built[role] = build(choice, self.session.config.build_timeout)
        return self._built[role].instance

    def named(self, role: Role, given: Any) -> Named[Any]:
        """What a fixture gave, which may be the user's own object and not the one built here."""
        built = self._built.get(role)
        if built and built.instance is given:
            return built
        return Named(
            given,
            type(given).__name__,
            inner=built and built.instance,
            threads=built.threads if built else None,
        )

    def play(self, task: Task, phone: Device, agent: AnyAgent, judge: Judge) -> Episode:
        """Plays a task's item on a phone that has been reset."""
        with PhoneEnvironment(task, phone, self.session.context, self) as env:
            player, scorer = self.named("agent", agent), self.named("judge", judge)
            episode = run_episode(env, player, scorer, start=self._start, instance=self.instance)
        self.drop_pictures_if_passed(episode)
        return episode

    def play_example(self, agent: AnyAgent | None) -> Episode:
        """Plays a dataset's item; with no agent, from its predictions."""
        assert self.item.task is not None
        with self._example(self.item.task) as env:
            if agent is None:
                return env.score_predictions()
            return run_episode(env, self.named("agent", agent))

    def _example(self, task: Task) -> "DatasetEnvironment":
        from ..env.dataset_environment import DatasetEnvironment  # most runs have no dataset

        return DatasetEnvironment(task, self.session.context, self)

    def play_in_a_test(self, task: Task, phone: Device, agent: object, judge: Judge) -> Episode:
        """Plays an episode of `run_task`, and leaves the phone as the agent left it."""
        if isinstance(agent, str):
            choice = self.session.choose("agent", agent)[agent]
            agent = build(choice, self.session.config.build_timeout)
        elif not isinstance(agent, type):
            named = self.named("agent", agent)
            agent = named.rebuilt(self.session.config.build_timeout) if self._in_a_test else named
        if not task.needs_phone:
            with self._example(task) as example:
                return run_episode(example, agent)
        task = self.bind(task, lambda: phone)
        # What the test did to the phone before its first episode is kept, if the language allows.
        if self.lease and (self._in_a_test or task.language != self._language):
            self.tear_down()
            self.reset_phone(self.lease, task)
        env = self._in_a_test = PhoneEnvironment(task, phone, self.session.context, self)
        return run_episode(env, agent, self.named("judge", judge), tear_down=False)

    def tear_down(self) -> None:
        """Undoes the setup of the episode that `play_in_a_test` played last."""
        if self._in_a_test:
            self._in_a_test.close()

    def drop_pictures_if_passed(self, episode: Episode) -> None:
        if episode.passed and self.session.config.keep == "failed":
            self.folders[-1].drop_pictures()

    def deliver(self) -> list[str]:
        """Sends the rest of its episodes to the controller, and gives their folders there."""
        with suppress(RecordError):  # all that the verdict rests on went with its record
            for folder in self.folders:
                folder.deliver()
        return [folder.home for folder in self.folders]

    def where_to_look(self) -> str:
        """The link to its last episode's replay, and that episode's folder."""
        home, report = self.folders[-1].home, self.session.report_uri
        replay = f"{report}#replay={quote(Path(home).name)}" if report else "no HTML report"
        return f"{replay}\nRecord: {home}"

    def close(self) -> None:
        if built := self._built.get("agent"):  # it was never played, or a fixture wraps it
            built.closer.close()
        if self._has_reserved:
            self.session.ask("reserve", [])

    def next_key(self, agent: str, task: str) -> Key:
        key = self.item.key
        return key if self.item.task else key._replace(agent=agent, task=task)

    def begin(self, episode: Episode, task: Task, *_: object) -> EpisodeFolder:
        self._reserve(task.exclusive)
        store = self.session.store or RunFolder(self._scratch())
        if self.session.is_remote:
            episode.machine = platform.node()
        if self.item.task:
            folder = store.begin(episode.key)
        else:  # what a test plays is in no agent's number
            episode.test, folder = self.item.node, store.aside("tests", episode.key)
        self.folders.append(folder)
        self.played.append((episode, task))
        return folder

    def _reserve(self, names: Sequence[str]) -> None:
        """Waits for `exclusive` names across machines, which the episode's own locks cannot."""
        if not (names and self.session.spans_machines):
            return
        self._has_reserved, news = True, f"waiting for {names[0]!r}, which another task is using"
        while not self.session.ask("reserve", list(names)):
            self.session.context.on_waiting(news)
            time.sleep(_POLL_SECONDS)
