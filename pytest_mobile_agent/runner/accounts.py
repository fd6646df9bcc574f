"""Logged-in apps: keeping tasks that share an account apart, and noticing a login wall."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from .. import actions
from ..checks.base import Scene
from ..checks.evaluate import evaluate
from ..device.locks import try_lock
from ..device.phone import Phone
from ..errors import PhoneError
from ..specs.profiles import Profiles
from ..specs.task import Task


class AppUnwell(PhoneError):
    def __init__(self, message: str, package: str) -> None:
        super().__init__(message)
        self.package = package


@contextmanager
def exclusively(names: Sequence[str], say: Callable[[str], object]) -> Iterator[None]:
    with ExitStack() as held:
        for name in sorted(set(names)):  # one order for everyone, so no two wait for each other
            while not (lock := try_lock(f"exclusive {name}")):
                say(f"waiting for {name!r}, which another task is using")
                time.sleep(0.1)
            held.callback(lock.release)
        yield


def check_health(task: Task, phone: Phone, profiles: Profiles) -> None:
    """Looks at each of the task's apps that has health checks, and leaves it stopped."""
    packages = {phone.apps.package(app) for app in [*task.apps, *task.requires.apps]} - {None}
    watched = {phone.apps.package(app): app for app in profiles.health}
    front = phone.foreground() if packages & watched.keys() else None
    # The app in front goes first: a captcha may be gone once it has been left.
    for package in sorted(filter(None, packages & watched.keys()), key=lambda p: (p != front, p)):
        if package != front:
            phone.apps.open(package)
        phone.settle()
        findings = evaluate(profiles.health[watched[package]], Scene(phone, task))
        phone.apps.stop(package)
        phone.perform(actions.Key("home"))
        for result in findings.results:
            if not result.passed:
                raise AppUnwell(
                    f"{watched[package]} on {phone.serial} failed its health check "
                    f"`{result.check}`: expected {result.expected}, found {result.found}. "
                    "Is it logged in?",
                    package,
                )
