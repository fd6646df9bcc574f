"""Keeps a run small and its garbage collection short. A pytest plugin, registered under --agent."""

import ctypes
import gc
from collections.abc import Generator
from contextlib import suppress

import pytest

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_MANY_ITEMS = 200


def keep_the_heap_small() -> None:
    """A frame is 10 MB, and the virtual phone draws each on a new thread.

    glibc gives threads heaps of their own, and learns to put frames in them, where small things
    then pin the holes: a worker would settle at over twice its real size.
    """
    with suppress(AttributeError, OSError, TypeError):  # another C library
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 4 << 20)
        mallopt(_M_TRIM_THRESHOLD, 8 << 20)  # the line above has fixed it at 128 KB


@pytest.hookimpl(wrapper=True)
def pytest_collection(session: pytest.Session) -> Generator[None, object, object]:
    """Tasks live to the end, so looking through them for garbage only takes time."""
    usual = gc.get_threshold()
    gc.set_threshold(*usual[:2], 1_000_000)
    try:
        return (yield)
    finally:
        gc.set_threshold(*usual)
        gc.freeze()
        if len(session.items) < _MANY_ITEMS:  # with more, that would add a second to the exit
            session.config.add_cleanup(gc.unfreeze)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, object]:
    """An agent and its screenshots lie in reference cycles.

    Python counts objects and not bytes, so it would let hundreds of episodes pile up.
    """
    result = yield
    if "phone_lease" in getattr(item, "fixturenames", ()):
        gc.collect()
    return result
