"""An episode for the player. Text reaches the page only as data, or escaped by Jinja."""

import base64
import hashlib
import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..actions import describe
from ..record.folder import EpisodeFolder
from ..record.models import Episode
from ..vision.frame import Frame, encode, shrunk
from . import text
from .templates import asset, template

_EMBEDDED_SIDE = 1000


def player() -> str:
    """The one definition of the player, which a page of replays needs once."""
    return f"<style>{asset('replay.css')}</style><script>{asset('replay.js')}</script>"


def overview(summary: None) -> str:
    """What a page with replays and no results begins with."""
    return player()


def replay(folder: EpisodeFolder, report: Path | None) -> str:
    """Pictures are linked relative to `report`, or embedded when that is None."""
    return template("replay.html").render(data=replay_data(folder.reviewed(), folder, report))


def replay_data(episode: Episode, folder: EpisodeFolder | None, report: Path | None) -> Any:
    data: dict[str, Any] = episode.model_dump() | {
        "outcome": episode.outcome,
        "ending": episode.end if episode.offline else episode.ending,
        "grade": episode.grade,
        "agent_label": text.agent_label(episode.agent, episode.scripted, episode.aids),
    }
    names = [episode.reference_image]
    for step, shown in zip(episode.steps, data["steps"], strict=True):
        shown["summary"] = describe(step.action)
        # Python's JSON allows NaN, which would stop the browser from reading the whole episode.
        if step.details:
            shown["details"] = json.loads(json.dumps(step.details), parse_constant=str)
        names += [step.marked, step.after]
    data["pictures"], data["sources"] = {}, {}
    if folder is None:
        return data
    linked = report and link(folder.path, report)
    for name in dict.fromkeys(names):
        if not (name and os.path.isfile(os.path.join(folder.path, name))):
            continue
        # An unmarked step shows the same picture as the step before it; it is embedded once.
        source = name if linked else hashlib.sha256(folder.picture(name)).hexdigest()[:12]
        data["pictures"][name] = source
        if source not in data["sources"]:
            data["sources"][source] = f"{linked}/{quote(name)}" if linked else _embed(folder, name)
    return data


def link(path: Path, report: Path) -> str:
    try:
        return quote(Path(os.path.relpath(path, report.parent)).as_posix())
    except ValueError:  # on another drive
        return path.as_uri()


def _embed(folder: EpisodeFolder, name: str) -> str:
    small = shrunk(Frame.decode(folder.picture(name)).image, _EMBEDDED_SIDE)
    return f"data:image/jpeg;base64,{base64.b64encode(encode(small, 'JPEG', quality=75)).decode()}"
