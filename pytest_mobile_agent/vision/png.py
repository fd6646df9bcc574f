"""A quick PNG writer for screenshots, and a reader for what it writes.

Rows are compressed in bands that do not refer to each other, so a band can be used again.
Half of a screen's rows repeat the one above. Those are not given to the compressor at all.
"""

import re
import struct
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageChops
from zlib_ng import zlib_ng

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BAND_ROWS = 96
_LEVEL, _PALETTE_LEVEL = 5, 6
_NONE = b"\x00"
_SUB = b"\x01"  # the filter that stores each byte's difference from the pixel to its left
_UP = b"\x02"  # the same from the pixel above, which leaves only zeros of a repeated row
_LONG_RUN = re.compile(_UP + b"{4,}")  # fewer do not pay for starting the compressor anew
_RUN = re.compile(_UP + b"+")
_PHOTO_SHARE = 0.25  # flat colours and text shrink to less, and do best with no filter
_ADLER_BASE = 65521
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x5e", b"\x03\x00"
_HEADER = struct.Struct(">2I5B")
_RGB = (8, 2, 0, 0, 0)  # bits, colour type, compression, filter method, interlacing
_PALETTE = 3
_DATA_AT = 41


class Band(NamedTuple):
    """Some rows, compressed. The checksum and the length are of the rows before that."""

    data: bytes
    adler: int
    length: int


def to_png(image: Image.Image) -> bytes:
    """Encodes an RGB picture."""
    return from_bands(image.size, (band_of(image.crop(box)) for box in band_boxes(image.size)))


def to_palette_png(image: Image.Image) -> bytes:
    """Encodes a picture of mode P. Unlike Pillow's writer, it lets other threads run meanwhile."""
    header = _HEADER.pack(*image.size, 8, _PALETTE, 0, 0, 0)
    colours = b"PLTE" + bytes(image.getpalette() or ())
    rows = _NONE + image.tobytes("raw", "P", image.width + 1)[:-1]
    return _file(b"IHDR" + header, colours, _data_chunk(_compressed(rows, _PALETTE_LEVEL)))


def band_boxes(size: tuple[int, int]) -> Iterator[tuple[int, int, int, int]]:
    width, height = size
    for top in range(0, height, BAND_ROWS):
        yield 0, top, width, min(top + BAND_ROWS, height)


def band_of(rows: Image.Image) -> Band:
    plain = _packed(rows, _NONE)
    if len(plain.data) < _PHOTO_SHARE * plain.length:
        return plain
    left = rows.crop((-1, 0, rows.width - 1, rows.height))
    filtered = _packed(ImageChops.subtract_modulo(rows, left), _SUB)
    return min(plain, filtered, key=lambda each: len(each.data))


def _packed(rows: Image.Image, filter_byte: bytes) -> Band:
    stride = 3 * rows.width + 1
    padded = bytearray(filter_byte) + rows.tobytes("raw", "RGB", stride)
    padded[::stride] = filter_byte * (rows.height + 1)  # a row's padding starts the next row
    data = memoryview(padded)[:-1]
    filters = filter_byte + b"".join(
        _UP if padded.startswith(data[at - stride : at], at) else filter_byte
        for at in range(stride, len(data), stride)
    )
    parts, done = [], 0
    for run in _LONG_RUN.finditer(filters):
        parts.append(_compressed(data[done : run.start() * stride], _LEVEL))
        parts.append(_repeats(stride, len(run[0])))
        done = run.end() * stride
    if done < len(data):
        parts.append(_compressed(data[done:], _LEVEL))
    return _joined(parts)


@lru_cache(maxsize=4 * BAND_ROWS)
def _repeats(stride: int, count: int) -> Band:
    return _compressed(_UP.ljust(stride, b"\0") * count, _LEVEL, zlib_ng.Z_RLE)


def _compressed(data: bytes | memoryview, level: int, strategy: int = 0) -> Band:
    deflate = zlib_ng.compressobj(level, wbits=-zlib_ng.MAX_WBITS, strategy=strategy)
    packed = deflate.compress(data) + deflate.flush(zlib_ng.Z_SYNC_FLUSH)
    return Band(packed, zlib_ng.adler32(data), len(data))


def _joined(bands: Iterable[Band]) -> Band:
    parts, low, high, length = [], 1, 0, 0
    for band in bands:
        parts.append(band.data)
        high = (high + (band.adler >> 16) + band.length * (low - 1)) % _ADLER_BASE
        low = (low + (band.adler & 0xFFFF) - 1) % _ADLER_BASE
        length += band.length
    return Band(b"".join(parts), high << 16 | low, length)


def from_bands(size: tuple[int, int], bands: Iterable[Band]) -> bytes:
    return _file(b"IHDR" + _HEADER.pack(*size, *_RGB), _data_chunk(_joined(bands)))


def _data_chunk(rows: Band) -> bytes:
    return b"".join([b"IDAT", _ZLIB_HEADER, rows.data, _LAST_BLOCK, struct.pack(">I", rows.adler)])


def _file(*chunks: bytes) -> bytes:
    return SIGNATURE + b"".join(map(_chunk, (*chunks, b"IEND")))


def _chunk(named: bytes) -> bytes:
    return struct.pack(">I", len(named) - 4) + named + struct.pack(">I", zlib_ng.crc32(named))


def may_be_ours(png: bytes) -> bool:
    """Whether the file begins and ends as one of `to_png` does."""
    if png[_DATA_AT - 4 : _DATA_AT + 2] != b"IDAT" + _ZLIB_HEADER:
        return False
    size = size_of(png)
    start = SIGNATURE + _chunk(b"IHDR" + _HEADER.pack(*size, *_RGB))
    return all(size) and png.startswith(start) and png.endswith(_chunk(b"IEND"))


def read_rows(png: bytes, nth: int = 1) -> Image.Image | None:
    """The middle row of every `nth`, of a whole PNG as `to_png` writes most. Else None."""
    pixels = bytearray()
    try:
        for rows in _rows_by_band(png, nth):
            pixels += rows
    except _NotOurs:
        return None
    width, height = size_of(png)
    return Image.frombytes("RGB", (width, height // nth), pixels)


def read_reduced(png: bytes, factor: int) -> Image.Image | None:
    """What `read_rows(png).reduce(factor)` gives, without ever holding the whole picture."""
    if BAND_ROWS % factor:
        return None
    width, height = size_of(png)
    small = Image.new("RGB", (ceil(width / factor), ceil(height / factor)))
    try:
        for number, rows in enumerate(_rows_by_band(png, 1)):
            band = Image.frombytes("RGB", (width, len(rows) // (3 * width)), rows)
            small.paste(band.reduce(factor), (0, number * BAND_ROWS // factor))
    except _NotOurs:
        return None
    return small


class _NotOurs(Exception):
    """The PNG has a photo in it, is another writer's or is damaged, and so is left to Pillow."""


def _rows_by_band(png: bytes, nth: int) -> Iterator[bytes]:
    if not may_be_ours(png):
        raise _NotOurs
    width, height = size_of(png)
    stride, inflate, data = 3 * width + 1, zlib_ng.decompressobj(), png[_DATA_AT:]
    wanted = range(nth // 2, height // nth * nth, nth)
    with suppress(zlib_ng.error):  # type: ignore[arg-type]
        for _, top, _, bottom in band_boxes((width, height)):
            band = inflate.decompress(data, (bottom - top) * stride)
            data, filters, view = inflate.unconsumed_tail, band[::stride], memoryview(band)
            if len(band) != (bottom - top) * stride or not _is_plain(band, filters, stride):
                raise _NotOurs
            rows = wanted[bisect_left(wanted, top) : bisect_left(wanted, bottom)]
            starts = (filters.rfind(_NONE, 0, row - top + 1) * stride for row in rows)
            yield b"".join([view[at + 1 : at + stride] for at in starts])
        if not inflate.decompress(data, 1) and inflate.eof:
            return
    raise _NotOurs


def _is_plain(band: bytes, filters: bytes, stride: int) -> bool:
    """Whether each row has no filter, or is the same as one above it in the band."""
    if not filters.startswith(_NONE) or filters.strip(_NONE + _UP):
        return False
    repeats, runs = _repeated_rows(stride, len(filters)), _RUN.finditer(filters)
    return all(band.startswith(repeats[: len(e[0]) * stride], e.start() * stride) for e in runs)


@lru_cache(maxsize=4)
def _repeated_rows(stride: int, count: int) -> memoryview:
    return memoryview(_UP.ljust(stride, b"\0") * count)


def size_of(png: bytes) -> tuple[int, int]:
    width, height = struct.unpack_from(">2I", png, 16)
    return width, height


def has_palette(picture: bytes) -> bool:
    return picture.startswith(SIGNATURE) and picture[25:26] == bytes([_PALETTE])
