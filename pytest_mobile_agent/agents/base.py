"""What an agent is given, and what it gives back."""

from dataclasses import dataclass
from typing import Protocol

from PIL import Image

from ..actions import Action


@dataclass(frozen=True)
class PastStep:
    action: Action
    thought: str | None = None
    refused: str | None = None  # why the action could not be done


@dataclass(frozen=True)
class Observation:
    """All that an agent knows. It never holds a check or a solution."""

    instruction: str
    screenshot: Image.Image
    index: int = 0
    history: tuple[PastStep, ...] = ()
    user_reply: str | None = None  # to an AskUser in the step before


@dataclass(frozen=True)
class Decision:
    """An action, with what the replay shows of how it came about."""

    action: Action
    thought: str | None = None
    raw: str | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Agent(Protocol):
    """Built anew for each episode."""

    def step(self, seen: Observation) -> Action | Decision: ...
