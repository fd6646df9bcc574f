"""From `--phone` values to phones."""

import sys
from contextlib import ExitStack, nullcontext
from dataclasses import astuple, dataclass

import pytest

from ..device.addresses import Address, is_virtual, listed, state_problem
from ..device.emulators import AVD, running_avd
from ..errors import ConfigError


@dataclass
class Attached:
    """The phones on adb servers. The controller finds them once, and tells its workers."""

    addresses: list[Address]
    left_out: list[str]

    def for_workers(self) -> list[tuple[str, int, str, str]]:
        return [astuple(address) for address in self.addresses]


def find_attached(options: list[str], cleanup: ExitStack | None) -> Attached:
    """AVDs are booted only if there is a `cleanup` to shut them down."""
    found: dict[tuple[str, int, str], Address] = {}
    left_out: list[str] = []
    # AVDs last, so that a mistake costs no boot; and in one order, since each may be waited for.
    for option in sorted(options, key=lambda each: each * each.startswith(AVD)):
        if is_virtual(option):
            from ..virtual.profiles import profile_named

            profile_named(option.partition(":")[2])
        elif option.startswith(AVD):
            if cleanup is not None:
                address = cleanup.enter_context(running_avd(option))
                found[address.host, address.port, address.serial] = address
        else:
            states = listed(option)
            unusable = [state_problem(a.serial, s) for a, s in states.items() if s != "device"]
            if len(unusable) == len(states):
                raise ConfigError(f"--phone={option}: {' '.join(unusable)}")
            left_out += unusable
            found |= {(a.host, a.port, a.serial): a for a, s in states.items() if s == "device"}
    return Attached(list(found.values()), left_out)


class WaitNotice:
    """Says once from an xdist worker, whose only way to the terminal is stderr, that it waits."""

    def __init__(self, config: pytest.Config, worker: str) -> None:
        self._config, self._worker = config, worker
        self._said: set[str] = set()

    def __call__(self, news: str) -> None:
        if news in self._said:
            return
        self._said.add(news)
        capture = self._config.pluginmanager.get_plugin("capturemanager")
        with capture.global_and_fixture_disabled() if capture else nullcontext():
            print(f"\nmobile: {self._worker} is {news}", file=sys.stderr, flush=True)


def count_phones(options: list[str]) -> int | None:
    if any(map(is_virtual, options)):
        return None
    try:
        attached = find_attached(options, None)
    except ConfigError as error:
        raise pytest.UsageError(str(error)) from None
    return len(attached.addresses) + sum(option.startswith(AVD) for option in options)
