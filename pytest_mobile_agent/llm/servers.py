"""Each API's usual server, the variables that name its key, and the package that speaks it."""

import os
import re
from dataclasses import dataclass
from typing import Literal

ApiName = Literal["chat", "responses", "anthropic", "gemini"]

_HOLDS_A_KEY = re.compile("auth|key|token|secret", re.IGNORECASE)  # a header's name


@dataclass(frozen=True)
class Maker:
    """The company whose API it is."""

    url: str
    url_variable: str
    key_variables: tuple[str, ...]
    module: str
    headers_variable: str = ""  # whose lines its SDK adds to every request
    account_headers: tuple[tuple[str, str], ...] = ()  # each with its variable

    @property
    def url_from_environment(self) -> str:
        return os.environ.get(self.url_variable, "").rstrip("/")

    def _is_at(self, url: str) -> bool:
        return url in (self.url, f"{self.url}/v1", f"{self.url}/v1beta", self.url_from_environment)

    def headers_for(self, url: str) -> dict[str, str]:
        """The headers that its SDK takes from the environment, in lower case, if for `url`."""
        if not self._is_at(url):
            return {}
        named = {name.lower(): os.environ.get(variable) for name, variable in self.account_headers}
        listed = {name.lower(): value for name, value in self._listed_headers().items()}
        return {name: value for name, value in named.items() if value} | listed

    def headers_not_for(self, url: str) -> tuple[str, ...]:
        """The names of the environment's headers, which may hold a key, unless it is for `url`."""
        return () if self._is_at(url) else (*dict(self.account_headers), *self._listed_headers())

    def keys_in_headers(self) -> list[str]:
        """The keys among the environment's headers, without a scheme such as Bearer."""
        listed = self._listed_headers().items()
        return [value.rpartition(" ")[2] for name, value in listed if _HOLDS_A_KEY.search(name)]

    def _listed_headers(self) -> dict[str, str]:
        lines = os.environ.get(self.headers_variable, "").split("\n")
        pairs = (line.split(":", 1) for line in lines if ":" in line)
        return {name.strip(): value.strip() for name, value in pairs}

    def key_for(self, url: str) -> str:
        """The key in the maker's own variable, which goes only to the server that it is for."""
        if not self._is_at(url):
            return ""
        keys = (os.environ.get(name, "").strip() for name in self.key_variables)
        return next(filter(None, keys), "")


_OPENAI = Maker(
    "https://api.openai.com/v1",
    "OPENAI_BASE_URL",
    ("OPENAI_API_KEY",),
    "openai",
    "OPENAI_CUSTOM_HEADERS",
    (("OpenAI-Organization", "OPENAI_ORG_ID"), ("OpenAI-Project", "OPENAI_PROJECT_ID")),
)
MAKERS: dict[ApiName, Maker] = {
    "chat": _OPENAI,
    "responses": _OPENAI,
    "anthropic": Maker(
        "https://api.anthropic.com",
        "ANTHROPIC_BASE_URL",
        ("ANTHROPIC_API_KEY",),
        "anthropic",
        "ANTHROPIC_CUSTOM_HEADERS",
    ),
    "gemini": Maker(
        "https://generativelanguage.googleapis.com",
        "GOOGLE_GEMINI_BASE_URL",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        "google.genai",
    ),
}
