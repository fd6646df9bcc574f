"""What every agent that calls a model shares: its options, its prompt and its token count."""

import hashlib
from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import Field, ValidationInfo, field_validator

from .. import actions
from ..llm.client import USUAL_SAMPLING, Message, ModelClient, Reply
from ..llm.options import ModelOptions
from ..specs.model import mistake
from .base import Decision


class ModelAgent:
    class Options(ModelOptions):
        prompt: str | None = Field(None, alias="prompt_file", description="Replaces our prompt.")

        @field_validator("prompt")
        @classmethod
        def _read(cls, name: str, info: ValidationInfo) -> str:
            try:
                return str(
                    (info.context or {})["path"].parent.joinpath(name).read_text("utf-8-sig")
                )
            except (OSError, UnicodeDecodeError) as error:
                raise mistake(f"cannot read the prompt as UTF-8 text: {error}") from None

    own_prompt: ClassVar[str] = ""
    sampling: ClassVar[Mapping[str, Any]] = USUAL_SAMPLING

    def __init__(self, options: Options) -> None:
        self.options = options
        self.client = ModelClient(options, "agent", self.sampling)
        self.prompt, self.prompt_source = (
            (options.prompt, "prompt_file") if options.prompt else self.default_prompt()
        )
        self._unreported: list[Reply] = []

    def default_prompt(self) -> tuple[str, str]:
        """The prompt, and where it is from."""
        return self.own_prompt, "pytest-mobile-agent"

    def facts(self) -> dict[str, Any]:
        """For the run's record."""
        digest = hashlib.sha256(self.prompt.encode()).hexdigest()[:16]
        return self.client.facts() | {"prompt": self.prompt_source, "prompt_hash": digest}

    def ask(self, messages: list[Message]) -> Reply:
        self._unreported.append(self.client.chat(messages))
        return self._unreported[-1]

    def tokens_spent(self) -> tuple[int | None, int | None]:
        """Prompt and completion tokens of every call since this was last asked."""
        replies, self._unreported = self._unreported, []
        return (
            sum(reply.prompt_tokens or 0 for reply in replies) or None,
            sum(reply.completion_tokens or 0 for reply in replies) or None,
        )

    def decision(
        self,
        action: actions.Action,
        thought: str | None,
        reply: Reply,
        details: Mapping[str, Any] | None = None,
    ) -> Decision:
        """`reply` is the one that the action was read from."""
        if isinstance(action, actions.Invalid) and reply.cut_off:
            action = actions.Invalid("the reply was cut off at max_tokens")
        thought = thought or reply.reasoning
        return Decision(action, thought, reply.text, *self.tokens_spent(), details or {})
