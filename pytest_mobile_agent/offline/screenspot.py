"""ScreenSpot: point at the element that an instruction means."""

import math
from pathlib import Path
from typing import Any

from ..specs.dataset import Dataset
from .cases import Case, Mark, Played, Question, Table, by_group, mean, mean_row
from .conventions import box_in, box_order, corners, in_name, units_of
from .moves import Move, Size, centre, inside
from .rows import PICTURE_KEYS, Row, read_rows

TITLE, COUNTED, HISTORY = "ScreenSpot", "examples", 0

_PLATFORMS = ("mobile", "desktop", "web")
_ELEMENTS = ("text", "icon")
_TOUCHES = ("click", "double_tap", "long_press", "type")


def read(spec: Dataset, path: Path) -> list[Case]:
    rows = read_rows(path)
    boxes = [box_in(row, "bbox", "box") for row in rows]
    units = units_of(spec, boxes, "boxes")
    limit = {"fractions": (1, 1), "thousandths": (1000, 1000)}.get(units)
    limits = [limit or _size(row) for row in rows]
    converted = all(row.key("img_size") and row.key("ui_type") for row in rows)
    order = box_order(spec, boxes, limits, "xyxy" if converted else "")
    platform = spec.platform or in_name(path, _PLATFORMS)
    cases = []
    for number, (row, numbers) in enumerate(zip(rows, boxes, strict=True)):
        box = corners(numbers, order)
        picture = row.text(*PICTURE_KEYS, needed=True)
        question = Question(picture, Move("click", centre(box), units=units), (box,), units)
        labels = {
            "platform": row.text("platform") or platform,
            "element": row.text("data_type", "ui_type"),
            "source": row.text("data_source"),
            "locale": row.text("language"),
        }
        name, instruction = row.text("id") or str(number), row.text("instruction", needed=True)
        cases.append(Case(name, instruction, [question], labels, row.text("app", "application")))
    return cases


def _size(row: Row) -> list[float] | None:
    return row.numbers("img_size", count=2) if row.key("img_size") else None


def flaw(question: Question) -> str | None:
    """Why no answer to it could be right."""
    left, top, right, bottom = box = question.boxes[0]
    if right < left or bottom < top:
        return "its box ends before it starts"
    return None if inside(centre(box), (0, 0, 1, 1)) else "its box lies outside the picture"


def mark(question: Question, got: Move, size: Size) -> Mark:
    box, point = question.boxes[0], got.point if got.kind in _TOUCHES else None
    return {
        "hit": bool(point and inside(point, box)),
        "distance": point and round(math.dist(point, centre(box)), 4),
        "box": box,
    }


def table(played: list[Played]) -> Table:
    rows = by_group(played, _figures)
    # The paper's average is over its cells, so that the larger ones do not weigh more.
    typed = all(each["element"] in _ELEMENTS for each in played)
    keys = _ELEMENTS if typed else ["all"]
    average = mean(row[key] for row in rows.values() for key in keys)
    if len(rows) > 1:
        rows["mean"] = mean_row(rows, [*_ELEMENTS, "all"])
    return Table({"text": "text", "icon": "icon", "all": "all"}, rows, average)


def _figures(played: list[Played]) -> dict[str, Any]:
    hits = [(each["element"], each["steps"][0]["hit"]) for each in played]
    cells = {kind: mean(hit for element, hit in hits if element == kind) for kind in _ELEMENTS}
    return cells | {"all": mean(hit for _, hit in hits), "count": len(hits)}
