"""Chat completions, as OpenAI and the many servers that copy it have them."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..options import ModelOptions
from ..replies import Reply, ToolCall, joined_calls, with_calls
from ..servers import MAKERS
from ..transport import http_settings
from .base import Api, BrokeOff, Json, Message, Part, Tool, Withheld, data_url, tokens

if TYPE_CHECKING:
    import httpx2

_BROKE_OFF = ("abort", "error", "network_error", "insufficient_system_resource")
_FILTERED = ("content_filter", "sensitive")
_REASONING = ("reasoning_content", "reasoning", "thinking")


@lru_cache(maxsize=16)
def _client(root: str) -> "httpx2.Client":
    import httpx2

    return httpx2.Client(limits=httpx2.Limits(), **http_settings(root))  # any number at once


class ChatApi(Api):
    """`api: chat`. It does without OpenAI's SDK, which takes longer to import than all the rest."""

    reply_name = "chat completion"

    def __init__(self, options: ModelOptions, key: str) -> None:
        super().__init__(options, key)
        self._client = _client(options.root)
        headers = {"accept": "application/json", "authorization": f"Bearer {self.key}"}
        if options.api_version:  # Azure's versioned endpoints take the key in a header of their own
            headers["api-key"] = self.key
        self._headers = headers | MAKERS[options.api].headers_for(options.url)

    def sampling(self, usual: Mapping[str, Any]) -> Json:
        return dict(usual)

    def request(self, messages: Sequence[Message], tools: Sequence[Tool]) -> Json:
        turns = [{"role": role, "content": _content(parts)} for role, parts in messages]
        offered = [{"type": "function", "function": vars(tool)} for tool in tools]
        return {"messages": turns, "tools": offered} if tools else {"messages": turns}

    def fetch(self, request: Json, sampling: Json) -> bytes:
        options = self.options
        return self._client.post(
            f"{options.root}/chat/completions",
            params={"api-version": options.api_version} if options.api_version else None,
            headers=self._headers,
            json={"model": options.model, **request, **sampling},
            timeout=options.timeout_s,
        ).content

    def read(self, body: str) -> Reply:
        data = json.loads(body) if body.lstrip().startswith("{") else _joined(body)
        choice = data["choices"][0]
        content, reasoning, calls = _contents(choice["message"])
        ending = choice.get("finish_reason")
        if ending in _BROKE_OFF:
            raise BrokeOff(ending)
        if ending in _FILTERED:
            raise Withheld(ending)
        prompt, completion, total = (
            tokens(data.get("usage"), f"{side}_tokens")
            for side in ("prompt", "completion", "total")
        )
        if total and prompt:  # Gemini counts reasoning only in the total
            completion = max(completion or 0, total - prompt)
        if ending == "stop" and not (content.strip() or calls):
            # A reasoning parser files a whole reply as reasoning if it has no </think>.
            content = reasoning
            reasoning = ""
        text, declined = with_calls(content, calls), bool(choice["message"].get("refusal"))
        return Reply(
            text, reasoning or None, ending == "length", prompt, completion, calls, declined
        )


def _content(parts: list[Part]) -> str | list[Json]:
    if len(parts) == 1 and isinstance(parts[0], str):
        return parts[0]
    return [
        {"type": "text", "text": part}
        if isinstance(part, str)
        else {"type": "image_url", "image_url": {"url": data_url(part)}}
        for part in parts
    ]


def _contents(message: dict[str, Any]) -> tuple[str, str, tuple[ToolCall, ...]]:
    """A message's text, reasoning and tool calls."""
    content = message.get("content") or message.get("refusal") or ""
    reasoning = next(filter(None, map(message.get, _REASONING)), "")
    if isinstance(content, list):
        reasoning = reasoning or "".join(_text_of(part.get("thinking")) for part in content)
    functions = [each["function"] for each in message.get("tool_calls") or ()]
    functions = functions or list(filter(None, [message.get("function_call")]))
    return _text_of(content), str(reasoning), tuple(map(ToolCall.read, functions))


def _text_of(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part.get("text") or "" for part in content)
    return str(content or "")


def _joined(events: str) -> dict[str, Any]:
    """A streamed reply, as the one object that it would otherwise have been."""
    lines = [line[5:].strip() for line in events.split("\n") if line.startswith("data:")]
    chunks = [json.loads(line) for line in lines if line != "[DONE]"]
    choices = [chunk["choices"][0] for chunk in chunks if chunk.get("choices")]
    endings = [choice["finish_reason"] for choice in choices if choice.get("finish_reason")]
    if not choices or not (endings or "[DONE]" in lines) or any(c.get("error") for c in chunks):
        raise ValueError("the stream broke off")
    deltas = [choice.get("delta") or {} for choice in choices]
    message: dict[str, Any] = {
        name: "".join(delta.get(name) or "" for delta in deltas)
        for name in ("content", "refusal", *_REASONING)
    }
    message["tool_calls"] = joined_calls(deltas)
    usage = next((chunk["usage"] for chunk in reversed(chunks) if chunk.get("usage")), None)
    return {
        "choices": [{"message": message, "finish_reason": "".join(endings[-1:])}],
        "usage": usage,
    }
