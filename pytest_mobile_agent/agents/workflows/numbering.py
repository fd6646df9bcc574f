"""Numbered boxes on a screenshot, so that a model can name an element."""

from PIL import Image, ImageDraw, ImageFont

from .base import View

GREEN = (0, 200, 0)


def numbered(view: View) -> Image.Image:
    picture = view.image.copy()
    draw = ImageDraw.Draw(picture)
    size = max(min(picture.size) // 36, 10)
    font = ImageFont.load_default(size)
    boxes = [[edge / view.scale[n % 2] for n, edge in enumerate(e.bounds)] for e in view.elements]
    for box in boxes:
        draw.rectangle(box, outline=GREEN, width=max(size // 10, 1))
    taken: list[tuple[float, float, float, float]] = []
    for index, (left, top, _, _) in enumerate(boxes):
        label = draw.textbbox((left, top), str(index), font, anchor="lt")
        # A list and its first row share a corner, and neither number may hide the other.
        while clash := next((each for each in taken if _overlap(each, label)), None):
            left = clash[2] + size / 2
            label = draw.textbbox((left, top), str(index), font, anchor="lt")
        taken.append(label)
        draw.rectangle((label[0] - 2, label[1] - 2, label[2] + 2, label[3] + 2), fill="white")
        draw.text((left, top), str(index), "black", font, anchor="lt")
    return picture


def _overlap(a: tuple[float, ...], b: tuple[float, ...]) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
