"""Drawing keeps little in memory, and gives the pixels that it would without that."""

import random
import string

import pytest
from PIL import Image, ImageDraw

from pytest_mobile_agent.virtual.display import DrawnFrame
from pytest_mobile_agent.virtual.ui import Box, Painter, fonts
from pytest_mobile_agent.virtual.ui.geometry import DENSITY, px
from pytest_mobile_agent.virtual.ui.paint import rasterise

LETTERS = (
    string.ascii_letters + string.digits + string.punctuation + "  é\u0301·¥—设置，。（青松）😀"
)


def test_an_ellipsis_stands_on_the_baseline():
    ellipsis, stop = (fonts.text_mask(text, 14, False).getbbox() for text in "….")
    assert ellipsis[3] == stop[3]


@pytest.mark.parametrize("size", [5, 13, 14.67, 21, 40])
def test_a_line_made_of_kept_glyphs_is_what_pillow_draws(size):
    dice, font = random.Random(size), fonts._font(px(size))
    texts = ["", " ", "jiffy AVATAR To", *("".join(dice.choices(LETTERS, k=12)) for _ in range(4))]
    for text in texts:
        assert fonts.text_width(text, size) == font.getlength(text) / DENSITY
        for bold in (False, True):
            ours = fonts.text_mask(text, size, bold)
            whole = Image.new("L", ours.size)
            for shift in range(3 if bold else 1):
                ImageDraw.Draw(whole).text((shift, ours.height * 0.76), text, 255, font, "ls")
            assert ours.tobytes() == whole.point(fonts._SIX_SHADES).tobytes(), text


def test_lines_are_kept_by_their_bytes():
    first = fonts.text_mask("first", 14, False)
    assert fonts.text_mask("first", 14, False) is first
    for number in range(8):
        fonts.text_mask(f"{number}{'W' * 60}", 40, False)  # a megabyte each
    assert fonts.text_mask("first", 14, False) is not first


def frame_with(colour, radius=9):
    painter = Painter(dark=False)
    painter.rect(Box(radius, 2, 25, 30), colour, radius, opacity=0.5)
    return DrawnFrame(tuple(painter.strokes), (120, 120))


def test_a_frame_is_drawn_over_the_last_one_only_if_nobody_holds_that():
    red, blue, green = frame_with("#ff0000"), frame_with("#0000ff", 3), frame_with("#00ff00", 12)
    held = red.image
    memory = blue.image.im
    assert green.image.im is memory
    for frame, pixels in [(red, held), (green, green.image), (blue, blue.image)]:
        assert pixels.tobytes() == rasterise(frame.strokes, (0, 0, 120, 120)).tobytes()
