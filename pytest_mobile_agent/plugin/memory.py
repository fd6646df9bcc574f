"""Gives freed frames back to the system.

A frame is 10 MB, and the virtual phone draws each on a new thread. glibc gives threads heaps of
their own, and keeps what is freed in them: a worker would settle at twice its real size.
"""

import ctypes
from contextlib import suppress

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    _glibc("mallopt", _M_ARENA_MAX, 1)


def give_back() -> None:
    _glibc("malloc_trim", 0)


def _glibc(function: str, *arguments: int) -> None:
    with suppress(AttributeError, OSError, TypeError):  # another C library
        getattr(ctypes.CDLL(None), function)(*arguments)
