"""The on-screen keyboard, and what keys do to a text field."""

from functools import partial
from typing import Any

from ..app import Host
from ..profiles import STOCK_KEYBOARD
from ..ui import Column, Entry, Handler, Icon, Row, Text, TextField, Widget, icon_button
from . import pinyin, selection

_LETTERS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SYMBOLS = ("1234567890", "@#$_&-+()", "/\"':;!?")
_TYPING_KEYS = {"SPACE": " ", "COMMA": ",", "PERIOD": ".", "MINUS": "-", "AT": "@", "PLUS": "+"}
_KEY: dict[str, Any] = {"height": 46, "radius": 7}
_CHINESE_MARKS = str.maketrans(",.:;!?()", "，。：；！？（）")
_MOST_LETTERS = 40
_CANDIDATE: dict[str, Any] = {"id": "candidate", "font": 20, "height": 40, "pad": (10, 0)}
_ARROW_WIDTH = 36


class Keyboard:
    """On a Chinese phone its letters spell pinyin. Key events and helpers type past that."""

    def __init__(self, android: Host) -> None:
        self._android = android
        self._shifted = False
        self._symbols = False
        self._chinese = android.chinese
        self._letters = ""  # of pinyin, until a candidate is picked
        self._letters_for: Entry | None = None
        self._page = 0  # of the candidates

    @property
    def current(self) -> str:
        return self._android.settings["secure"].get("default_input_method", "")

    def press(self, field: TextField, key: str) -> None:
        if key in ("ENTER", "NUMPAD_ENTER"):
            if field.max_lines > 1:
                field.edit("\n")
            elif field.on_submit:
                field.on_submit()
            else:
                self._android.windows.keyboard_up = False
        elif key == "DEL":
            field.edit(erase=1)
        elif key == "PASTE":
            field.edit(self._android.clipboard)
        elif key in ("CUT", "COPY"):
            selection.copy(self._android.windows.front, field, cut=key == "CUT")
        elif key == "FORWARD_DEL":
            start, end = field.entry.selection
            field.entry.select(start, max(end, start + 1))
            field.edit()
        elif (offset := _moved_by(key, field.entry)) is not None:
            field.entry.select(offset)
        elif key in _TYPING_KEYS or len(key) == 1:
            field.edit(_TYPING_KEYS.get(key, key.lower()))

    def build(self, field: TextField, width: float) -> Widget:
        if self.current != STOCK_KEYBOARD:
            return Text("ADB Keyboard {ON}", font=12, centred=True, height=24, bg="container")
        erase = self._special("backspace_outline", partial(self._erase, field))
        enter = self._special("keyboard_return", partial(self._enter, field))
        enter.bg, enter.colour = "primary", "on_primary"
        if field.numeric:
            rows = [self._keys(field, each) for each in ("123-", "456", "789", "*0#")]
            rows[1].append(Row(self._keys(field, "+."), gap=5, grow=1))
            rows[2].append(erase)
            rows[3].append(enter)
            erase.grow = enter.grow = 1
        else:
            rows = [self._keys(field, each) for each in (_SYMBOLS if self._symbols else _LETTERS)]
            shift = "arrow_up_bold" if self._shifted else "arrow_up_bold_outline"
            rows[1] = [Widget(grow=0.4), *rows[1], Widget(grow=0.4)]
            rows[2] = [self._special(shift, partial(self._flip, "_shifted")), *rows[2], erase]
            page = Text("ABC" if self._symbols else "?123", font=14, centred=True, grow=1.5, **_KEY)
            page.bg = "tint"
            page.on_tap = partial(self._flip, "_symbols")
            comma, space, stop = self._keys(field, ", .")
            space.grow = 5
            rows.append([page, comma, space, stop, enter])
            if self._android.chinese and not field.password:
                space.grow = 4
                rows[-1].insert(2, self._language_key(field))
        bar = self._candidates(field, width - 10) if self._spelt(field) else None
        keys = [Row(row, gap=5) for row in rows]
        return Column([bar, *keys], gap=9, pad=(5, 10), bg="container")

    def _language_key(self, field: TextField) -> Widget:
        def switch() -> None:
            self._commit(field, self._spelt(field), len(self._letters))
            self._chinese = not self._chinese

        label = "中" if self._chinese else "英"
        return Text(label, font=16, centred=True, grow=1, bg="tint", on_tap=switch, **_KEY)

    def _candidates(self, field: TextField, width: float) -> Widget:
        pages: list[list[Widget]] = [[]]
        room = left = width - 2 * _ARROW_WIDTH
        for candidate in pinyin.candidates(self._letters):
            word = Text(candidate.text, **_CANDIDATE)
            word.on_tap = partial(self._commit, field, *candidate)
            if word.size(room)[0] > left and pages[-1]:
                pages.append([])
                left = room
            pages[-1].append(word)
            left -= word.size(room)[0]

        def arrow(icon: str, desc: str, page: int) -> Widget:
            turn = partial(setattr, self, "_page", page)
            look = {"width": _ARROW_WIDTH, "height": 40, "enabled": 0 <= page < len(pages)}
            return icon_button(icon, desc, turn, **look)

        row = [
            Row(pages[self._page], grow=1),
            arrow("chevron_left", "上一页", self._page - 1),
            arrow("chevron_right", "下一页", self._page + 1),
        ]
        return Column([Text(self._letters, font=13, colour="primary", pad=(10, 0)), Row(row)])

    def _spells_pinyin(self, field: TextField) -> bool:
        return self._chinese and not (field.password or field.numeric)

    def _spelt(self, field: TextField) -> str:
        return self._letters if self._letters_for is field.entry else ""

    def _spell(self, field: TextField, letters: str) -> None:
        self._letters, self._letters_for, self._page = letters[:_MOST_LETTERS], field.entry, 0

    def forget_letters(self) -> None:
        self._letters = ""

    def _commit(self, field: TextField, text: str, letters: int) -> None:
        """Types `text` in place of the first so many letters."""
        self._spell(field, self._spelt(field)[letters:])
        if text:
            field.edit(text)

    def _erase(self, field: TextField) -> None:
        if letters := self._spelt(field):
            self._spell(field, letters[:-1])
        else:
            self.press(field, "DEL")

    def _enter(self, field: TextField) -> None:
        if letters := self._spelt(field):
            self._commit(field, letters, len(letters))
        else:
            self.press(field, "ENTER")

    def _keys(self, field: TextField, characters: str) -> list[Widget]:
        look: dict[str, Any] = {"font": 20, "centred": True, "grow": 1, "bg": "card", **_KEY}
        shown = characters.upper() if self._shifted else characters
        if self._spells_pinyin(field):
            shown = shown.translate(_CHINESE_MARKS)
        return [Text(each, on_tap=partial(self._type, field, each), **look) for each in shown]

    def _special(self, icon: str, on_tap: Handler) -> Icon:
        return Icon(icon, colour="text", grow=1.5, bg="tint", on_tap=on_tap, **_KEY)

    def _type(self, field: TextField, character: str) -> None:
        self._shifted = False
        letters = self._spelt(field)
        if self._spells_pinyin(field) and character.islower():
            self._spell(field, letters + character)
            return
        if letters:  # any other key takes the first candidate, and a space does no more
            first = next(iter(pinyin.candidates(letters)), (letters, len(letters)))
            self._commit(field, *first)
        if not (letters and character == " "):
            field.edit(character)

    def _flip(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))


def _moved_by(key: str, entry: Entry) -> int | None:
    """Where the key puts the cursor, if it is one that moves it. Lines end at line breaks."""
    text, (start, end) = entry.text, entry.selection
    line_start = text.rfind("\n", 0, start) + 1
    line_end = f"{text}\n".index("\n", end)
    column = start - line_start
    match key:
        case "DPAD_LEFT":
            return start if start < end else start - 1
        case "DPAD_RIGHT":
            return end if start < end else end + 1
        case "MOVE_HOME":
            return line_start
        case "MOVE_END":
            return line_end
        case "DPAD_UP" if line_start:
            return min(text.rfind("\n", 0, line_start - 1) + 1 + column, line_start - 1)
        case "DPAD_DOWN" if line_end < len(text):
            return min(line_end + 1 + column, f"{text}\n".index("\n", line_end + 1))
    return None
