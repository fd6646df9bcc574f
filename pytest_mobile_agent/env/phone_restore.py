"""Taking a snapshot of an episode on a phone, and going on from one."""

import threading
import time
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from ..agents.base import Observation, Traits
from ..errors import (
    SnapshotRefused,
    Unmet,
)
from ..i18n import R_
from ..judge.base import Decider
from ..record.models import Episode, partial_suffix
from ..tasks.url import UrlSetup
from .choices import resolve
from .health import exclusively
from .phone_reset import PhoneReset
from .phones import hold_snapshot
from .requests import RequestRecorder
from .snapshots import Pictures, Snapshot, Surroundings, conditions_of
from .store import FolderStore

# A snapshot holds every attribute of an environment but these.
_NOT_OF_THE_EPISODE = {
    *("context", "resources", "phone", "folder", "watches_step", "_definition", "_conditions"),
    *("_store", "_default_judge", "_reset_phone", "_teardown", "_is_open", "_is_closed"),
    *("_agent", "_judge", "_ahead", "_background", "_agent_thinks", "_threads", "_started"),
}
# Whose episode it is. One that is restored has its own.
_OF_THE_PLAYER = ("agent_class", "scripted", "our_wording", "prices")
_OF_THE_RECORD = ("agent", "trial", "variant", "episode_id", "started", "judge", "machine", "test")


class PhoneRestore(PhoneReset):
    """The part of `PhoneEnvironment` that deals with snapshots."""

    @cached_property
    def _conditions(self) -> dict[str, object]:
        return conditions_of(self._definition, self.context)

    def snapshot(self) -> Snapshot:
        if not self.is_under_way:
            raise RuntimeError("No episode is under way. Call `reset` to start one.")
        task, phone, began = self.task, self.phone, time.monotonic()
        if self._suite or any(isinstance(step, UrlSetup) for step in task.harness_steps):
            what = "is kept by its suite" if self._suite else "is in a live web page"
            raise SnapshotRefused(f"Part of {task.id} {what}, which a snapshot cannot hold.")
        with self.recording_errors():
            self._background.finish()
            self._steps.picture_writer.stop_marking()
        with phone.trees.giving_way():  # or our tree server would run on in every copy
            name = phone.snapshots.save()
        image = hold_snapshot(name) if phone.snapshots.are_quick else None
        if image is None:
            self.resources.callback(phone.snapshots.delete, name)
        state = {k: v for k, v in vars(self).items() if k not in _NOT_OF_THE_EPISODE}
        saved = Snapshot(
            task=task,
            steps=len(self.episode.steps),
            conditions=self._conditions,
            seed=self.episode.seed,
            episode_id=self.episode.episode_id,
            agent_name=self.episode.agent.removesuffix(partial_suffix(self.episode.from_step)),
            traits=self._traits,
            state=Surroundings(self, phone, self.context, self.folder).freeze(state),
            pictures=Pictures.of(self.folder),
            name_on_the_phone=name,
            phone_image=image,
            agent=self._agent,
        )
        self.clock.charge(began - time.monotonic())  # that was not the agent's time
        return saved

    def restore(
        self,
        saved: Snapshot,
        agent: object = None,
        judge: object = None,
        *,
        name: str | None = None,
    ) -> Observation:
        self._refuse_if_closed()
        if not isinstance(saved, Snapshot):
            raise TypeError(f"restore takes a Snapshot, not {saved!r:.80}. See Snapshot.load.")
        saved.require(self._conditions)
        if isinstance(self._store, FolderStore) and saved.seed != self.context.options.seed:
            raise SnapshotRefused(
                f"{saved!r} has the seed {saved.seed}, and a run folder holds only one, by which "
                f"its episodes are played again. Pass seed={saved.seed}, or no `run_dir`."
            )
        player = saved.agent if agent is None else resolve("agent", agent, self.context)
        if player and Traits.of(player.instance) != saved.traits:
            raise SnapshotRefused(
                f"{saved!r} was taken for an agent with other aids or another way to act than "
                f"{player.name}. Pass that agent to `reset` before the snapshot."
            )
        name = name or (player.name if player and agent is not None else saved.agent_name)
        chosen = resolve("judge", self._default_judge if judge is None else judge, self.context)
        if saved.task.needs_model_judge and not isinstance(chosen.instance, Decider):
            raise Unmet(R_("needs a model judge: pass --judge=vlm"))
        is_unplayed = self._is_unplayed(saved, name, chosen.name)
        self._abandon()
        self.phone.snapshots.load(saved.name_on_the_phone)
        self._agent, self._judge, self._traits, self.task = player, chosen, saved.traits, saved.task
        self._diagnostics = self._redactor = self._ahead = None
        if not is_unplayed:
            key = self._store.next_key(name + partial_suffix(saved.steps), saved.task.id)
            self.episode = self._new_episode(key._replace(agent=name))  # its profile has the prices
            self.episode.agent, self.episode.from_step = key.agent, saved.steps
            self.folder = self._store.begin(self.episode, self.task, player, chosen)
        self._is_open, self._end, self._started = True, None, time.monotonic()
        self._requests = RequestRecorder(self.episode, self.folder)
        with self.recording_errors():
            seen = self._go_on_from(saved, _OF_THE_RECORD + (_OF_THE_PLAYER if player else ()))
            self._requests.begin_turn(seen, self.clock.tally)
        self.clock.start()
        return seen

    def _is_unplayed(self, saved: Snapshot, agent: str, judge: str) -> bool:
        """Whether the present record has no step, and can serve instead of staying an error."""
        if not self.is_under_way or self.episode.steps:
            return False
        episode = self.episode
        is_its_own = episode.episode_id == saved.episode_id
        return is_its_own and (episode.agent, episode.judge) == (agent, judge)

    def _abandon(self) -> None:
        """Ends the present episode, for a phone that is about to be replaced as a whole."""
        if self.phone.can_factory_reset and not self.task.teardown:
            self.phone.journal.forget(0)
        if self._is_open:
            self._steps.picture_writer.abandon()
        self.tear_down()

    def _go_on_from(self, saved: Snapshot, own_fields: Collection[str]) -> Observation:
        phone, context, blank = self.phone, self.context, self.episode
        if context.policy(self.task).redact:
            self.folder = replace(self.folder, mask=self._masked_copy)
        self._teardown.enter_context(phone.in_use())
        self._ready_the_trees()
        self._teardown.enter_context(exclusively(self.task.exclusive, context.on_waiting))
        vars(self).update(Surroundings(self, phone, context, self.folder).thaw(saved.state))
        self._steps.stop_deferring()  # it may have been taken while an agent was attached
        self._teardown.callback(self._undo, self._setup)
        self._stop_with_the_episode()
        episode, drawn = self.episode, self.episode.drawn_trial
        for field in own_fields:
            setattr(episode, field, getattr(blank, field))
        if episode.drawn_trial != drawn:  # or a rerun would play another trial's values
            episode.instance = drawn
        episode.from_step = saved.steps
        # The agent may be another than the snapshot's.
        self._events.can_ask_again = self._can_ask_again
        self._guards.spending.require_prices()
        if episode.phone:
            episode.phone.serial = phone.serial
        if self._redactor:
            context.on_redactor(self._redactor)
        saved.pictures.put_in(self.folder)
        self.folder.write(episode, under_way=True)
        self._threads = set(threading.enumerate())
        if not episode.steps:  # both count steps from the first
            if self._diagnostics and self.takes_pictures:
                self._diagnostics.start_video()
            self._start_judging_ahead()
        return self._steps.observe()

    def add_to_the_instruction(self, text: str) -> Observation:
        """For an agent that learns in no other way what was done before it took over."""
        self._assignment.instruction += text
        return self._steps.observe()

    def _masked_copy(self, episode: Episode) -> Episode:
        return self._redactor.masked(episode) if self._redactor else episode
