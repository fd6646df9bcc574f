"""The start of an episode on a phone: reset, set-up, guards and the first observation."""

import threading
from abc import abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from ..actions import Action
from ..agents.base import Observation
from ..device import Device
from ..errors import (
    HarnessError,
    Unmet,
)
from ..i18n import R_
from ..judge.base import Decider
from ..judge.scoring import BackgroundJudging
from ..record.models import ON_DEVICE, Episode, Key, Step
from ..tasks.setup import installed_by
from ..tasks.suite_task import SuiteTask
from ..tasks.task import Task
from ..vision.ocr import require_ocr
from . import on_device, requirements
from .aims import noting_the_aim, solution_touches
from .background import BackgroundWork
from .clock import AgentClock
from .context import Context
from .diagnostics import Diagnostics
from .environment import Environment
from .evaluator import Evaluator
from .events import Events
from .guards.budgets import refuse_for_a_program
from .guards.episode import Guards
from .guards.redaction import Redactor
from .health import check_health, exclusively
from .last_screen import solution_moves
from .look import set_look
from .observation import ObservationBuilder
from .parts import Parts
from .phone_info import boot_mark, describe_phone, phone_stub
from .popups import Popups
from .precondition import reference_image, require_precondition
from .requests import RequestRecorder
from .setup import TaskSetup
from .setup_steps import TeardownFailed
from .stale import StaleScreens
from .steps import StepTaker
from .store import EpisodeStore
from .suite_episode import SuiteEpisode


class PhoneReset(Environment):
    """The part of `PhoneEnvironment` that comes before the agent acts."""

    def __init__(
        self,
        task: Task,
        phone: Device,
        context: Context,
        store: EpisodeStore,
        judge: object = "rules",
        reset_phone: Callable[[Task], object] | None = None,
    ) -> None:
        """Without `reset_phone`, an episode starts on the phone as it is."""
        super().__init__(task, context, store, judge)
        self.phone, self._reset_phone = phone, reset_phone
        self._redactor: Redactor | None = None
        self._diagnostics: Diagnostics | None = None
        self._background, self._agent_thinks = BackgroundWork(), False
        # Where only the checks matter, an episode is several times as fast without pictures, and
        # without reading its subtasks after steps that are known to reach none.
        self.takes_pictures = True
        self.watches_step: Callable[[int], bool] = lambda index: True

    def _prepare(self, task: Task, trial: int) -> Task:
        phone, options = self.phone, self.context.options
        # A new nonce is there to tell an episode's work from what an earlier one left behind.
        repeats = bool(self._instance) and phone.can_factory_reset and options.reset != "none"
        nonce = requirements.nonce_for(f"{options.seed}:{task.id}:{trial}") if repeats else None
        task = requirements.bind(task, options.seed, trial, lambda: phone, nonce)
        task = requirements.as_asked(task, options, self.context.profiles.guards)
        if task.needs_model_judge and not isinstance(self._judge.instance, Decider):
            raise Unmet(R_("needs a model judge: pass --judge=vlm"))
        if reason := requirements.lacks(task, phone):
            raise Unmet(reason)
        if self._traits.plays_solution:
            requirements.require_solution(task, phone, options.atomic)
        if self._traits.on_device:
            if task.events:
                raise Unmet("has events, and an assistant cannot be held between its steps")
            on_device.require_playable(task, self.context.policy(task), phone)
        return task

    def _new_episode(self, key: Key) -> Episode:
        episode = super()._new_episode(key)
        episode.phone = phone_stub(self.phone)  # a kill during the setup must leave its kind
        return episode

    def _reset(self) -> Observation:
        task, phone, context = self.task, self.phone, self.context
        self._policy, self._redactor = context.policy(task), context.redactor(task)
        self._link_is_down, self._diagnostics = False, None
        self._judge_fault: HarnessError | None = None
        self._ahead: BackgroundJudging | None = None
        if self._redactor:
            self.folder = replace(self.folder, mask=self._redactor.masked)
            # A snapshot knows the folder by its identity, so nothing may hold the earlier one.
            self._requests = RequestRecorder(self.episode, self.folder)
        self.folder.write(self.episode)
        self._suite: SuiteEpisode | None = None
        if isinstance(task, SuiteTask):
            self._suite = SuiteEpisode(task, phone, self.episode, context.options.allow_wipe)
        self._teardown.enter_context(phone.in_use())
        if self._reset_phone:
            self._reset_phone(task)
        self._ready_the_trees()
        self.episode.phone = describe_phone(phone, task)
        setup = self._begin_setup()
        self._start_guards()
        self._set_up(setup)
        self._threads, self._booted = set(threading.enumerate()), boot_mark(phone)
        if self._diagnostics and self.takes_pictures:
            self._diagnostics.start_video()
        self._start_judging_ahead()
        self.clock = AgentClock(self._policy.limited(task).time_limit)
        self._steps = self._new_step_taker()
        self._stop_with_the_episode()
        self.episode.solution_moves = len(solution_moves(self.task)) or None
        self.episode.solution_touches = len(solution_touches(self.task)) or None
        self._parts = Parts(self.task, self._policy, self.episode)
        return self._begin_part()

    def _ready_the_trees(self) -> None:
        if self._traits.drives_phone or self._traits.on_device:
            self.phone.trees.expect_services()
        elif not self.phone.is_disposable:
            self.phone.trees.warm_up()  # for the guards

    def _stop_with_the_episode(self) -> None:
        self._teardown.callback(self._steps.stale.motion.stop)
        self._teardown.callback(self._steps.picture_writer.finish)
        self._teardown.callback(self._background.abandon)

    def _start_guards(self) -> None:
        task, context, redactor = self.task, self.context, self._redactor
        if redactor:
            require_ocr("Without it nothing can be masked, so no picture is taken.")
        if self._traits.drives_phone:
            refuse_for_a_program(self._policy.budget, context.budget)
        if self._traits.on_device:
            self._policy = on_device.confined(self._policy, task, self.phone)
        self._guards = Guards(
            self._policy,
            task,
            self.phone,
            self.episode,
            self.folder,
            redactor,
            context.budget,
            context.on_question,
        )

    def _begin_setup(self) -> TaskSetup:
        task, phone, context = self.task, self.phone, self.context
        self._teardown.enter_context(exclusively(task.exclusive, context.on_waiting))
        setup = self._setup = TaskSetup(task, phone, context.options.allow_wipe)
        self._pages = setup.steps.pages
        self._teardown.callback(self._pages.close)
        self._teardown.callback(self._undo, setup)
        setup.begin()
        self._note_installed_apps()
        self._diagnostics = Diagnostics(task, phone, self.episode, self.folder, self._redactor)
        return setup

    def _note_installed_apps(self) -> None:
        if self.episode.phone and any(installed_by(self.task)):
            self.episode.phone.apps = describe_phone(self.phone, self.task).apps

    def _set_up(self, setup: TaskSetup) -> None:
        task, phone, context = self.task, self.phone, self.context
        if task.reference_image:
            picture = reference_image(task)
            picture = self._redactor.picture(picture, phone) if self._redactor else picture
            self.episode.reference_image = self.folder.add_picture("true.png", picture.png)
        check_health(task, phone, context.profiles)
        self.episode.look = set_look(task, phone, context.options, self.episode.drawn_trial)
        if self.episode.phone:
            self.episode.phone.notes = list(phone.notes)
        setup.set_up()
        self._note_installed_apps()
        if self._suite:
            self._teardown.callback(self._suite.tear_down)
            task = self.task = self._suite.start()
            if self._redactor:
                self._redactor.text(task.instruction)  # it learns the secrets in it
            self.folder.write(self.episode)
        require_precondition(task, phone)
        self._evaluator = Evaluator(task, phone, context.profiles.volatile)
        setup.do_earlier_subtasks(self._guards.perform_for_a_solution)
        self._evaluator.begin(self.episode)
        self._events = Events(
            task,
            phone,
            self.episode,
            setup.steps.run_event,
            self._can_ask_again,
            self._evaluator.before,
        )

    @property
    def _can_ask_again(self) -> bool:
        """Whether the agent is still there after it has ended. One with its own loop is not."""
        takes_turns = not self._agent or callable(getattr(self._agent.instance, "step", None))
        return takes_turns and not self._traits.drives_phone

    def _start_judging_ahead(self) -> None:
        """Lets the judge work while the agent does.

        Not where a later step can change what the judge is shown of an earlier one.
        """
        options, judge = self.context.options, self._judge.instance
        changing = self._redactor or options.popups or options.popup_handler or options.atomic
        if getattr(judge, "caches_calls", False) is True and not (changing or self.task.events):
            self._ahead = BackgroundJudging(judge, self.episode, self.folder)
            self._teardown.callback(self._ahead.stop)

    def _new_step_taker(self) -> StepTaker:
        phone, episode, guards = self.phone, self.episode, self._guards
        observer = ObservationBuilder(self._traits, self._policy, phone, self._redactor)
        episode.aids = [ON_DEVICE] if self._traits.on_device else observer.labels
        return StepTaker(
            phone,
            episode,
            self.folder,
            self.clock,
            guards,
            Popups(phone, episode, self.context.options),
            self._events,
            observer,
            StaleScreens(self._traits, phone, episode, self.folder, guards),
            self.context.on_progress,
            self._after_step,
            self._noting_the_aim,
            self.takes_pictures,
            self._traits.on_device,
        )

    def _noting_the_aim(self, step: Step, action: Action) -> AbstractContextManager[None]:
        if not (self.takes_pictures and self.folder.is_written):
            return nullcontext()
        # Elsewhere one more UI tree would delay the touch, or get in the way of the agent's own.
        answers_at_once = self.phone.can_factory_reset and not self.phone.config.settle_quiet_ms
        may_read = answers_at_once and not self._traits.drives_phone
        return noting_the_aim(step, action, self.task, self.phone, may_read)

    def _begin_part(self) -> Observation:
        self._assignment = self._parts.assignment()
        return self._steps.begin(self._assignment)

    def _undo(self, setup: TaskSetup) -> None:
        self.phone.location.stop_repeating()  # first, since all that follows may lose the link
        try:
            if self._link_is_down:
                self.phone.recorder.abandon()
            else:
                self.phone.recorder.stop(fetch=False)  # of an episode that was not finished
                setup.tear_down()
        except TeardownFailed as failure:
            # It may miss what the agent failed to make. As an error, that would leave the mean.
            if self.episode.success is not False or not self.episode.phone:
                raise
            self.episode.phone.notes.append(str(failure))

    @abstractmethod
    def _after_step(self, step: Step) -> None: ...
