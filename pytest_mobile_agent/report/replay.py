"""The HTML that goes into pytest-html. Text reaches the page only as data, or escaped by Jinja."""

import base64
import hashlib
import json
import os
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from ..actions import describe
from ..record.folder import EpisodeFolder
from ..vision.frame import Frame, encode, shrunk
from . import text

_EMBEDDED_SIDE = 1000


@cache
def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


@cache
def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}  # and in our own order
    return environment.from_string(_asset(name))


def overview(summary: dict[str, Any] | None) -> str:
    """The table of results, and the one definition of the player that every row uses."""
    return _template("overview.html").render(
        headline=summary and text.headline(summary),
        columns=text.COLUMNS,
        rows=text.rows(summary) if summary else [],
        by_rules=summary and "rules" in summary["judges"],
        aided=summary and any(agent["aids"] for agent in summary["agents"].values()),
        style=Markup(_asset("replay.css")),
        script=Markup(_asset("replay.js")),
    )


def replay(folder: EpisodeFolder, report: Path | None) -> str:
    """Pictures are linked relative to `report`, or embedded when that is None."""
    episode = folder.reviewed()
    data: dict[str, Any] = episode.model_dump() | {
        "outcome": episode.outcome,
        "ending": episode.ending,
        "grade": episode.grade,
        "agent_label": text.agent_label(episode.agent, episode.scripted, episode.aids),
    }
    names = [episode.reference_image]
    for step, shown in zip(episode.steps, data["steps"], strict=True):
        shown["summary"] = describe(step.action)
        # Python's JSON allows NaN, which would stop the browser from reading the whole episode.
        shown["details"] = json.loads(json.dumps(step.details), parse_constant=str)
        names += [step.marked, step.after]
    present = [name for name in dict.fromkeys(names) if name and (folder.path / name).is_file()]
    data["pictures"], data["sources"] = {}, {}
    for name in present:
        # An unmarked step shows the same picture as the step before it; it is embedded once.
        source = name if report else hashlib.sha256(folder.picture(name)).hexdigest()[:12]
        data["pictures"][name] = source
        if source not in data["sources"]:
            data["sources"][source] = (
                _link(folder.path / name, report) if report else _embed(folder, name)
            )
    return _template("replay.html").render(data=data)


def _link(picture: Path, report: Path) -> str:
    try:
        return quote(Path(os.path.relpath(picture, report.parent)).as_posix())
    except ValueError:  # on another drive
        return picture.as_uri()


def _embed(folder: EpisodeFolder, name: str) -> str:
    small = shrunk(Frame.decode(folder.picture(name)).image, _EMBEDDED_SIDE)
    return f"data:image/jpeg;base64,{base64.b64encode(encode(small, 'JPEG', quality=75)).decode()}"
