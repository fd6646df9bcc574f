"""A keyboard that loses text is an error. A field that refuses or reformats it is not."""

import re

import pytest
from support.sampling import sample

from pytest_mobile_agent import Phone
from pytest_mobile_agent.actions import Type
from pytest_mobile_agent.android.read_back import Cursor, cursor_in
from pytest_mobile_agent.errors import PhoneError
from pytest_mobile_agent.specs.profiles import PhoneSettings
from pytest_mobile_agent.virtual import touch
from pytest_mobile_agent.virtual.app import Screen
from pytest_mobile_agent.virtual.commands import COMMANDS, activities
from pytest_mobile_agent.virtual.profiles import ADB_KEYBOARD, YADB, Profile
from pytest_mobile_agent.virtual.ui import Column, Entry, Row, Text, TextField


@pytest.fixture
def form(serve):
    """Gives a phone that shows one field, which passes its text through `rewrite`."""

    def start(helpers=(ADB_KEYBOARD,), text="", rewrite=str, says=str, **field):
        virtual, entry = serve(Profile(helpers=helpers)), Entry(text)

        def changed():
            entry.text = rewrite(entry.text)

        class Form(Screen):
            def build(self):
                box = TextField(entry, hint="Hello", on_change=changed, **field)
                return Column([Text(says()), box], pad=40)

        with virtual.machine.using() as android:
            screen = Form(android.launcher)
            screen.view.focus = entry
            android.windows.push(screen)
        phone = Phone(virtual.host, virtual.port, virtual.serial, PhoneSettings(settle_quiet_ms=0))
        phone.link.requests = []
        return phone, entry

    return start


def spoil_the_keyboard(monkeypatch, spoil):
    decode = activities._from_base64
    monkeypatch.setattr(activities, "_from_base64", lambda text: spoil(decode(text)))


@pytest.mark.parametrize("helpers", [(), (ADB_KEYBOARD,), (YADB,)])
@pytest.mark.parametrize("password", [False, True])
def test_text_that_arrives_costs_no_dump(form, helpers, password):
    phone, entry = form(helpers, "a", password=password)
    text = "b😀" if helpers else "bc"
    phone.perform(Type(text))
    assert entry.text == f"a{text}"
    assert not [each for each in phone.link.requests if "uiautomator dump" in each.service]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "field"),
    [
        (lambda _: "", {}),
        (lambda _: "", {"password": True}),
        (lambda _: "", {"text": "Hello there"}),
        (lambda text: text[:7], {}),
        (lambda text: text.replace("ll", "l"), {}),
    ],
    ids=["all", "password", "there already", "the end", "the middle"],
)
def test_a_keyboard_that_loses_text_is_an_error(form, monkeypatch, spoil, field):
    phone, _ = form(**field)
    spoil_the_keyboard(monkeypatch, spoil)
    with pytest.raises(PhoneError, match="lost text that was typed through ADBKeyBoard"):
        phone.perform(Type("Hello there"))
    assert len(phone.journal) == 0  # the usual keyboard is back


def test_key_events_that_a_pinyin_keyboard_keeps_are_an_error(form, monkeypatch):
    phone, _ = form(())
    monkeypatch.setattr(touch, "type_text", lambda *_: None)
    with pytest.raises(PhoneError, match="through key events"):
        phone.perform(Type("hello"))


def digits(text):
    return re.sub(r"\D", "", text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "typed", "result"),
    [
        ({"max_length": 4}, "abcdef", "abcd"),
        ({"max_length": 4, "text": "full"}, "more", "full"),
        ({"max_length": 4, "password": True}, "secret", "secr"),
        ({"max_length": 4, "password": True, "numeric": True}, "258013", "2580"),
        ({"max_length": 3, "numeric": True, "text": "9"}, "12345", "912"),
        ({"numeric": True, "rewrite": lambda t: str(min(int(t), 100)) if t else t}, "150", "100"),
        ({"numeric": True, "rewrite": lambda t: t if int(t or 0) < 60 else ""}, "75", ""),
        ({"numeric": True, "rewrite": lambda t: t.removeprefix("+86")}, "+8613800", "13800"),
        ({"password": True, "rewrite": lambda t: t.replace(" ", "")}, "a b c", "abc"),
        ({"numeric": True, "rewrite": digits}, "abc", ""),
        ({"numeric": True, "rewrite": lambda t: digits(t).lstrip("0")}, "0070", "70"),
        ({"rewrite": lambda t: "-".join(re.findall("..?", digits(t)))}, "415555", "41-55-55"),
        ({"rewrite": lambda t: t.upper().replace(" ", "")}, "ab 12", "AB12"),
        ({"rewrite": lambda t: t.encode("ascii", "ignore").decode()}, "你好", ""),
        ({"rewrite": lambda t: t.encode("ascii", "ignore").decode()}, "ab你好", "ab"),
        ({"rewrite": lambda t: "" if len(t) == 4 else t, "password": True}, "1234", ""),
    ],
)
def test_what_a_field_does_to_text_is_no_error_and_is_left_so(form, field, typed, result):
    phone, entry = form(**field)
    phone.perform(Type(typed))
    assert entry.text == result


PIN, NUMBER, PASSWORD = {"password": True, "numeric": True}, {"numeric": True}, {"password": True}


def once(spoil):
    """Spoils only the first text that is sent."""
    spoils = iter([spoil])
    return lambda text: next(spoils, str)(text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "typed", "spoil"),
    [
        (PIN, "2580", lambda _: ""),
        (PIN, "2580", lambda text: text.replace("5", "")),
        (PASSWORD, "2580", lambda text: text.replace("0", "")),
        (PASSWORD, "hunter2", lambda text: text[:4]),
        (PASSWORD | {"text": "hun"}, "ter2", lambda _: ""),
        (NUMBER, "12345", lambda text: text.replace("3", "")),
        (NUMBER, "12345", lambda text: text[1:]),
        (NUMBER | {"text": "9"}, "12345", lambda text: text[:3]),
        (NUMBER, "12345", once(lambda _: "")),
    ],
)
def test_what_is_lost_of_a_number_or_a_password(form, monkeypatch, field, typed, spoil):
    phone, _ = form(**field)
    spoil_the_keyboard(monkeypatch, spoil)
    with pytest.raises(PhoneError, match="lost text"):
        phone.perform(Type(typed))


@pytest.mark.slow
@pytest.mark.parametrize("field", [PIN, NUMBER])
def test_digits_that_key_events_lose(form, monkeypatch, field):
    phone, _ = form((), **field)
    monkeypatch.setattr(touch, "type_text", lambda *_: None)
    with pytest.raises(PhoneError, match="through key events"):
        phone.perform(Type("2580"))


@pytest.mark.slow
@pytest.mark.parametrize("length", [1, 4])
@pytest.mark.parametrize("field", [PIN, NUMBER])
def test_a_code_that_the_app_takes_away_is_entered_once(form, field, length):
    taken = []

    def take(text):
        if len(text) < length:
            return text
        taken.append(text)
        return ""

    phone, _ = form(rewrite=take, says=lambda: f"Taken: {taken}", **field)
    phone.perform(Type("2580"))
    assert "".join(taken) == "2580"


CURSORS = {
    "absent": (rb"(?s)  mServedView.*", b""),
    "unknown": (rb"(mCursorSel\w+)=\d+", rb"\1=-1"),
    "stuck": (rb"(mCursorSel\w+)=\d+", rb"\1=0"),
}


def hide_the_cursor(monkeypatch, how):
    dumpsys = COMMANDS["dumpsys"]

    def reticent(call):
        dumpsys(call)
        call.output[:] = [(e, re.sub(*CURSORS[how], data)) for e, data in call.output]

    monkeypatch.setitem(COMMANDS, "dumpsys", reticent)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("how", "field", "typed", "spoil"),
    sample(
        [
            *((how, PASSWORD, "hunter2", lambda text: text[:4]) for how in CURSORS),
            *((how, PIN, "2580", lambda text: text.replace("5", "")) for how in CURSORS),
            ("absent", PASSWORD, "hunter2", lambda _: ""),
            ("absent", PASSWORD, "hunter", lambda _: ""),
            ("absent", PASSWORD | {"text": "hunt"}, "er22", lambda _: ""),
            ("unknown", PASSWORD | {"text": "hunter"}, "two", lambda text: text[1:]),
            ("absent", PIN, "2580", lambda _: ""),
        ],
        0,
        5,
    ),
)
def test_with_no_cursor_a_passwords_dots_are_counted(form, monkeypatch, how, field, typed, spoil):
    hide_the_cursor(monkeypatch, how)
    phone, _ = form(**field)
    spoil_the_keyboard(monkeypatch, spoil)
    with pytest.raises(PhoneError, match="lost text"):
        phone.perform(Type(typed))


@pytest.mark.slow
@pytest.mark.parametrize("how", sample(list(CURSORS), 0))
@pytest.mark.parametrize(
    ("field", "typed", "result"),
    sample(
        [
            (PASSWORD | {"max_length": 4}, "secret", "secr"),
            (PASSWORD, "hunter2", "hunter2"),
            (PASSWORD | {"rewrite": lambda t: t.replace(" ", "")}, "a b c", "abc"),
            (PIN | {"max_length": 4}, "258013", "2580"),
            (PIN | {"rewrite": lambda t: "" if len(t) == 4 else t}, "2580", ""),
        ],
        0,
    ),
)
def test_with_no_cursor_a_password_is_left_as_it_came(form, monkeypatch, how, field, typed, result):
    hide_the_cursor(monkeypatch, how)
    phone, entry = form(**field)
    phone.perform(Type(typed))
    assert entry.text == result


@pytest.mark.slow
@pytest.mark.parametrize("old", sample(["old", "samelen"], 1))
def test_with_no_cursor_a_password_may_replace_a_selection(form, monkeypatch, old):
    hide_the_cursor(monkeypatch, "absent")
    phone, entry = form(text=old, **PASSWORD)
    phone.shell("input keycombination 113 29")
    phone.perform(Type("hunter2"))
    assert entry.text == "hunter2"


@pytest.mark.slow
def test_with_no_cursor_a_pin_field_may_refuse_letters(form, monkeypatch):
    hide_the_cursor(monkeypatch, "absent")
    phone, entry = form(rewrite=digits, **PIN)
    phone.perform(Type("abc"))
    assert entry.text == ""


def allow_no_more_screenshots(phone, monkeypatch):
    phone.screenshot()  # which tells the driver the screen's size
    monkeypatch.setattr(Screen, "secure", True)


@pytest.mark.slow
@pytest.mark.parametrize("how", sample(list(CURSORS), 2))
def test_with_no_cursor_a_password_may_be_on_a_page_that_allows_no_screenshot(
    form, monkeypatch, how
):
    hide_the_cursor(monkeypatch, how)
    phone, entry = form(**PASSWORD)
    allow_no_more_screenshots(phone, monkeypatch)
    phone.perform(Type("hunter2"))
    assert entry.text == "hunter2"
    spoil_the_keyboard(monkeypatch, lambda _: "")
    with pytest.raises(PhoneError, match="lost text"):
        phone.perform(Type("two"))


@pytest.mark.slow
def test_with_no_cursor_the_boxes_of_a_pin_pass_the_focus_on(serve, monkeypatch):
    hide_the_cursor(monkeypatch, "absent")
    virtual, boxes = serve(Profile()), [Entry() for _ in range(4)]

    class Pin(Screen):
        def build(self):
            return Row([TextField(each, on_change=self.go_on, grow=1, **PIN) for each in boxes])

        def go_on(self):
            self.view.focus = next((each for each in boxes if not each.text), boxes[-1])

    with virtual.machine.using() as android:
        (screen := Pin(android.launcher)).go_on()
        android.windows.push(screen)
    phone = Phone(virtual.host, virtual.port, virtual.serial, PhoneSettings(settle_quiet_ms=0))
    allow_no_more_screenshots(phone, monkeypatch)
    phone.perform(Type("2580"))
    assert [each.text for each in boxes] == list("2580")


def test_a_phone_that_does_not_tell_the_cursor_is_asked_for_the_tree(form, monkeypatch):
    hide_the_cursor(monkeypatch, "absent")
    phone, entry = form()
    phone.perform(Type("one"))
    spoil_the_keyboard(monkeypatch, lambda _: "")
    with pytest.raises(PhoneError, match="lost text"):
        phone.perform(Type("two"))
    assert entry.text == "one"


def test_a_cursor_that_has_not_moved_since_binding_is_where_it_started():
    dump = """Input method client state for android.view.inputmethod.InputMethodManager@1:
  mServedView=androidx.appcompat.widget.AppCompatEditText{9f3c1 VFED..CL. .F...... 0,0-9,9 #7f0a}
  mNextServedView=null
  mCurrentTextBoxAttribute:
    inputType=0x24001 imeOptions=0x6 privateImeOptions=null
    initialSelStart=7 initialSelEnd=3 initialCapsMode=0x0
  mCursorSelStart=-1 mCursorSelEnd=-1 mCursorCandStart=-1 mCursorCandEnd=-1
"""
    view = "androidx.appcompat.widget.AppCompatEditText{9f3c1"
    assert cursor_in(dump) == Cursor(view, 0x24001, 3, 7)
