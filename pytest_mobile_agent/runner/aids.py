"""What an agent may ask for besides pixels. The results say which it had."""

from dataclasses import replace

from ..agents.base import Agent, Observation, ScreenElement
from ..device.phone import Phone
from ..device.tree import Element
from ..errors import ConfigError
from ..vision.ocr import read_text

AIDS = ("app", "tree", "ocr")
_FLAGS = (
    "checkable",
    "checked",
    "clickable",
    "focusable",
    "focused",
    "long-clickable",
    "scrollable",
    "selected",
)


def aids_of(agent: Agent) -> list[str]:
    wanted = getattr(agent, "aids", ())
    aids = sorted([wanted] if isinstance(wanted, str) else wanted)
    if not set(aids) <= set(AIDS) or {"tree", "ocr"} <= set(aids):
        raise ConfigError(f"An agent's `aids` may be app, and tree or ocr; not {aids}.")
    return aids


def with_aids(seen: Observation, aids: list[str], phone: Phone, app: str | None) -> Observation:
    elements = None
    if "tree" in aids:
        elements = tuple(_from_tree(each) for each in phone.ui_tree() if _worth_listing(each))
    elif "ocr" in aids:
        elements = tuple(ScreenElement(box, text) for text, box in read_text(seen.screenshot))
    return replace(seen, app=app if "app" in aids else None, elements=elements)


def _worth_listing(element: Element) -> bool:
    """Mere containers are left out, and so is a button that is listed by a part of it."""
    if _tells(element):
        return True
    parts = (part for child in element.children for part in child.walk())
    return element.is_("clickable") and not any(_tells(p) or p.is_("clickable") for p in parts)


def _tells(element: Element) -> bool:
    acts = any(element.is_(flag) for flag in ("checkable", "scrollable"))
    return bool(element.text or element.description or acts)


def _from_tree(element: Element) -> ScreenElement:
    flags = {flag for flag in _FLAGS if element.is_(flag)}
    if element.attributes.get("class", "").endswith("EditText"):
        flags.add("editable")
    description = element.description or element.attributes.get("hint", "")
    return ScreenElement(element.bounds, element.text, description, frozenset(flags))
