"""The verbs of `setup`: each step is done, seen to have taken, and noted for undoing."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import TypeGuard, TypeVar

from ..actions import Action
from ..agents.player import NotOnScreen, Player
from ..device import Device, wipe_refusal
from ..errors import (
    ActionRefused,
    ConfigError,
    HarnessError,
    LinkError,
    PhoneError,
    PhoneUnusable,
    SetupError,
)
from ..i18n import R_
from ..specs.functions import describe_crash
from ..specs.model import Spec, verb_of
from ..specs.yamlfile import shown
from ..tasks import setup
from ..tasks.checks.base import CheckContext
from ..tasks.checks.builtin import call_function
from ..tasks.moves import Move, OpenMove
from ..tasks.task import Task
from ..tasks.url import UrlSetup
from . import telephony
from .rows import InsertFailed, RowWriter, for_changes
from .web_pages import WebPages

T = TypeVar("T")

_APPEAR_SECONDS = 5
_YEAR_MS = 365 * 24 * 3600 * 1000


class TeardownFailed(SetupError):
    """A step of `teardown` did not find the phone as it expected."""


class StepRunner:
    """Runs steps of a task's `setup`, `events` and `teardown` on a phone."""

    def __init__(self, task: Task, phone: Device, allow_wipe: bool) -> None:
        self._task, self._phone = task, phone
        self.may_wipe = allow_wipe or phone.is_disposable
        self.pages = WebPages(task, phone)
        self._rows_before: dict[str, set[int]] = {}
        self._rows = RowWriter(phone, task.harness_steps)
        self._notified = 0
        self._our_apps: set[str] = set()  # that the phone did not have

    def protect_rows(self, uri: str) -> None:
        """From now on, no step may delete a row that the provider has now."""
        self._rows_before[uri] = set(self._phone.content.ids(uri))

    def run(
        self, step: Spec, section: str, perform: Callable[[Action], object] | None = None
    ) -> None:
        """`section` is the key that it stands under, and `perform` sends its touches."""
        if _inserts(step):
            self._insert([step], section)
            return
        with self._reporting(step, section):
            self._do(step, perform or self._phone.perform)

    def run_all(self, steps: Sequence[Spec], section: str) -> None:
        """Rows that are inserted one after another are sent together."""
        for inserts, group in groupby(steps, _inserts):
            if inserts:
                self._insert([step for step in group if _inserts(step)], section)
            else:
                for step in group:
                    self.run(step, section)

    def run_event(self, steps: Sequence[Spec]) -> None:
        """Runs steps while the agent is at work. They are undone with the setup."""
        for step in steps:
            if isinstance(step, setup.SqliteSetup):
                with self._reporting(step, "events"):
                    self._phone.files.execute_live(step.sqlite, step.sql)
            else:
                self.run(step, "events")

    def _insert(self, steps: list[setup.ContentSetup], section: str) -> None:
        try:
            self._rows.insert(steps)
        except InsertFailed as failure:
            with self._reporting(failure.step, section):
                raise failure.error from None

    @contextmanager
    def _reporting(self, step: Spec, section: str) -> Iterator[None]:
        """Names the step in what goes wrong with it."""
        try:
            yield
        except (LinkError, PhoneUnusable):
            raise
        except (HarnessError, ActionRefused, NotOnScreen, AssertionError, OSError) as error:
            why = describe_crash(error) if isinstance(error, AssertionError) else error
            by_the_phone = section == "teardown" and not isinstance(error, ConfigError)
            raise (TeardownFailed if by_the_phone else SetupError)(
                R_(
                    "{place}: the {section} step `{verb}` failed: {problem}",
                    place=place_of(self._task, step, section),
                    section=section,
                    verb=verb_of(type(step)),
                    problem=why,
                )
            ) from None

    def _do(self, step: Spec, perform: Callable[[Action], object]) -> None:
        phone = self._phone
        match step:
            case setup.ShellSetup(shell=command, undo=undo, root=root):
                if undo:
                    phone.journal.note(undo, root=root)
                phone.system.change(command, root=root, once=True)
            case setup.SettingSetup(setting=key, value=value):
                phone.settings.put(key, value)
            case setup.FileSetup(file=path, text=text, source=source):
                data = None if text is None else text.encode()
                phone.files.write(path, self._task.read_file(source) if source else data)
            case setup.SqliteSetup(sqlite=path, sql=script):
                phone.files.execute(path, script)
            case setup.ContentSetup():
                self._content(step)
            case setup.ClearSetup(clear=app):
                phone.apps.clear(phone.apps.package(app) or app)
            case setup.NotifySetup(notify=text, title=title, app=sender):
                self._notify(title, text, sender)
            case setup.InstallSetup():
                apks = step.apks(self._task.path)
                package = apks[0].package
                if phone.installer.install(apks, self.may_wipe or package in self._our_apps):
                    self._our_apps.add(package)
            case setup.GrantSetup(grant=permissions, app=named):
                self._grant(named or setup.only_app(self._task), permissions)
            case setup.ClockSetup():
                phone.clock.set(_value(step.moment))
            case setup.LocationSetup():
                phone.location.set(*_value(step.degrees))
            case setup.NetworkSetup():
                phone.network.use(_value(step.wanted))
            case setup.CallSetup(call=number):
                telephony.ring(phone, number)
            case setup.HangUpSetup(hang_up=number):
                telephony.hang_up(phone, number)
            case setup.SmsSetup(sms=text, sender=number):
                telephony.send_text(phone, number, text)
            case UrlSetup():
                self.pages.open(step)
            case setup.PythonSetup(python=reference):
                if call_function(reference, CheckContext(phone, self._task)) is False:
                    raise SetupError(f"{reference} returned False.")
            case OpenMove(open=app):
                package = phone.apps.open(app)
                phone.journal.note(["am", "force-stop", package])
                if package != phone.apps.package(app):
                    raise PhoneError(f"{app} is not installed: {package} only stands in for it.")
                phone.settle()
                _wait_until(
                    lambda: phone.foreground() == package, R_("{app} did not come up.", app=app)
                )
            case Move():
                player = Player([step], phone)
                while not player.done:
                    perform(player.next()[0])
                    phone.settle()

    def _grant(self, app: str | None, permissions: list[str]) -> None:
        if not (app and (package := self._phone.apps.package(app))):
            raise ConfigError(f"There is no app {app!r}." if app else "Add `app: NAME` to it.")
        for permission in permissions:
            self._phone.installer.grant(package, permission)

    def _notify(self, title: str, text: str, sender: str | None) -> None:
        self._notified += 1  # the same tag replaces what an earlier episode posted
        phone = self._phone
        if sender and phone.control.is_there:
            if not (package := phone.apps.package(sender)):
                raise ConfigError(f"There is no app {sender!r}.")
            phone.control.notify(f"pma{self._notified}", package, title, text)
        else:
            self._post_as_shell(title, text)
        _wait_until(
            lambda: any(each.text == text for each in phone.notifications()),
            "The notification did not appear.",
        )

    def _post_as_shell(self, title: str, text: str) -> None:
        if self._phone.system.sdk >= 30:  # Android cannot cancel it, but can put it to sleep
            key = f"0|com.android.shell|2020|pma{self._notified}|2000"
            self._phone.system.run(["cmd", "notification", "unsnooze", "--mute", key])
            snooze = ["cmd", "notification", "snooze", "--for", str(_YEAR_MS), key]
            self._phone.journal.note(snooze, best_effort=True)
        heading = ["-t", title] if title else []
        post = [
            "cmd",
            "notification",
            "post",
            "-S",
            "bigtext",
            *heading,
            f"pma{self._notified}",
            text,
        ]
        self._phone.system.change(self._phone.system.as_shell(post))  # root cannot post

    def _content(self, step: setup.ContentSetup) -> None:
        content, uri = self._phone.content, step.content
        before = content.ids(uri, step.where)
        if step.update:
            if not before:
                raise PhoneError(R_("No row of {uri} matches.", uri=uri))
            for row in before:
                self._update(uri, f"_id={row}", step.update)
        elif before:
            if self._rows_before.get(uri, set()) & set(before):
                loss = f"deleting rows of {uri} that this run did not create"
                raise wipe_refusal(self._phone.serial, loss)
            content.change("delete", for_changes(uri), {}, f"_id IN ({','.join(map(str, before))})")
            if set(content.ids(uri)) & set(before):
                raise PhoneError(f"The rows of {uri} are still there.")

    def _update(self, uri: str, which: str, values: dict[str, str]) -> None:
        content = self._phone.content
        old = {column: content.rows(uri, which, column)[0] for column in values}
        self._undo_with(
            "update", uri, {k: None if v == "NULL" else v for k, v in old.items()}, which
        )
        content.change("update", for_changes(uri), {**values}, which)
        for column, value in values.items():
            if (found := content.rows(for_changes(uri), which, column)) != [value]:
                raise PhoneError(f"{column} was set to {value!r}, but reads {found!r}.")

    def _undo_with(self, verb: str, uri: str, values: dict[str, str | None], which: str) -> None:
        command = self._phone.content.command(verb, for_changes(uri), values, which)
        self._phone.journal.note(command, root=self._phone.system.has_root)


def place_of(task: Task, step: Spec, section: str) -> str:
    """Where the step is written, as FILE:LINE."""
    return f"{shown(task.path)}:{step.line() or task.line(section)}"


def _inserts(step: Spec) -> TypeGuard[setup.ContentSetup]:
    return isinstance(step, setup.ContentSetup) and bool(step.insert)


def _value(read: Callable[[], T]) -> T:
    """A step's value. One that came from the phone's `vars` was not checked at collection."""
    try:
        return read()
    except ValueError as error:
        raise ConfigError(str(error)) from None


def _wait_until(holds: Callable[[], bool], otherwise: str) -> None:
    deadline = time.monotonic() + _APPEAR_SECONDS
    while not holds():
        if time.monotonic() > deadline:
            raise PhoneError(otherwise)
        time.sleep(0.2)
