"""Records the requests that an agent makes through our model client."""

import base64
import hashlib
import re
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from ..agents.base import Observation
from ..llm.calls import SentRequest, Tally
from ..record.folder import EpisodeFolder
from ..record.models import Episode
from ..record.requests import PICTURE, ModelRequest, RequestLog, Told
from ..vision.frame import Frame
from ..vision.png import SIGNATURE
from .guards.redaction import HIDDEN

_DATA_URL = re.compile(r"data:image/\w+;base64,(?=[A-Za-z0-9+/]{16})")
_SECRET_NAME = re.compile(r"api.?key|secret|password|authorization|(^|[_-])(key|token)$", re.I)
_STRUCTURE = ("role", "type")
_SHORTEST_KEY = 8  # a shorter one is a dummy, like EMPTY


class RequestRecorder:
    """Collects the requests of one episode.

    They are written when it ends, since redaction may learn a secret after it was first sent.
    """

    def __init__(self, episode: Episode, folder: EpisodeFolder) -> None:
        self._episode, self._folder = episode, folder
        self._requests: list[ModelRequest] = []
        self._pictures: dict[str, str | None] = {}  # file names, by the hash of the data
        self._turn: tuple[int, int, Observation, Tally] | None = None

    def begin_turn(self, seen: Observation, tally: Tally) -> None:
        """The requests that `tally` gets from now on are about this observation."""
        self._collect()
        self._turn = len(self._episode.steps), len(self._episode.discarded), seen, tally

    def write(self, mask: Callable[[str], str] | None) -> None:
        """Call it once the episode's own record is masked."""
        self._collect()
        if not self._requests:
            return
        requests = _redacted(self._requests, self._episode, mask) if mask else self._requests
        RequestLog.of(requests, redacted=mask is not None).write(self._folder)
        self._folder.deliver()

    def _collect(self) -> None:
        if self._turn is None:
            return
        step, discards, seen, tally = self._turn
        discarded = self._episode.discarded[discards:]
        screen = discarded[0].picture if discarded else f"step_{step}.png"
        requests = tally.take_requests()  # in any case, or they would pile up
        for sent in requests if self._folder.is_written else ():
            sampling = {
                k: "[key]" if _SECRET_NAME.search(k) else v for k, v in sent.sampling.items()
            }
            self._requests.append(
                ModelRequest(
                    step=step,
                    discarded=bool(discarded),
                    api=sent.api,
                    model=sent.model,
                    sampling=self._stored(sampling, sent, screen),
                    body=self._stored(sent.body, sent, screen),
                    reply=self._stored(sent.reply and asdict(sent.reply), sent, screen),
                    error=sent.error,
                    told=Told(**self._stored(_told(seen), sent, screen)),
                )
            )

    def _stored(self, value: Any, sent: SentRequest, screen: str) -> Any:
        """A copy with references for its pictures, and without the key."""
        if isinstance(value, dict):
            kind = str(value.get("media_type") or value.get("mimeType"))
            return {
                name: self._reference(each, screen)
                if name == "data" and kind.startswith("image/") and isinstance(each, str)
                else self._stored(each, sent, screen)
                for name, each in value.items()
            }
        if isinstance(value, list | tuple):
            return [self._stored(each, sent, screen) for each in value]
        if not isinstance(value, str):
            return value
        if url := _DATA_URL.match(value):
            return self._reference(value[url.end() :], screen)
        return value.replace(sent.key, "[key]") if len(sent.key) >= _SHORTEST_KEY else value

    def _reference(self, data: str, screen: str) -> dict[str, str | None]:
        digest = hashlib.sha256(data.encode(errors="replace")).hexdigest()[:16]
        if digest not in self._pictures:
            try:
                self._pictures[digest] = self._keep(base64.b64decode(data), digest, screen)
            except ValueError:  # a model's text may only look like a picture
                self._pictures[digest] = None
        return {PICTURE: self._pictures[digest]}

    def _keep(self, picture: bytes, digest: str, screen: str) -> str | None:
        """The picture's file: the step's screenshot, unless the agent resized it or drew on it."""
        if not (self._folder.path / screen).exists():
            return None  # as for a dataset, whose pictures stay where they are
        if not picture.startswith(SIGNATURE):
            is_jpeg = picture.startswith(b"\xff\xd8")
            return self._folder.add_picture(f"sent_{digest}.jpg", picture) if is_jpeg else None
        if _same_pixels(picture, self._folder.picture(screen)):
            return screen
        return self._folder.add_picture(f"sent_{digest}.png", picture)


def _same_pixels(one: bytes, other: bytes) -> bool:
    size = slice(16, 24)  # in a PNG's header
    if one == other or one[size] != other[size]:
        return one == other
    return Frame.decode(one).image.tobytes() == Frame.decode(other).image.tobytes()


def _told(seen: Observation) -> dict[str, Any]:
    elements = seen.elements and [asdict(e) | {"flags": sorted(e.flags)} for e in seen.elements]
    return {
        "instruction": seen.instruction,
        "steps_left": seen.steps_left,
        "today": seen.today,
        "elements": elements,
    }


def _redacted(
    requests: list[ModelRequest], episode: Episode, mask: Callable[[str], str]
) -> list[ModelRequest]:
    """Masked copies.

    What was typed into a password field may be too short to be recognised, and any later text may
    quote it. So from that reply on, only text that was there before is kept.
    """
    typed = [(step.index, step.action) for step in episode.steps]
    typed += [(each.step, each.action) for each in episode.discarded]
    hidden_from = min((n for n, action in typed if action.get("text") == HIDDEN), default=None)
    if hidden_from is not None:  # the action may be a later one of an earlier step's reply
        hidden_from = max((each.step for each in requests if each.step <= hidden_from), default=0)
    harmless: set[str] = set()

    def remember(text: str) -> str:
        harmless.add(text)
        return mask(text)

    def if_known(text: str) -> str:
        return mask(text) if text in harmless or not text else HIDDEN

    def masked(request: ModelRequest, is_first_of_step: bool) -> ModelRequest:
        is_safe = hidden_from is None or request.step < hidden_from
        asked_safely = is_safe or (request.step == hidden_from and is_first_of_step)
        question = request.model_dump(include={"body", "told"})
        answer = request.model_dump(include={"reply", "error"})
        return ModelRequest(
            **request.model_dump(exclude={*question, *answer}),
            **_rewritten(question, remember if asked_safely else if_known),
            **_rewritten(answer, remember if is_safe else if_known),
        )

    firsts = [n == 0 or requests[n - 1].step != each.step for n, each in enumerate(requests)]
    for request, is_first in zip(requests, firsts, strict=True):
        masked(request, is_first)  # so that every secret is known before any is masked
    return list(map(masked, requests, firsts))


def _rewritten(value: Any, rewrite: Callable[[str], str], name: str = "") -> Any:
    if name in (PICTURE, "steps_left", "bounds", "flags") or name.endswith("_tokens"):
        return value
    if isinstance(value, dict):
        return {key: _rewritten(each, rewrite, key) for key, each in value.items()}
    if isinstance(value, list):
        return [_rewritten(each, rewrite) for each in value]
    if type(value) is int:  # a model may give a phone number as one
        return value if (text := rewrite(str(value))) == str(value) else text
    return rewrite(value) if isinstance(value, str) and name not in _STRUCTURE else value
