"""Phones with their settings from the profile file."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from ..device.addresses import Address, is_virtual, listed, state_problem
from ..device.phone import Phone
from ..device.pool import Pool, SickList
from ..errors import ConfigError
from ..specs.profiles import Profiles


def connect(address: Address, profiles: Profiles) -> Phone:
    config = profiles.phone(address.option, address.serial)
    return Phone(address.host, address.port, address.serial, config, profiles.apps)


def pool_of(option: str, profiles: Profiles, allow_wipe: bool, cleanup: ExitStack) -> Pool:
    """The phones that one --phone value names, leased under the same locks as in a test run."""
    sick = SickList(Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="pma-"))))
    if is_virtual(option):
        return Pool([], sick, private=[start_virtual(option, profiles, cleanup)])
    states = listed(option)
    if not (ready := [address for address, state in states.items() if state == "device"]):
        raise ConfigError(" ".join(state_problem(a.serial, state) for a, state in states.items()))
    return Pool([connect(address, profiles) for address in ready], sick, allow_wipe=allow_wipe)


def start_virtual(option: str, profiles: Profiles, cleanup: ExitStack) -> Phone:
    from ..virtual import VirtualPhone

    virtual = cleanup.enter_context(VirtualPhone(option.partition(":")[2]))
    still = virtual.profile.settle_quiet_ms
    defaults: dict[str, object] = {
        "reconnect_s": 5,
        "capture": "png",
    }  # raw is 10 MB a copy
    defaults |= {} if still is None else {"settle_quiet_ms": still}
    config = profiles.phone("virtual", option, virtual.serial, **defaults)
    return Phone(virtual.host, virtual.port, virtual.serial, config, profiles.apps)
