import io
import pickle
import random
import struct
import zlib

import pytest
from PIL import Image, ImageDraw

from pytest_mobile_agent.vision.frame import Frame, encode
from pytest_mobile_agent.vision.png import SIGNATURE, read_reduced, read_rows, to_png


@pytest.mark.parametrize("size", [(1, 1), (1, 7), (7, 1), (333, 251)])
def test_a_picture_comes_back_pixel_for_pixel(size):
    noise = Image.frombytes("RGB", size, random.Random(0).randbytes(3 * size[0] * size[1]))
    Image.open(io.BytesIO(to_png(noise))).verify()
    assert Image.open(io.BytesIO(to_png(noise))).tobytes() == noise.tobytes()


def flat(size):
    picture = Image.new("RGB", size, "#fbfaff")
    for n in range(0, size[1], 7):
        picture.paste((n % 256, 9, 200), (n % size[0], n, n % size[0] + 5, n + 3))
    return picture


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1, 1), (30, 500), (160, 210), (720, 1601), (1080, 2400)])
def test_our_own_reader_agrees_with_pillows(size):
    picture = flat(size)
    ours, pillows = Frame.decode(to_png(picture)), Frame.decode(encode(picture, "PNG"))
    assert Image.open(io.BytesIO(ours.png)).tobytes() == picture.tobytes()
    assert ours.sample.tobytes() == pillows.sample.tobytes()
    assert ours.image.tobytes() == picture.tobytes()


def striped(seed):
    """Runs of equal rows of every length, some of which cross from one band to the next."""
    chance = random.Random(seed)
    picture, top = Image.new("RGB", (chance.randint(30, 90), chance.randint(90, 400))), 0
    while top < picture.height:
        rows, edge = chance.choice([1, 2, 4, 5, 6, 40, 130]), chance.randrange(picture.width)
        picture.paste(tuple(chance.randbytes(3)), (edge, top, picture.width, top + rows))
        top += rows
    return picture


@pytest.mark.parametrize("seed", range(20))
def test_repeated_rows_come_back_whole_sampled_and_reduced(seed):
    picture = striped(seed)
    png = to_png(picture)
    assert Image.open(io.BytesIO(png)).tobytes() == read_rows(png).tobytes() == picture.tobytes()
    assert Frame.decode(png).sample == Frame(picture).sample
    for factor in (1, 2, 3):
        assert read_reduced(png, factor) == picture.reduce(factor)


@pytest.mark.parametrize("filters", [(0, 2), (2, 0), (2, 2), (0, 1), (0, 3, 0), (0, 2, 4, 2)])
def test_another_writers_filters_are_not_taken_for_repeats(filters):
    def chunk(named):
        return struct.pack(">I", len(named) - 4) + named + struct.pack(">I", zlib.crc32(named))

    rows = b"".join(bytes([kind]) + b"\x07" * 60 for kind in filters * 10)
    header = struct.pack(">2I5B", 20, 10 * len(filters), 8, 2, 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(rows, 5), b"IEND"
    png = SIGNATURE + b"".join(map(chunk, chunks))
    assert Frame.decode(png).image.tobytes() == Image.open(io.BytesIO(png)).tobytes()


@pytest.mark.parametrize("kept", [30, 50, 300])
def test_a_png_that_was_cut_short_is_refused(kept):
    whole = to_png(flat((160, 210)))
    for data in (whole[:kept], whole[:kept] + whole[-12:]):
        with pytest.raises(ValueError, match="not a readable picture"):
            Frame.decode(data)


def test_a_screenshot_is_a_picture_of_its_own_and_is_encoded_again_once_drawn_on():
    frame = Frame(flat((160, 210)))
    assert Frame(frame.screenshot()).png is frame.png
    assert frame.screenshot() == frame.image == frame.screenshot()
    assert pickle.loads(pickle.dumps(frame.screenshot())) == frame.image
    drawn, poked = frame.screenshot(), frame.screenshot()
    ImageDraw.Draw(drawn).point((3, 4), "red")
    poked.load()[3, 4] = (255, 0, 0)
    for each in (drawn, poked):
        assert Frame.decode(Frame(each).png).image.getpixel((3, 4)) == (255, 0, 0)
    assert frame.image == flat((160, 210))
