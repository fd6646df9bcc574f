"""Whether typed text arrived. A keyboard that drops it is the phone's fault, not the agent's.

A field may refuse, cut or reformat text, and that is no fault. The cursor is asked first, which
takes one `dumpsys`. Only if it did not advance by the length of the text is the UI tree read.
Where a password field gives no cursor, its dots in the UI tree are counted instead.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ..device import Element
from ..errors import LinkError, PhoneError, PhoneUnusable
from .system import System

Send = Callable[[str], object]
# Looks at the screen, and gives a way to ask later whether it has changed.
Watch = Callable[[], Callable[[], bool]]

# Of android.text.InputType.
_CLASS_MASK, _CLASS_TEXT, _CLASS_NUMBER, _CLASS_PHONE = 0xF, 0x1, 0x2, 0x3
_VARIATION_MASK, _PASSWORDS = 0xFF0, {0x81, 0xE1, 0x12}  # text, in a web page, and digits
_DIGITS_ONLY = 0x12  # the kind of password that takes least
# From Android 8 a password field gives what it displays: its hint, or a dot for each character.
_SHOWS_DOTS_FROM_SDK = 26
_DOTS = re.compile(r"[•●*]*.?[•●*]*")  # the latest character shows for a moment
_PIN = re.compile(r"[0-9]{1,12}")
_DELETE = "input keyevent 67"
_LONGEST_PREFIX = 4  # a country's code, and the 0 of a trunk call
_MOST_RETYPED = 128
_TRIAL = "1"  # nearly every field takes it


class Cursor(NamedTuple):
    """The selection in the field that the keyboard serves, in UTF-16 units."""

    view: str
    input_type: int  # 0 if there is no field
    start: int
    end: int
    is_counted: bool = False  # from a password's dots, so a selection is not known

    @property
    def is_empty(self) -> bool:
        return self.end <= 0

    @property
    def is_text(self) -> bool:
        return self.input_type & _CLASS_MASK == _CLASS_TEXT

    @property
    def is_number(self) -> bool:
        return self.input_type & _CLASS_MASK in (_CLASS_NUMBER, _CLASS_PHONE)

    @property
    def is_secret(self) -> bool:
        return self.input_type & (_CLASS_MASK | _VARIATION_MASK) in _PASSWORDS


def cursor_in(dump: str) -> Cursor | None:
    """From the app's own part of `dumpsys input_method`. None if that does not say."""
    client = re.search(
        r"^\s*mServedView=([^\s{]*(?:\{\w+)?)(.*?)mCursorSelStart=(-?\d+) mCursorSelEnd=(-?\d+)",
        dump,
        re.DOTALL | re.MULTILINE,
    )
    if not client:
        return None
    kind = re.search(r"\binputType=0x([0-9a-f]+)", client[2])
    ends = client.group(3, 4)
    initial = re.search(r"initialSelStart=(-?\d+) initialSelEnd=(-?\d+)", client[2])
    if ends[0] == "-1" and initial:  # it has not moved since the keyboard was bound
        ends = initial.group(1, 2)
    start, end = sorted(map(int, ends))
    return Cursor(client[1], int(kind[1], 16) if kind else 0, start, end)


def _end_of_the_dots(field: Element) -> Cursor:
    count = len(field.text) if _DOTS.fullmatch(field.text) else 0
    view = f"{field.id} at {field.bounds[0]}"  # the boxes of a PIN may share an id, or have none
    return Cursor(view, _DIGITS_ONLY, count, count, is_counted=True)


class ReadBack:
    """Types by some route, and raises PhoneError if that route lost the text."""

    def __init__(
        self,
        system: System,
        wait_for_screen: Callable[[], object],
        ui_tree: Callable[[], list[Element]],
        watch_screen: Watch,
    ) -> None:
        self._system, self._wait_for_screen, self._ui_tree = system, wait_for_screen, ui_tree
        self._watch_screen = watch_screen

    def type(self, text: str, send: Send, helper: str | None) -> None:
        """`helper` names what `send` types through, and is None for key events."""
        before = self._cursor()
        if before is None or (before.is_secret and before.start < 0):
            before = self._counted_cursor() or before
        # A code that is complete empties its field. Only the screen tells that from a loss.
        may_take_a_code = before and before.is_empty and (before.is_secret or before.is_number)
        needs_the_screen = may_take_a_code or (before and before.is_counted)
        has_changed = self._watch_screen() if needs_the_screen else lambda: False
        if before and before.is_secret and _PIN.fullmatch(text):
            lost = self._type_a_pin(text, send, before, has_changed)
        else:
            send(text)
            lost = self._was_lost(text, send, helper, before, has_changed)
        if lost:
            raise PhoneError(
                f"{self._system.link.serial} lost text that was typed through "
                f"{helper or 'key events'}. Run `pma doctor` to try its keyboards."
            )

    def _type_a_pin(
        self, pin: str, send: Send, before: Cursor, has_changed: Callable[[], bool]
    ) -> bool:
        """Types digit by digit, and says whether one was lost.

        Afterwards nothing could be tried, since a PIN that is entered twice may lock the account.
        """
        for done, digit in enumerate(pin, 1):
            send(digit)
            after = self._cursor_once_moved(before)
            if after == before and before.is_empty:
                if (counted := self._counted_cursor()) and counted.end == done:
                    before = counted  # the app's toolkit never reports the cursor
                    continue
                if not has_changed():
                    return True
            elif after == before and self._is_told_truly(before):
                self._press(digit)  # the agent's own, which a full field refuses again
                return self._cursor_once_moved(before) != before
            elif after and after != before:
                before = after
                continue
            # The app keeps the digits somewhere that the cursor does not tell of.
            if pin[done:]:
                send(pin[done:])
            break
        return False

    def _was_lost(
        self,
        text: str,
        send: Send,
        helper: str | None,
        before: Cursor | None,
        has_changed: Callable[[], bool],
    ) -> bool:
        if _advanced(before, self._cursor_like(before), text):
            return False
        self._wait_for_screen()
        if before and not before.input_type:  # typing with no field is the agent's doing
            return False
        after = self._cursor_like(before)
        if _advanced(before, after, text) or (before and after and before.view != after.view):
            return False  # such as the boxes of a code, which pass the cursor on
        try:
            field = self._field()
        except PhoneError as error:
            if isinstance(error, LinkError) or (before and before == after):
                raise
            return False  # a screen that never rests gives no tree, and nothing speaks of a loss
        if field is None or (not before and _letters(text) in _letters(field.text)):
            return False
        if field.is_("password"):
            if not (before and after) or "\n" in text:  # Enter may have emptied it
                return False
            return self._lost_a_password(text, send, before, after, field, has_changed)
        if before and after and before.is_number and "\n" not in text:
            if before != after or not after.is_empty:
                return self._lost_digits(text, send, before, after, field)
            if _digits(text).strip("0"):
                return not has_changed() and self._lost_a_number(text, send, after)
        # An empty field gives its hint as its text.
        shown = "" if after and after.end == 0 else field.text
        plain = bool(before and before.is_text) and "\n" not in text
        if before != after:
            return plain and self._lost_a_part(text, shown, field)
        if helper:
            return not self._takes(send, field) and self._takes(self._press, field)
        # A pinyin keyboard keeps the letters to itself; and an empty field is not full.
        return plain and not shown and bool(_letters(text))

    def _lost_a_password(
        self,
        text: str,
        send: Send,
        before: Cursor,
        after: Cursor,
        field: Element,
        has_changed: Callable[[], bool],
    ) -> bool:
        if after.is_counted and after.end == _units(text) and (before != after or has_changed()):
            return False  # it took the place of a selection
        if after.is_empty and _end_of_the_dots(field).end == _units(text):
            return False  # its toolkit never reports the cursor, and a secure page shows no change
        if before == after and after.is_empty and not has_changed():
            if _suits(text, before) or not before.is_counted:
                return _suits(text, before)
            # It may be a field for digits, which has refused the letters.
            differs = self._comes_out_otherwise(text, send, before, after, field)
            return differs or not self._takes(self._press, field)
        if before == after and (after.is_empty or len(field.text) > after.end):
            # The app has taken the text, or its toolkit never reports the cursor.
            after = _end_of_the_dots(field)
            if not max(before.end, 0) < after.end < _units(text):
                return False
        return self._comes_out_otherwise(text, send, before, after, field)

    def _lost_a_number(self, text: str, send: Send, empty: Cursor) -> bool:
        """Whether an empty field that showed no sign of the number had not just refused it."""
        send(text)
        if self._cursor_once_moved(empty) != empty:
            return True
        field = self._field()
        return field is not None and not self._takes(send, field)

    def _lost_digits(
        self, text: str, send: Send, before: Cursor, after: Cursor, field: Element
    ) -> bool:
        typed = _digits(text)
        arrived = "" if after.is_empty else _digits(field.text)
        if _is_within(typed, arrived):
            return False
        is_the_end = typed.endswith(arrived) and len(typed) - len(arrived) <= _LONGEST_PREFIX
        if is_the_end and text.startswith("+"):
            return False  # a country's code, which a field may take off a number that is pasted
        return self._comes_out_otherwise(text, send, before, after, field)

    def _comes_out_otherwise(
        self, text: str, send: Send, before: Cursor, after: Cursor, field: Element
    ) -> bool:
        """Deletes what arrived and types the text again, a character at a time.

        A field that cut or filtered it does so again, and is left as it was.
        """
        start, now = max(before.start, 0), after
        if after.end < start or (after.is_empty and before != after) or len(text) > _MOST_RETYPED:
            return False  # the app has taken the text, and emptied the field
        while now.end > start:
            self._system.change(_DELETE, once=True)
            moved = self._cursor_once_moved(now)
            if not moved or moved.end >= now.end:  # a currency's sign stays
                break
            now = moved
        for character in text:
            (self._press if "!" <= character <= "~" else send)(character)
        self._wait_for_screen()
        if field.is_("password"):
            return self._cursor_like(after) != after
        again = self._field()
        return again is None or _digits(again.text) != _digits(field.text)

    def _is_told_truly(self, cursor: Cursor) -> bool:
        """Whether the field holds no more than the cursor says. Some toolkits never report it."""
        field = self._field()
        return field is not None and len(field.text) <= cursor.end

    def _cursor_once_moved(self, before: Cursor) -> Cursor | None:
        """The cursor, after a wait if it still stands where it did."""
        if (now := self._cursor_like(before)) != before:
            return now
        self._wait_for_screen()
        return self._cursor_like(before)

    def _lost_a_part(self, text: str, shown: str, field: Element) -> bool:
        """Whether characters are missing that the field is seen to accept, and has room for."""
        typed, arrived = _letters(text), _letters(shown)
        missing = Counter(typed) - Counter(arrived)
        if not missing:
            return False
        kept = max(n for n in range(min(len(typed), len(arrived)) + 1) if typed[:n] in arrived)
        if kept and arrived.endswith(typed[:kept]):  # the end is missing, as at a length limit
            accepted = _script(typed[kept]) in map(_script, arrived)
            return accepted and self._takes(self._press, field)
        return any(each in arrived for each in missing)

    def _takes(self, send: Send, field: Element) -> bool:
        """Whether one digit changes the field. It is deleted again."""
        send(_TRIAL)
        self._wait_for_screen()
        now = self._field()
        if now and now.text == field.text:
            return False
        if now:
            self._system.change(_DELETE, once=True)
        return True

    def _press(self, character: str) -> None:
        self._system.change(["input", "text", character], once=True)

    def _cursor(self) -> Cursor | None:
        return cursor_in(self._system.dumpsys("input_method"))

    def _cursor_like(self, earlier: Cursor | None) -> Cursor | None:
        """The cursor, read in the way that the earlier one was."""
        return self._counted_cursor() if earlier and earlier.is_counted else self._cursor()

    def _counted_cursor(self) -> Cursor | None:
        """The end of the dots, if the UI tree shows a password field that has the focus."""
        if self._system.sdk < _SHOWS_DOTS_FROM_SDK:
            return None
        self._wait_for_screen()
        try:
            field = self._field()
        except (LinkError, PhoneUnusable):
            raise
        except PhoneError:
            return None  # a screen that never rests gives no tree
        return _end_of_the_dots(field) if field and field.is_("password") else None

    def _field(self) -> Element | None:
        return next((e for e in self._ui_tree() if e.is_editable and e.is_("focused")), None)


def _advanced(before: Cursor | None, after: Cursor | None, text: str) -> bool:
    if not (before and after):
        return False
    return after.start == after.end == max(before.start, 0) + _units(text)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _suits(text: str, field: Cursor) -> bool:
    """Whether an empty field of this type takes some of the text."""
    return bool(re.search("[!-~]" if field.is_text else "[0-9]", text))


def _digits(text: str) -> str:
    return re.sub("[^0-9]", "", text)


def _is_within(part: str, whole: str) -> bool:
    """Whether `whole` has all the characters of `part`, in order."""
    rest = iter(whole)
    return all(character in rest for character in part)


def _letters(text: str) -> str:
    """What formatting leaves alone: the letters and digits, in one case and width."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _script(character: str) -> str:
    """LATIN, DIGIT, CJK and so on."""
    return unicodedata.name(character, "?").split()[0]
