"""Asking the model until its reply can be read, and never paying for one call twice."""

import hashlib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ..errors import JudgeError, RecordError
from ..i18n import R_
from ..llm.client import Message, ModelClient, Part, PicturesTooLarge, Reply
from ..record.models import Recorded
from . import prompts
from .base import Evidence

T = TypeVar("T")

_ASKS = 3


class Call(Recorded):
    """One call to the model, kept in the episode's folder under a hash of what was asked."""

    subject: str
    reply: str
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    server: str | None = None  # a hash of its URL: another may serve other weights by that name


class Caller:
    def __init__(self, client: ModelClient, use_cache: bool) -> None:
        self._client = client
        self._use_cache = use_cache
        self._server = hashlib.sha256(client.facts()["base_url"].encode()).hexdigest()[:16]
        self.counts: Counter[str] = Counter()  # "paid" and "cached"

    def ask(
        self,
        prompt: str,
        parts: list[Part],
        evidence: Evidence,
        subject: str,
        read: Callable[[str], T | None],
    ) -> tuple[T, Call]:
        language = prompts.LANGUAGES.get(evidence.episode.language, prompts.ANY_LANGUAGE)
        messages: list[Message] = [("system", [f"{prompt}\n{language}"]), ("user", parts)]
        name = f"judge_calls/{self._client.fingerprint(messages)[:32]}.json"
        if self._use_cache:
            with suppress(RecordError):  # not there, or damaged
                call = evidence.folder.record(name, Call)
                same_server = call.server in (None, self._server)
                if same_server and (answer := read(call.reply)) is not None:
                    self.counts["cached"] += 1
                    return answer, call
        answer, call = self._pay(messages, subject, read)
        # Only what could be read, or no later pass could do better.
        evidence.folder.add_record(name, call)
        return answer, call

    def _chat(self, messages: list[Message]) -> Reply:
        try:
            return self._client.chat(messages)
        except PicturesTooLarge:  # the client shrinks them from now on
            return self._client.chat(messages)

    def _pay(
        self, messages: list[Message], subject: str, read: Callable[[str], T | None]
    ) -> tuple[T, Call]:
        replies = []
        for _ in range(_ASKS):
            replies.append(self._chat(messages))
            self.counts["paid"] += 1
            # As it will be stored, since it is quoted in later prompts and so in their keys.
            text = replies[-1].text.encode(errors="replace").decode()
            if (answer := read(text)) is not None:
                return answer, Call(
                    subject=subject,
                    reply=text,
                    server=self._server,
                    prompt_tokens=sum(each.prompt_tokens or 0 for each in replies) or None,
                    completion_tokens=sum(each.completion_tokens or 0 for each in replies) or None,
                )
            messages += [("assistant", [text[:2000] or "..."]), ("user", [prompts.ASK_AGAIN])]
        advice = R_(" It was cut off: raise max_tokens.") if replies[-1].cut_off else ""
        raise JudgeError(
            R_(
                "The judge gave no readable {subject} in {tries} tries. Its last reply: "
                "{reply}{advice}",
                subject=subject,
                tries=_ASKS,
                reply=repr(text[:300]),
                advice=advice,
            )
        )
