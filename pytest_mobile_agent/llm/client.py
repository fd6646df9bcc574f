"""A model call on any API, with a deadline and bounded retries. No reply is trusted."""

import hashlib
import json
import logging
import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from PIL import Image

from ..errors import ModelError, ModelRefusesUs
from ..i18n import R_
from ..vision.frame import Frame, shrunk
from .apis import APIS
from .apis.base import BrokeOff, Json, Message, Part, Tool, Withheld
from .calls import STAND_IN, SentRequest, count_call, excused, note_outage, note_request
from .options import ModelOptions
from .replies import Reply
from .server_errors import ServerError
from .servers import MAKERS
from .throttle import LONGEST_PAUSE, PATIENCE_SECONDS, Throttle
from .transport import MAX_REPLY_BYTES, ErrorStatus, TooLong, exchange

__all__ = ["USUAL_SAMPLING", "Message", "ModelClient", "Part", "PicturesTooLarge", "Reply", "Tool"]

_LOG = logging.getLogger(__name__)

USUAL_SAMPLING = {"temperature": 0}  # no token limit, which would cut a reasoning model off
_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
_AMPLE_TOKENS = 32768  # asked for once a server has cut a reply off at a default of its own
_KNOWN_SIDES = {"api-inference.modelscope.cn": 2048, "api-inference.modelscope.ai": 2048}


class PicturesTooLarge(ModelError):
    """The server has named its limit, which `fitted` keeps to from now on.

    The caller asks again, since its prompt and its reading of points may depend on the size.
    """


class _Transient(Exception):
    """A failure that another try may not meet."""

    def __init__(self, message: str, reported: ServerError | None = None) -> None:
        super().__init__(message)
        self.reported = reported or ServerError(0, "")


class _CutShort(Exception):
    """The reply was cut off by a limit that the user did not set."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class ModelClient:
    """A client for one model."""

    def __init__(
        self, options: ModelOptions, role: str, sampling: Mapping[str, Any] = USUAL_SAMPLING
    ) -> None:
        """`sampling` is any fields of a chat request, `stream` too. The user's options win."""
        options.check(role)
        self._options = options
        self._key = options.api_key(role)
        self._secrets = [self._key, *MAKERS[options.api].keys_in_headers()]
        self._api = api = APIS[options.api](options, self._key)
        chosen = {"temperature": options.temperature, api.limit_name: options.max_tokens}
        chosen = {name: value for name, value in chosen.items() if value is not None}
        self.sampling = {**api.sampling(sampling), **chosen, **options.extra_body}
        self._asked_for = dict(self.sampling)  # before any that the server rejects are dropped
        self._users_limit = next(filter(None, map(self.sampling.get, _LIMITS)), None)
        known = _KNOWN_SIDES.get(urlsplit(options.url).hostname or "")
        sides = filter(None, [options.max_image_side, api.longest_side, known])
        self._longest_side = min(sides, default=None)

    def facts(self) -> dict[str, Any]:
        """What run.json says of it."""
        shown = self._options.model_dump(
            exclude={"prompt", "temperature", "max_tokens", "extra_body"}
        )
        if self._options.api == "chat":
            shown["api"] = None  # unset, so that it is the same judge as in any stored run
        return shown | {"base_url": self._options.url, "sampling": self.sampling}

    def fingerprint(self, messages: list[Message]) -> str:
        """A hash of all that decides the reply. The server's address and the key do not."""
        content = [
            (role, [p if isinstance(p, str) else [hashlib.sha256(p).hexdigest()] for p in parts])
            for role, parts in messages
        ]
        call = [self._options.model, self._asked_for, self._options.max_image_side, content]
        call += [] if self._options.api == "chat" else [self._options.api]
        return hashlib.sha256(json.dumps(call, sort_keys=True, default=str).encode()).hexdigest()

    def fitted(self, image: Image.Image) -> Image.Image:
        """The picture at the size at which it is sent, and which the model's points refer to."""
        side = self._longest_side or max(image.size)
        if most := self._api.most_pixels:
            # A little less, since the shorter side may be rounded up.
            fits = int(math.sqrt(most * max(image.size) / min(image.size))) - 2
            side = min(side, fits) if image.width * image.height > most else side
        return shrunk(image, side)

    def chat(self, messages: list[Message], tools: Sequence[Tool] = ()) -> Reply:
        fit = [(role, [*map(self._sendable, parts)]) for role, parts in messages]
        return self.send(self._api.request(fit, tools))

    def send(self, request: Json) -> Reply:
        """Sends a request that is in the API's own words, with pictures that are `fitted`."""
        api, model = self._options.api, self._options.model
        sent = SentRequest(api, model, _encodable(request), dict(self.sampling), self._key)
        if (stand_in := STAND_IN.get()) and (recorded := stand_in(sent)):
            return recorded
        note_request(sent)
        try:
            reply = sent.reply = self._whole_reply(sent.body)
        except ModelError as error:
            sent.error = str(error)
            if not isinstance(error, PicturesTooLarge):
                count_call()
                note_outage(str(error))
            raise
        finally:
            sent.sampling = dict(self.sampling)  # without what the server has rejected
        count_call()
        note_outage(None)
        return reply

    def _sendable(self, part: Part) -> Part:
        if isinstance(part, str) or not self._longest_side:
            return part
        image = Frame.decode(part).image
        fitted = self.fitted(image)
        return part if fitted is image else Frame(fitted).png

    def _whole_reply(self, request: Json) -> Reply:
        limited = any(map(self.sampling.get, _LIMITS))
        try:
            return self._with_retries(request)
        except _CutShort as cut:
            first = cut.reply
        why = self._about(
            R_(
                "was cut off after {count} tokens by a limit of the server's, at {text}. "
                "Raise that limit or the context length, or set a lower max_tokens to count "
                "such a reply against the model",
                count=first.completion_tokens or "an unknown number of",
                text=repr((first.text or first.reasoning or "")[-200:]),
            )
        )
        if limited:
            raise ModelError(why)
        self.sampling[self._api.limit_name] = _AMPLE_TOKENS
        try:
            reply = self._with_retries(request)
        except (_CutShort, ModelError) as error:
            for name in _LIMITS:
                self.sampling.pop(name, None)
            then = f" Asked for {_AMPLE_TOKENS}: {error}" if isinstance(error, ModelError) else ""
            raise ModelError(why + then) from None
        return replace(  # the first was paid for too
            reply,
            prompt_tokens=(first.prompt_tokens or 0) + (reply.prompt_tokens or 0) or None,
            completion_tokens=(first.completion_tokens or 0) + (reply.completion_tokens or 0)
            or None,
        )

    def _with_retries(self, request: Json) -> Reply:
        retries, tries = self._options.retries, 0
        throttle = Throttle(self._options.url, self._options.model)
        while True:
            with excused():
                throttle.wait()
            try:
                with excused(unless_it_works=True):
                    return self._try(request)
            except _Transient as failure:
                said, reported = str(failure), failure.reported
            if reported.is_throttle and retries:
                if throttle.waited >= PATIENCE_SECONDS:
                    raise self._given_up(
                        R_(
                            "{problem} (waited {seconds} s)",
                            problem=said,
                            seconds=f"{throttle.waited:.0f}",
                        ),
                        reported,
                    )
                throttle.back_off(reported.pause)
                continue
            tries += 1
            if tries > retries:
                raise ModelError(
                    self._about(R_("{problem} (tried {count} times)", problem=said, count=tries))
                )
            pause = 0.5 * 2 ** (tries - 1) if reported.pause is None else reported.pause
            with excused():
                time.sleep(min(pause, LONGEST_PAUSE))

    def _given_up(self, said: str, reported: ServerError) -> ModelError:
        if reported.is_over_quota:  # for so long that it is no limit per minute
            return ModelRefusesUs(
                self._about(R_("{problem}. Check the account's balance", problem=said))
            )
        return ModelError(self._about(said))

    def _try(self, request: Json) -> Reply:
        seconds, sent = self._options.timeout_s, dict(self.sampling)
        try:
            return self._read(exchange(lambda: self._api.fetch(request, sent), seconds))
        except ErrorStatus as answer:
            body = self._scrubbed(answer.body.decode(errors="replace"))
            reported = ServerError.read(answer.status, body, answer.retry_after)
        except TooLong:
            raise ModelError(self._about(f"sent over {MAX_REPLY_BYTES >> 20} MB")) from None
        except TimeoutError:
            raise _Transient(
                R_("gave no whole reply within {seconds} s", seconds=f"{seconds:g}")
            ) from None
        except ConnectionError as error:
            raise _Transient(R_("could not be reached: {error}", error=error)) from None
        if self._drop_rejected(reported, sent):
            return self._try(request)
        raise self._error_for(reported, sent)

    def _drop_rejected(self, reported: ServerError, sent: dict[str, Any]) -> bool:
        """Drops or renames a parameter that the server rejects, as OpenAI's reasoning models do.

        It goes by what was sent, since another thread may have dropped the same meanwhile.
        """
        if "max_tokens" in sent and reported.names("max_completion_tokens"):
            self.sampling["max_completion_tokens"] = sent["max_tokens"]
            self.sampling.pop("max_tokens", None)
            return True
        ours = [name for name in sent if name not in self._options.extra_body]
        rejected = (
            ["temperature"] if "temperature" in sent and reported.names("temperature") else []
        )
        rejected += filter(reported.rejects, ours)
        # vLLM's -1 means "off". Servers that refuse it do not all say what they refuse.
        explained = reported.to_check or reported.longest_side
        if "top_k" in ours and sent["top_k"] == -1 and reported.status in (400, 422):
            rejected += [] if explained else ["top_k"]
        if rejected:
            self.sampling.pop(rejected[0], None)
            # Logged, since under `-W error` a warning would pass for the agent's crash.
            _LOG.warning(self._about(f"takes no {rejected[0]}, so none is sent"))
        return bool(rejected)

    def _error_for(self, reported: ServerError, sent: dict[str, Any]) -> Exception:
        said = R_(
            "answered {status}: {words}",
            status=reported.status,
            words=" ".join(reported.words.split())[:400].rstrip("."),
        )
        if wrong := reported.to_check:
            return ModelRefusesUs(
                self._about(R_("{problem}. Check the {what}", problem=said, what=R_(wrong)))
            )
        if side := reported.longest_side:
            self._longest_side = min(side, self._longest_side or side)
            _LOG.warning(self._about(f"takes pictures of up to {side} pixels, so they are shrunk"))
            return PicturesTooLarge(self._about(said))
        for name in filter(reported.rejects, sent):
            return ModelRefusesUs(
                self._about(
                    R_("{problem}. Take {name} out of 'extra_body'", problem=said, name=name)
                )
            )
        if reported.is_transient or reported.is_throttle:
            return _Transient(said, reported)
        return ModelError(self._about(said))

    def _read(self, body: bytes) -> Reply:
        text = self._scrubbed(body.decode(errors="replace"))
        try:
            reply = self._api.read(text)
        except BrokeOff as ending:
            raise _Transient(R_("broke off its reply ({ending})", ending=ending)) from None
        except Withheld as ending:
            raise ModelError(
                self._about(R_("withheld its reply ({ending})", ending=ending))
            ) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._no_reply(text) from None
        if reply.cut_off and not self._at_users_limit(reply.completion_tokens or 0):
            raise _CutShort(reply)
        return reply

    def _at_users_limit(self, written: int) -> bool:
        """Whether the user's limit ended the reply, and not a full context. Assumed if unsure."""
        limit = self._users_limit
        return isinstance(limit, int) and limit > 0 and not 0 < written < 0.9 * limit

    def _no_reply(self, text: str) -> Exception:
        """The error for a body that holds no reply. Some gateways send their errors with a 200."""
        first = text.strip().removeprefix("data:").lstrip().partition("\n\ndata:")[0][:20_000]
        reported = ServerError.read(200, first)
        is_known = reported.to_check or reported.is_throttle or reported.longest_side
        if first.startswith("{") and '"choices"' not in text and is_known:
            return self._error_for(reported, {})
        return _Transient(
            R_(
                "sent no {expected}, but {text}",
                expected=self._api.reply_name,
                text=repr(text[:200]),
            )
        )

    def _scrubbed(self, text: str) -> str:
        """The text without the keys, which servers quote. A short one is a dummy, like EMPTY."""
        for secret in (each for each in self._secrets if len(each) >= 8):
            text = text.replace(secret, "[key]")
        return text

    def _about(self, problem: str) -> str:
        return self._scrubbed(
            R_(
                "The model {model} at {url} {problem}.",
                model=repr(self._options.model),
                url=self._options.url,
                problem=problem,
            )
        )


def _encodable(value: Any) -> Any:
    """The request without lone surrogates, which a model may have written and UTF-8 cannot."""
    if isinstance(value, dict):
        return {name: _encodable(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_encodable(each) for each in value]
    if isinstance(value, str) and not value.isascii():
        return value.encode(errors="replace").decode()
    return value
