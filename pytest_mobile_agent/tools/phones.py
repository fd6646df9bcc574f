"""Phones with their settings from the profile file."""

from contextlib import ExitStack

from ..device.addresses import Address
from ..device.phone import Phone
from ..specs.profiles import Profiles


def connect(address: Address, profiles: Profiles) -> Phone:
    config = profiles.phone(address.option, address.serial)
    return Phone(address.host, address.port, address.serial, config, profiles.apps)


def start_virtual(option: str, profiles: Profiles, cleanup: ExitStack) -> Phone:
    from ..virtual import VirtualPhone

    virtual = cleanup.enter_context(VirtualPhone(option.partition(":")[2]))
    still = virtual.profile.settle_quiet_ms
    defaults = {"reconnect_s": 5} | ({} if still is None else {"settle_quiet_ms": still})
    config = profiles.phone("virtual", option, virtual.serial, **defaults)
    return Phone(virtual.host, virtual.port, virtual.serial, config, profiles.apps)
