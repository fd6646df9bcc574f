"""What the client needs of an API."""

import base64
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from ..options import ModelOptions
from ..replies import Reply
from ..servers import MAKERS

Part = str | bytes  # text, or a PNG or JPEG
Message = tuple[str, list[Part]]
Json = dict[str, Any]


@dataclass(frozen=True)
class Tool:
    """A function that the model may call."""

    name: str
    description: str
    parameters: Json  # a JSON schema


class BrokeOff(Exception):
    """The server, and not the model, ended the reply. Another try may do."""


class Withheld(Exception):
    """The server's filter kept the reply back."""


class Api(ABC):
    """One API."""

    reply_name: ClassVar[str]
    limit_name: ClassVar[str] = "max_tokens"
    # Pictures over these would be shrunk by the server, which would shift every point.
    longest_side: ClassVar[int | None] = None
    most_pixels: ClassVar[int | None] = None

    def __init__(self, options: ModelOptions, key: str) -> None:
        """Imports its client library, which a run without a model need not pay for."""
        self.options, self.key = options, key or "none"
        self.withheld_headers = MAKERS[options.api].headers_not_for(options.url)

    def sampling(self, usual: Mapping[str, Any]) -> Json:
        """The fields to send unless the user says otherwise. `usual` is the agent's own.

        Those are for open models. The makers' reasoning models refuse them, or do worse with them.
        """
        return {}

    @abstractmethod
    def request(self, messages: Sequence[Message], tools: Sequence[Tool]) -> Json:
        """The request's messages and tools."""

    @abstractmethod
    def fetch(self, request: Json, sampling: Json) -> bytes:
        """Sends the request, and gives the body of the reply."""

    @abstractmethod
    def read(self, body: str) -> Reply:
        """The reply, with `cut_off` at any limit.

        Raises BrokeOff, Withheld, or whatever a body of another shape leads to.
        """


def overriding(names: Sequence[str], key: str, omit: object) -> Json:
    """Default headers that take these out, by the SDK's `omit`. Those for a key get ours."""
    ours = {"authorization": f"Bearer {key}", "x-api-key": key}
    return {name: ours.get(name.lower(), omit) for name in names}


def media_type(picture: bytes) -> str:
    return "image/jpeg" if picture.startswith(b"\xff\xd8") else "image/png"


def in_base64(picture: bytes) -> str:
    return base64.b64encode(picture).decode()


def data_url(picture: bytes) -> str:
    return f"data:{media_type(picture)};base64,{in_base64(picture)}"


def system_text(messages: Sequence[Message]) -> str:
    parts = (part for role, parts in messages if role == "system" for part in parts)
    return "\n\n".join(part for part in parts if isinstance(part, str))


def tokens(usage: object, *names: str) -> int | None:
    """The sum of these counts. None if the server gave none that is sound."""
    given = [usage.get(name) for name in names] if isinstance(usage, dict) else []
    sound = [count for count in given if type(count) is int and 0 <= count < 2**53]
    return sum(sound) if sound else None
