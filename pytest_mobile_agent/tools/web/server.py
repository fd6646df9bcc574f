"""Serving an app on loopback."""

import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from os import environ

import flask
from werkzeug.serving import WSGIRequestHandler, make_server

from ...errors import ConfigError

_LOOPBACK = "127.0.0.1"


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        """A log of requests would repeat the token, and bury the URL."""


@contextmanager
def serving(app: flask.Flask, port: int = 0) -> Iterator[str]:
    """Gives the URL, with its token."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise ConfigError(f"Cannot listen on port {port}: {error}. Pick another.") from None
    with listener:
        server = make_server(
            _LOOPBACK, port, app, threaded=True, request_handler=_Quiet, fd=listener.fileno()
        )
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://{_LOOPBACK}:{listener.getsockname()[1]}/?token={app.config['TOKEN']}"
        finally:
            server.shutdown()


def open_browser(url: str) -> None:
    """Only for a person at a desktop: a text browser would take over the terminal."""
    desktop = sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & set(environ)
    if desktop and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
