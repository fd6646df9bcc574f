"""Chat completions with a deadline and bounded retries. Nothing a server sends is trusted."""

import base64
import hashlib
import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import openai

from ..errors import ModelError, ModelRefusesUs
from ..vision.frame import Frame, shrunk
from .options import ModelOptions

MAX_REPLY_BYTES = 8 * 1024 * 1024
_LONGEST_PAUSE = 60
_RETRIED_STATUSES = (408, 409, 425, 429)

USUAL_SAMPLING = {"temperature": 0, "max_tokens": 2048}

Part = str | bytes  # text, or a PNG or JPEG
Message = tuple[str, list[Part]]


@dataclass(frozen=True)
class Reply:
    text: str
    reasoning: str | None
    cut_off: bool
    prompt_tokens: int | None
    completion_tokens: int | None


class _Passing(Exception):
    """A failure that another try may not meet."""

    def __init__(self, message: str, pause: float | None = None) -> None:
        super().__init__(message)
        self.pause = pause


@lru_cache(maxsize=16)
def _connect(url: str, key: str) -> openai.OpenAI:
    # A proxy named in the environment cannot reach this machine's loopback.
    local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    http = openai.DefaultHttpxClient(trust_env=not local)
    return openai.OpenAI(base_url=url, api_key=key or "none", max_retries=0, http_client=http)


class ModelClient:
    def __init__(
        self, options: ModelOptions, role: str, sampling: Mapping[str, Any] = USUAL_SAMPLING
    ) -> None:
        """`sampling` is any fields of the request, `stream` too. The user's options win."""
        options.check(role)
        self._options, self._key = options, options.api_key(role)
        self._openai = _connect(options.url, self._key)
        chosen = options.model_dump(include={"temperature", "max_tokens"}, exclude_none=True)
        self.sampling = {**sampling, **chosen, **options.extra_body}
        self._asked_for = dict(self.sampling)  # before any that the server rejects are dropped

    def facts(self) -> dict[str, Any]:
        """For the run's record."""
        shown = self._options.model_dump(
            exclude={"prompt", "temperature", "max_tokens", "extra_body"}
        )
        return shown | {"base_url": self._options.url, "sampling": self.sampling}

    def fingerprint(self, messages: list[Message]) -> str:
        """Of all that decides the reply. The server's address and the key do not."""
        content = [
            (role, [p if isinstance(p, str) else [hashlib.sha256(p).hexdigest()] for p in parts])
            for role, parts in messages
        ]
        call = [self._options.model, self._asked_for, self._options.max_image_side, content]
        return hashlib.sha256(json.dumps(call, sort_keys=True, default=str).encode()).hexdigest()

    def chat(self, messages: list[Message]) -> Reply:
        payload = [{"role": role, "content": self._content(parts)} for role, parts in messages]
        tries = 0
        while True:
            try:
                return self._read(self._request(payload))
            except _Passing as failure:
                tries += 1
                if tries > self._options.retries:
                    raise ModelError(self._about(f"{failure} (tried {tries} times)")) from None
                pause = 0.5 * 2 ** (tries - 1) if failure.pause is None else failure.pause
            time.sleep(min(pause, _LONGEST_PAUSE))

    def _content(self, parts: list[Part]) -> str | list[dict[str, Any]]:
        if len(parts) == 1 and isinstance(parts[0], str):
            return _encodable(parts[0])
        return [
            {"type": "text", "text": _encodable(part)}
            if isinstance(part, str)
            else {"type": "image_url", "image_url": {"url": self._data_url(part)}}
            for part in parts
        ]

    def _data_url(self, picture: bytes) -> str:
        if limit := self._options.max_image_side:
            image = Frame.decode(picture).image
            picture = Frame(shrunk(image, limit)).png if max(image.size) > limit else picture
        kind = "jpeg" if picture.startswith(b"\xff\xd8") else "png"
        return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"

    def _request(self, messages: list[Any]) -> bytes:
        seconds = self._options.timeout_s
        deadline, body = time.monotonic() + seconds, bytearray()
        try:
            # The client's timeout is for each read, so a trickling reply is cut off here.
            with self._openai.chat.completions.with_streaming_response.create(
                model=self._options.model,
                messages=messages,
                timeout=seconds,
                extra_body=self.sampling,
            ) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise ModelError(self._about(f"sent over {MAX_REPLY_BYTES >> 20} MB"))
                    if time.monotonic() > deadline:
                        raise _Passing(f"gave no whole reply within {seconds:g} s")
        except openai.APIStatusError as error:
            if error.status_code == 400 and self._drop_rejected(error.message):
                return self._request(messages)
            raise self._for_status(error) from None
        except (ModelError, _Passing):
            raise
        except Exception as error:  # the HTTP library's own errors come through unwrapped mid-reply
            if "timeout" in type(error).__name__.lower():
                raise _Passing(f"gave no whole reply within {seconds:g} s") from None
            raise _Passing(f"could not be reached: {error.__cause__ or error}") from None
        return bytes(body)

    def _drop_rejected(self, complaint: str) -> bool:
        """OpenAI's reasoning models take no temperature, and another name for the token limit."""
        if "max_completion_tokens" in complaint and "max_tokens" in self.sampling:
            self.sampling["max_completion_tokens"] = self.sampling.pop("max_tokens")
            return True
        return "temperature" in complaint and self.sampling.pop("temperature", None) is not None

    def _for_status(self, error: openai.APIStatusError) -> Exception:
        status = error.status_code
        said = f"answered {status}: {self._scrubbed(str(error.body or error.message))[:400]}"
        if status in (401, 403, 404) or error.code == "insufficient_quota":
            wrong = "URL (it usually ends in /v1) and the model's name" if status == 404 else "key"
            return ModelRefusesUs(self._about(f"{said}. Check the {wrong}"))
        if status >= 500 or status in _RETRIED_STATUSES:
            wait = error.response.headers.get("retry-after", "")
            return _Passing(said, float(wait) if wait.replace(".", "", 1).isdecimal() else None)
        return ModelError(self._about(said))

    def _read(self, body: bytes) -> Reply:
        text = self._scrubbed(body.decode(errors="replace"))
        try:
            data = json.loads(text) if text.lstrip().startswith("{") else _joined(text)
            choice = data["choices"][0]
            message = choice["message"]
            content = message.get("content") or message.get("refusal") or ""
            if isinstance(content, list):
                content = "".join(part.get("text") or "" for part in content)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise _Passing(f"sent no chat completion, but {text[:200]!r}") from None
        usage = data["usage"] if isinstance(data.get("usage"), dict) else {}
        prompt, completion = (
            count if isinstance(count := usage.get(f"{side}_tokens"), int) else None
            for side in ("prompt", "completion")
        )
        reasoning = message.get("reasoning_content") or message.get("reasoning")
        cut_off = choice.get("finish_reason") == "length"
        return Reply(
            str(content), str(reasoning) if reasoning else None, cut_off, prompt, completion
        )

    def _scrubbed(self, text: str) -> str:
        """Servers quote a key back. One of a few letters is a stand-in such as EMPTY."""
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text

    def _about(self, problem: str) -> str:
        return self._scrubbed(
            f"The model {self._options.model!r} at {self._options.url} {problem}."
        )


def _joined(events: str) -> dict[str, Any]:
    """A streamed reply, as the one object that it would otherwise have been."""
    lines = [line[5:].strip() for line in events.split("\n") if line.startswith("data:")]
    chunks = [json.loads(line) for line in lines if line != "[DONE]"]
    choices = [chunk["choices"][0] for chunk in chunks if chunk.get("choices")]
    endings = [choice["finish_reason"] for choice in choices if choice.get("finish_reason")]
    if not choices or not (endings or "[DONE]" in lines) or any(c.get("error") for c in chunks):
        raise ValueError("the stream broke off")
    message = {
        name: "".join((choice.get("delta") or {}).get(name) or "" for choice in choices)
        for name in ("content", "refusal", "reasoning_content", "reasoning")
    }
    usage = next((chunk["usage"] for chunk in reversed(chunks) if chunk.get("usage")), None)
    return {
        "choices": [{"message": message, "finish_reason": "".join(endings[-1:])}],
        "usage": usage,
    }


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
