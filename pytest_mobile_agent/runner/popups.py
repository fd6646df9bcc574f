"""Interruptions between steps: injecting them, and dismissing those that are known to be safe."""

from collections.abc import Mapping
from typing import Any

from ..device.phone import Phone
from ..device.settle import Sight
from ..record.models import Episode


class Popups:
    def __init__(self, phone: Phone, episode: Episode, options: Mapping[str, Any]) -> None:
        self.extra_steps = 0

    def before_step(self, sight: Sight) -> Sight:
        """The screen that the agent is to see."""
        return sight
