"""How a model is reached, and which key may go there."""

import os
import re
from importlib.util import find_spec
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from pydantic import Field, field_validator

from ..errors import ConfigError
from ..specs.model import Spec, Text
from ..specs.yamlfile import typed
from .servers import MAKERS, ApiName


class ModelOptions(Spec):
    """A model's endpoint, limits and sampling, as a profile gives them."""

    model: Text = Field("", description="Its name on the server.")
    api: ApiName = Field("chat", description="That the server speaks.")
    base_url: str = Field("", description="Default: the server of the API's maker.")
    api_key_env: str | None = Field(None, description="The variable that holds the key.")
    timeout_s: float = Field(180, gt=0, le=3600, description="For one request, start to end.")
    retries: int = Field(
        3,
        ge=0,
        le=10,
        description="When the server fails. With 0, a rate limit is not waited out either.",
    )
    temperature: float | None = Field(None, description="Default: the agent's or judge's own.")
    max_tokens: int | None = Field(
        None, ge=1, description="Default: no limit. Set it for a model that repeats itself."
    )
    max_image_side: int | None = Field(None, ge=64, description="Pictures are shrunk to this.")
    extra_body: dict[str, Any] = Field({}, description="More fields for each request.")

    @field_validator("extra_body", mode="before")
    @classmethod
    def _typed(cls, body: Any) -> Any:
        return typed(body)

    @property
    def url(self) -> str:
        maker = MAKERS[self.api]
        return (self.base_url or maker.url_from_environment or maker.url).rstrip("/")

    @property
    def root(self) -> str:
        """The URL without its query, or the request's own path, as Azure's portal gives it."""
        path = re.split("[?#]", self.url)[0].rstrip("/")
        return re.sub(r"/(chat/completions|responses|messages)$", "", path)

    @property
    def api_version(self) -> str:
        """Azure's, from the URL's query."""
        return dict(parse_qsl(urlsplit(self.url).query)).get("api-version", "")

    def check(self, role: str) -> None:
        """Raises ConfigError if the model cannot be asked. `role` is "agent" or "judge"."""
        if not self.model:
            raise ConfigError(
                f"The {role} needs a model: pass --{role}-url and --{role}-model, or give "
                "'base_url' and 'model' in its profile."
            )
        try:
            parts = urlsplit(self.url)
            sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            sound = False
        if not sound:
            raise ConfigError(f"The {role}'s URL is not of the form http://HOST:PORT/v1.")
        takes_version = self.api in ("chat", "responses")
        is_version = takes_version and re.fullmatch(r"api-version=[\w.-]+", parts.query)
        if parts.username or parts.password or (parts.query and not is_version):
            raise ConfigError(
                f"The {role}'s URL holds a login or a query, which would be recorded. "
                f"Put the key in MOBILE_{role.upper()}_API_KEY."
            )
        if self.api != "chat" and self.extra_body.get("stream"):
            raise ConfigError(f"Only `api: chat` can stream. Take it out of the {role}'s options.")
        key = self.api_key(role)
        maker = MAKERS[self.api]
        if not key and self.url == maker.url:
            raise ConfigError(
                f"The {role} has no server: pass --{role}-url, or set {maker.key_variables[0]}."
            )
        if not (key.isascii() and key.isprintable()):
            raise ConfigError(f"The {role}'s API key has characters that no key has.")
        if not (find_spec(maker.module.partition(".")[0]) and find_spec(maker.module)):
            raise ConfigError(
                f"`api: {self.api}` needs its SDK: pip install 'pytest-mobile-agent[{self.api}]'."
            )

    def api_key(self, role: str) -> str:
        """The key that may go to this server; empty for one that needs none."""
        if self.api_key_env:
            if not (key := os.environ.get(self.api_key_env, "").strip()):
                raise ConfigError(f"The {role}'s key variable {self.api_key_env} is not set.")
            return key
        ours = os.environ.get(f"MOBILE_{role.upper()}_API_KEY", "").strip()
        makers = MAKERS[self.api].key_for(self.url)
        # Beside a maker's API, ours is likely to be the key of another agent's server.
        return (ours or makers) if self.api == "chat" else (makers or ours)
