"""Finding the regions that move by themselves, from frames between which nobody acted."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod

from PIL import Image, ImageChops

from .compare import changed_pixels, is_cursor
from .frame import Frame
from .regions import Region, count, joined, moved_within, pieces

_CELL_SHARE = 0.014  # of the short side
_LARGEST_CELL = 16  # in a larger one, a single pixel rounds to nothing
_MOST_OF_A_SCREEN = 0.45  # with more left out, "nothing changed" would mean little
_AGAIN = 0.25  # of the pixels of a move, that must have moved before for it to be a repeat
_BANNER_WIDTH_SHARE = 0.5
_BANNER_HEIGHT_SHARE = 0.015  # a line of text, and no progress bar


def moves_between(a: Image.Image, b: Image.Image, status_bar_px: int | None) -> list[Region] | None:
    """The patches that differ. None if so much does that it is another screen."""
    if a.size != b.size:
        return None
    change = changed_pixels(a, b, status_bar_px)
    if not change.getbbox():
        return []
    if count(change) > _MOST_OF_A_SCREEN * a.width * a.height:
        return None
    cell = min(max(round(min(a.size) * _CELL_SHARE), 1), _LARGEST_CELL)
    found = [each for each in pieces(change, cell, reach=2) if not is_cursor(each, a)]
    return found if leave_enough(found, a) else None


def with_moves(regions: Sequence[Region], moves: Iterable[Region]) -> list[Region]:
    """Adds the patches of one pair of frames to what was seen before.

    Only pixels that move again count as another move: rows that load one by one never do.
    """
    patches = list(moves)
    groups: list[list[Region]] = []
    for region in (*regions, *patches):
        near = [group for group in groups if any(map(region.overlaps, group))]
        groups = [group for group in groups if not any(group is each for each in near)]
        groups.append([region, *(each for group in near for each in group)])
    fresh = set(map(id, patches))
    merged = []
    for group in groups:
        old = [each for each in group if id(each) not in fresh]
        new = [each for each in group if id(each) in fresh]
        whole = joined(group) if len(group) > 1 else group[0]
        if old and new:
            whole = replace(whole, moves=_moves_after(joined(old), joined(new)))
        merged.append(whole)
    return merged


def _moves_after(old: Region, new: Region) -> int:
    moved = moved_within(new, new.box)
    if count(ImageChops.darker(moved, moved_within(old, new.box))) >= _AGAIN * count(moved):
        return old.moves + 1
    return old.moves if joined([old, new]).area <= 1.5 * old.area else 1


def leave_enough(regions: Iterable[Region], screen: Image.Image | Frame) -> bool:
    """Whether enough of the screen is left to compare without the regions."""
    return sum(each.area for each in regions) <= _MOST_OF_A_SCREEN * prod(screen.size)


def has_spinner(regions: Iterable[Region], screen: Frame) -> bool:
    """Whether one of these regions, which never rest, may be a sign that the page is loading."""
    return not all(is_banner(each, screen) for each in regions)


def is_banner(region: Region, screen: Image.Image | Frame) -> bool:
    """Whether it has the shape of a banner, a ticker or a video, and not that of a spinner."""
    width, height = region.size
    wide = width >= _BANNER_WIDTH_SHARE * min(screen.size)
    return wide and _BANNER_HEIGHT_SHARE <= height / max(screen.size) <= _MOST_OF_A_SCREEN
