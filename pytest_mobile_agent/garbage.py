"""Keeps the garbage collector from going through modules, tasks or episodes again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_full_collections() -> Iterator[None]:
    """For work whose objects nearly all live to its end. Young garbage is still collected."""
    usual = gc.get_threshold()
    gc.set_threshold(*usual[:2], 1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
