"""An ADB endpoint in front of one phone, which turns a program's commands into steps."""

from .recorder import Held, Recorder, Veil, Vet

__all__ = ["Held", "Recorder", "Veil", "Vet"]
