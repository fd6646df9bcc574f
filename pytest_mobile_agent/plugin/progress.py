"""Shows, in a serial run, which step the episode is on."""

import time
from contextlib import nullcontext
from typing import Any

import pytest

from ..report.text import printable

_LOG_EVERY_SECONDS = 2
_MAKE_ROOM = "\x1bD\x1bM"  # down and up: a scroll later would leave the saved position a line off
# Save the cursor, clear the next line, write dimly without wrapping, and go back.
_ON_THE_LINE_BELOW = "\x1b7\x1b[B\r\x1b[K\x1b[?7l\x1b[2m{}\x1b[0m\x1b[?7h\x1b8"


class Progress:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._name = ""
        self._last_logged = 0.0
        self._on_screen = False

    def begin(self, name: str) -> None:
        self._name, self._last_logged = printable(name), time.monotonic()

    def show(self, status: str) -> None:
        """A terminal gets one line, rewritten in place. A log gets a line now and then."""
        if not (terminal := self._terminal()):
            return
        if terminal.hasmarkup and self._is_a_tty():
            self._write(_MAKE_ROOM + _ON_THE_LINE_BELOW.format(f"{self._name}: {status}"))
            self._on_screen = True
        elif time.monotonic() - self._last_logged >= _LOG_EVERY_SECONDS:
            self.announce(status)

    def announce(self, status: str) -> None:
        self._last_logged = time.monotonic()
        self.end()
        self._write(f"\n  {self._name}: {status} ")

    def end(self) -> None:
        if self._on_screen:
            self._write(_ON_THE_LINE_BELOW.format(""))
        self._on_screen = False

    def _terminal(self) -> Any:
        if hasattr(self._config, "workerinput") or self._config.get_verbosity() < 0:
            return None
        return self._config.pluginmanager.get_plugin("terminalreporter")

    def _uncaptured(self) -> Any:
        capture = self._config.pluginmanager.get_plugin("capturemanager")
        return capture.global_and_fixture_disabled() if capture else nullcontext()

    def _is_a_tty(self) -> bool:
        with self._uncaptured():
            return bool(self._config.get_terminal_writer()._file.isatty())

    def _write(self, text: str) -> None:
        if self._terminal():
            with self._uncaptured():
                # Past pytest's writer, which would count the escapes as columns.
                stream = self._config.get_terminal_writer()._file
                encoding = getattr(stream, "encoding", None) or "utf-8"
                stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
                stream.flush()
