"""`setup` and `teardown`: what is done before an episode and after it, and in which order."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from ..actions import Action, Key
from ..device import Command, Device, UndoRefused, needs_root
from ..errors import HarnessError, LinkError, SetupError
from ..i18n import R_
from ..specs.model import Spec
from ..specs.yamlfile import shown
from ..tasks import setup
from ..tasks.changes.volatile import SWITCHES
from ..tasks.checks.base import CheckContext
from ..tasks.checks.builtin import SettingCheck
from ..tasks.checks.evaluate import evaluate
from ..tasks.moves import ON_SCREEN, Move, OpenMove
from ..tasks.subtask import waits_for_the_end
from ..tasks.task import Task
from .losses import refuse_losses
from .requirements import needed_apps
from .rows import for_changes
from .setup_steps import StepRunner, TeardownFailed, place_of
from .web_pages import needs_internet


class TaskSetup:
    """Runs a task's `setup` and `teardown` on a phone, and undoes what they changed."""

    def __init__(self, task: Task, phone: Device, allow_wipe: bool) -> None:
        self._task, self._phone = task, phone
        self.steps = StepRunner(task, phone, allow_wipe)
        self._journal_mark = len(phone.journal)
        self._if_killed: list[Spec] = []  # steps of the teardown that are on the undo list
        self._started = False
        self._installs = list(takewhile(lambda s: isinstance(s, setup.InstallSetup), task.setup))

    def begin(self) -> None:
        """Refuses what cannot be undone, and runs the `install` steps that the setup begins with.

        They come before the rest, so that guards and health checks find the apps.
        """
        if not self.steps.may_wipe:  # now, before anything is changed or spent
            refuse_losses(self._task, self._phone.serial)
        if not self._phone.can_factory_reset:
            self._note_teardown()
            self._phone.settings.protect_all(key for key in SWITCHES if "*" not in key)
        for step in self._installs:
            self.steps.run(step, "setup")

    def set_up(self) -> None:
        task = self._task
        for part in task.walk():
            if isinstance(part, SettingCheck):  # or the next trial would find its work done
                self._phone.settings.protect(part.setting, best_effort=True)
            elif isinstance(part, setup.ContentSetup) and part.delete and not self.steps.may_wipe:
                self.steps.protect_rows(part.content)
        self._started = True
        if needs_internet(task):
            self._phone.browser.allow_internet()
        self.steps.run_all(task.setup[len(self._installs) :], "setup")
        for app in needed_apps(task) if any(setup.installed_by(task)) else ():
            if self._phone.apps.package(app) is None:
                where = f"{shown(task.path)}:{task.line('setup')}"
                raise SetupError(
                    R_(
                        "{place}: after `install`, there is still no app {app}.",
                        place=where,
                        app=repr(app),
                    )
                )

    def _note_teardown(self) -> None:
        """Puts it on the undo list, below the setup, for the next lease to run after a kill."""
        journal = self._phone.journal
        for step in reversed(self._task.teardown):
            if command := self._as_command(step):
                journal.note(command, best_effort=True)
                self._if_killed.append(step)
        self._journal_mark = len(journal)

    def _as_command(self, step: Spec) -> Command | None:
        phone, root = self._phone, False
        command: Command
        match step:
            case setup.ShellSetup(shell=command, root=root):
                pass
            case setup.FileSetup(file=path, text=None, source=None):
                command, root = ["rm", "-f", path], needs_root(path)
            case setup.ClearSetup(clear=app):
                command = ["pm", "clear", phone.apps.package(app) or app]
            # Days may pass until the next lease, and an owner's own new rows could match by then.
            case setup.ContentSetup(content=uri, delete=True, where=where) if self.steps.may_wipe:
                if for_changes(uri).partition("?")[0] != uri:
                    return None  # through the wider URI, `where` would pick other rows too
                command = phone.content.command("delete", for_changes(uri), {}, where)
                root = phone.system.has_root
            case _:
                return None
        if root and not phone.system.has_root:
            return None
        return phone.system.as_root(command) if root else command

    def do_earlier_subtasks(self, guarded: Callable[[Action], object]) -> None:
        """Plays the subtasks before the one at which the task starts.

        `guarded` performs what may land.
        """
        task = self._task
        for number, subtask in enumerate(task.subtasks[: task.first_subtask - 1], 1):
            checks = [c for c in subtask.expect if not waits_for_the_end(c)]
            reached = not checks
            for move in (each for each in subtask.solution if isinstance(each, ON_SCREEN)):
                self.steps.run(move, "subtasks", guarded)
                reached = reached or bool(evaluate(checks, CheckContext(self._phone, task)).holds)
            if not reached:
                where = place_of(task, subtask, "subtasks")
                raise SetupError(
                    R_(
                        "{place}: the solution of subtask {number} did not reach it.",
                        place=where,
                        number=number,
                    )
                )

    def tear_down(self) -> None:
        """Undo the setup, run the teardown, then undo the reset. Each is tried whatever failed."""
        journal = self._phone.journal
        failures: list[HarnessError] = []

        def worked(work: Callable[[], object]) -> bool:
            try:
                work()
            except LinkError:
                raise
            except HarnessError as error:
                failures.append(error)
                return False
            return True

        self._phone.location.stop_repeating()
        worked(self._undo_setup)
        steps = self._task.teardown if self._started else []
        bottom = self._journal_mark - len(self._if_killed)
        if not self._started:
            journal.forget(bottom, self._journal_mark)
        on_track = any(isinstance(step, Move) for step in steps) and worked(self._leave_apps)
        for step in steps:
            if self._if_killed and self._if_killed[-1] is step:  # it must not run twice
                self._if_killed.pop()
                place = bottom + len(self._if_killed)
                journal.forget(place, place + 1)
            if not isinstance(step, Move):
                worked(partial(self._run_for_good, step))
            elif on_track:  # after a miss, the next tap could land on anything
                on_track = worked(partial(self.steps.run, step, "teardown"))
        self._phone.location.stop_repeating()
        worked(journal.undo)
        if failures:
            raise min(failures, key=lambda each: isinstance(each, TeardownFailed))

    def _undo_setup(self) -> None:
        try:
            self._phone.journal.undo(self._journal_mark)
        except UndoRefused as refused:
            own = (
                s for s in self._task.harness_steps if isinstance(s, setup.ShellSetup) and s.undo
            )
            as_root = self._phone.system.as_root
            if refused.commands <= {as_root(s.undo or "") if s.root else s.undo for s in own}:
                raise TeardownFailed(str(refused)) from None
            raise
        finally:
            self._phone.display.after_undoing()

    def _leave_apps(self) -> None:
        """Goes home, since a teardown's GUI steps cannot know where the agent left off."""
        apps = self._phone.apps
        opened = [step.open for step in self._task.teardown if isinstance(step, OpenMove)]
        for package in filter(None, map(apps.package, dict.fromkeys([*self._task.apps, *opened]))):
            apps.stop(package)
        self._phone.perform(Key("home"))
        self._phone.settle()

    def _run_for_good(self, step: Spec) -> None:
        with self._phone.journal.keeping():
            self.steps.run(step, "teardown")
