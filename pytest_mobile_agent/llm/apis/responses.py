"""OpenAI's Responses API. Nothing is stored there, so each request has the whole conversation."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from ..options import ModelOptions
from ..replies import Reply, ToolCall, with_calls
from ..transport import ErrorStatus, http_settings
from .base import Api, BrokeOff, Json, Message, Part, Tool, Withheld, data_url, overriding, tokens

if TYPE_CHECKING:
    import openai


@lru_cache(maxsize=16)
def connect(root: str, api_version: str, key: str, withheld: tuple[str, ...]) -> "openai.OpenAI":
    import openai

    headers = overriding(withheld, key, openai.Omit())
    return openai.OpenAI(
        base_url=root,
        api_key=key,
        max_retries=0,
        http_client=openai.DefaultHttpxClient(**http_settings(root)),
        # Azure's versioned endpoints take the key in a header of their own.
        default_query={"api-version": api_version} if api_version else None,
        default_headers=headers | {"api-key": key} if api_version else headers,
    )


class ResponsesApi(Api):
    """`api: responses`."""

    reply_name = "response"
    limit_name = "max_output_tokens"

    def __init__(self, options: ModelOptions, key: str) -> None:
        super().__init__(options, key)
        self._sdk = connect(options.root, options.api_version, self.key, self.withheld_headers)

    def request(self, messages: Sequence[Message], tools: Sequence[Tool]) -> Json:
        items = [message(role, parts) for role, parts in messages]
        return {"input": items, "tools": [*map(function, tools)]} if tools else {"input": items}

    def fetch(self, request: Json, sampling: Json) -> bytes:
        with self._sdk.responses.with_streaming_response.create(
            model=self.options.model,
            store=False,
            timeout=self.options.timeout_s,
            extra_body=sampling,
            **request,
        ) as response:
            return b"".join(response.iter_bytes())

    def read(self, body: str) -> Reply:
        data = json.loads(body)
        items, cut_off = data["output"], _is_cut_off(data)
        parts = [part for item in items if item["type"] == "message" for part in item["content"]]
        text = "\n".join(part.get("text") or part.get("refusal") or "" for part in parts)
        reasoning = "\n".join(
            part["text"]
            for item in items
            if item["type"] == "reasoning"
            for part in item.get("summary") or item.get("content") or ()
        )
        calls = tuple(filter(None, map(_call, items)))
        return Reply(
            with_calls(text, calls),
            reasoning or None,
            cut_off,
            tokens(data.get("usage"), "input_tokens"),
            tokens(data.get("usage"), "output_tokens"),
            calls,
            any(part["type"] == "refusal" for part in parts),
            items,
        )


def message(role: str, parts: Sequence[Part], detail: str = "auto") -> Json:
    if role == "assistant":
        return {"role": role, "content": "".join(p for p in parts if isinstance(p, str))}
    content = [
        {"type": "input_text", "text": part}
        if isinstance(part, str)
        else {"type": "input_image", "image_url": data_url(part), "detail": detail}
        for part in parts
    ]
    return {"role": role, "content": content}


def function(tool: Tool) -> Json:
    return {"type": "function", "strict": False, **vars(tool)}


def _is_cut_off(data: Json) -> bool:
    """Raises for an ending that is neither the model's own nor a token limit."""
    if error := data.get("error"):
        code = str(error.get("code"))
        if "policy" in code:
            raise Withheld(code)
        http_status = {"server_error": 500, "rate_limit_exceeded": 429}.get(code, 400)
        raise ErrorStatus(http_status, json.dumps(error).encode())
    status = data.get("status") or "completed"
    reason = (data.get("incomplete_details") or {}).get("reason")
    if reason == "content_filter":
        raise Withheld(reason)
    if status != "completed" and reason != "max_output_tokens":
        raise BrokeOff(reason or status)
    return bool(reason == "max_output_tokens")


def _call(item: Json) -> ToolCall | None:
    if item["type"] == "function_call":
        return ToolCall.read(item, str(item["call_id"]))
    if item["type"] == "computer_call":
        given = {"actions": item.get("actions") or [*filter(None, [item.get("action")])]}
        if checks := item.get("pending_safety_checks"):
            given["pending_safety_checks"] = [dict(check) for check in checks]
        return ToolCall("computer", given, str(item["call_id"]))
    return None
