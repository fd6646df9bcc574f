"""The guards' part in a pytest run: on the controller and on every worker."""

from .session import MobileSession


def start(session: MobileSession) -> None:
    pass
