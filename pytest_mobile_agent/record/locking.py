"""A lock on a file. The system frees it when its process dies, so none is ever stale."""

from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock


def held(path: Path, seconds: float = 0, **options: Any) -> BaseFileLock | None:
    """None if someone else still has it after `seconds`. Any thread may release it."""
    lock = FileLock(path, thread_local=False, **options)
    try:
        lock.acquire(timeout=seconds)
    except TimeoutError:
        return None
    return lock
