"""Counting the model calls that an agent makes, however deep inside it they are."""

from contextvars import ContextVar


class Tally:
    def __init__(self) -> None:
        self.calls = 0

    def take(self) -> int:
        """The calls since this was last asked."""
        calls, self.calls = self.calls, 0
        return calls


TALLY: ContextVar[Tally | None] = ContextVar("model calls", default=None)


def count_call() -> None:
    if tally := TALLY.get():
        tally.calls += 1
