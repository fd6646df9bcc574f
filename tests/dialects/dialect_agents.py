"""Dialects built by name, as a run builds them."""

from pathlib import Path

from PIL import Image

from pytest_mobile_agent import Observation
from pytest_mobile_agent.agents import BUILT_IN
from pytest_mobile_agent.llm.client import Reply
from pytest_mobile_agent.specs.functions import load_callable
from pytest_mobile_agent.specs.model import validate


def build(name, url="http://127.0.0.1:9/v1", **options):
    kind = load_callable(BUILT_IN[name], None)
    path = Path("mobile_agent.yaml")
    return kind(validate(kind.Options, {"base_url": url, "model": "m", **options}, path, path=path))


def read(name, text, screen=(1080, 2400), *, reasoning=None, cut_off=False, **options):
    """The decision for one reply. No picture is encoded and nothing is sent."""
    agent = build(name, **options)
    agent.messages = lambda *_: []
    agent.picture = lambda _: b""
    agent.client.chat = lambda _: Reply(text, reasoning, cut_off, None, None)
    return agent.step(Observation("Do it.", Image.new("L", screen)))
