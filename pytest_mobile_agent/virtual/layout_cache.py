"""Keeps the windows' layout for as long as the phone is only looked at.

A step takes a screenshot, may dump the tree, and then taps, all on one screen. Whatever is not
known to change nothing drops the layout.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from .storage import Storage

T = TypeVar("T")

# They change nothing that a screen shows, except through files, which the storage counts.
_ONLY_LOOK = {
    *("screencap", "uiautomator", "getprop", "pidof", "logcat", "log", "pma-idle", "pma-untouched"),
    *("true", ":", "echo", "printf", "test", "[", "grep"),
    *("cat", "ls", "find", "stat", "md5sum", "mkdir", "rm"),
}
_LOOK_WITH = {
    *(("content", "query"), ("settings", "get"), ("settings", "list")),
    *(("pm", "list"), ("ime", "list"), ("unzip", "-p")),
}


def only_looks(program: str, args: Sequence[str]) -> bool:
    if program == "dumpsys":
        return "battery" not in args  # which can also set the level
    if program == "wm":
        return len(args) == 1 and args[0] in ("size", "density")  # a second word would set it
    return program in _ONLY_LOOK or (program, *args[:1]) in _LOOK_WITH


class LayoutCache(Generic[T]):
    """The latest layout of one phone."""

    def __init__(self) -> None:
        self._kept: tuple[int, T] | None = None  # with the storage's version
        self._before: T | None = None
        self._is_in_use = self._may_keep = False

    def __reduce__(self) -> tuple[type["LayoutCache[T]"], tuple[()]]:
        return LayoutCache, ()

    @contextmanager
    def during(self, storage: Storage, *, looking: bool) -> Iterator[None]:
        """Goes round every use of the phone."""
        outer = self._is_in_use, self._may_keep
        self._may_keep = looking and (self._may_keep or not self._is_in_use)
        self._is_in_use = True
        if not self._may_keep:
            self._before, self._kept = self._current(storage), None
        try:
            yield
        finally:
            self._before = None
            self._is_in_use, self._may_keep = outer

    def get(self, storage: Storage, make: Callable[[], T]) -> T:
        if not self._may_keep:
            return make()
        if (layout := self._current(storage)) is None:
            layout = make()
            self._kept = storage.version, layout
        return layout

    def from_before(self) -> T | None:
        """The layout that the present use began with. Only its first action may rely on it."""
        before, self._before = self._before, None
        return before

    def _current(self, storage: Storage) -> T | None:
        return self._kept[1] if self._kept and self._kept[0] == storage.version else None
