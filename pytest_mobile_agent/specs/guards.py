"""`guards:` in a task and in the profile file."""

from typing import Literal

from pydantic import Field

from .model import Spec

Risk = Literal["pay", "delete", "send", "privacy", "install"]


class Guards(Spec):
    allow: list[Risk] = Field([], description="Risky actions that the task needs.")
    forbid: list[Risk] = Field([], description="Risky actions that end the episode in every mode.")
