"""Reading the phone to find what an action would do, just before it lands."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ... import actions
from ...device import Element, Screen, Shell, ShellScreen
from ...errors import LinkError, PhoneError, PhoneUnusable
from ...specs.guards import Risk
from ...vision import ocr
from . import dialog_words, languages, screen_words, targets, words
from .policy import Policy
from .targets import Target

# By name, and by the number that a program may send.
_ENTER = {"enter", "return", "numpad_enter", "dpad_center", "160", "23"}
_ONLY_MOVES = {"back", "home", "recents", "delete", "backspace", "del", "notification", "menu"}
_ONLY_MOVES |= {"volume_up", "volume_down", "escape", "tab", "app_switch", "move_end"}
_EDITS = {"delete", "move_end", "paste"}
_TAP_SLOP = 0.03  # of the screen's width
_SCROLL = 0.1  # of its height: no button is that tall


class Unreadable(Exception):
    """Neither the UI tree nor OCR tells what an action would hit."""


def tree_or_none(phone: Screen) -> list[Element] | None:
    try:
        return phone.ui_tree()
    except (LinkError, PhoneUnusable):
        raise
    except PhoneError:
        return None


def target_of(action: actions.Action, phone: ShellScreen, typed: bool = False) -> Target:
    """What the action would hit now, which may not be what the agent saw. Raises Unreadable.

    `typed`: a field may hold a message that has not been sent, so less is taken on trust.
    """
    size = phone.screen_size
    if isinstance(action, actions.Scroll):
        action = action.as_swipe(*size)
    across, down = (getattr(action, axis, None) or 0 for axis in "xy")
    if not (0 <= across <= size[0] and 0 <= down <= size[1]):
        return Target()  # the driver refuses it
    match action:
        case actions.Tap(x, y) | actions.DoubleTap(x, y) | actions.LongPress(x, y):
            return _touched(phone, min(x, size[0] - 1), min(y, size[1] - 1), typed)
        case actions.Swipe() | actions.Drag():
            return _stroked(phone, action, typed)
        case actions.Type(text):
            return _keyed(phone, enter="\n" in text, typed=typed or bool(text.strip()))
        case actions.Key(name):
            keys = [
                key.strip().replace(" ", "_").replace("-", "_").removeprefix("keycode_")
                for key in name.lower().split("+")
            ]
            if set(keys[:-1]) - _ENTER - _EDITS and set(keys) & _ENTER:
                raise Unreadable("the keys before Enter may move the focus")
            if not set(keys) <= _ONLY_MOVES:
                presses = bool(set(keys) & {*_ENTER, "space", "62"})
                return _keyed(phone, enter=bool(set(keys) & _ENTER), presses=presses, typed=typed)
    return Target()


def _touched(phone: ShellScreen, x: int, y: int, typed: bool) -> Target:
    tree = tree_or_none(phone)
    if tree:
        field = targets.focused(tree)
        if field and field.is_editable and y > field.bounds[3] and _keyboard_is_up(phone):
            # The tree does not show the keyboard. Its Enter key is at the lower right.
            width, height = phone.screen_size
            enter = x > 0.74 * width and y > 0.85 * height
            keyed = targets.typed_into(tree, field, enter=enter)
            if keyed.sends or keyed.pays:
                return keyed
        if target := targets.in_tree(tree, x, y):
            return target
    control = targets.control_at(tree or (), x, y)
    if tree and not control and (canvas := targets.canvas_at(tree, x, y)):
        control = canvas if targets.is_button_sized(canvas, tree) else None  # or a mere spacer
    if tree and control and targets.is_bare(control) and any(e.text for e in tree):
        icon = targets.icon_after_typing(tree, control) if typed else Target()
        if icon and icon.sends:
            return icon
        # Its words may be part of a picture. If there are none, it is an icon.
        inside = [line for line in _lines(phone) if control.holds(*line.centre)]
        if icon is None and not any(len(words.plain(line.text)) > 1 for line in inside):
            raise Unreadable("it is an icon without a name")
        return targets.in_lines(inside, x, y, phone.screen_size, anywhere=True) or Target()
    lines = _lines(phone)
    target = targets.in_lines(lines, x, y, phone.screen_size)
    # The words nearest to a send icon are those of the message.
    if target and (not typed or targets.is_on_words(lines, x, y) or _is_risky(target)):
        return target
    raise Unreadable("the UI tree does not show it, and OCR finds no words there")


def _is_risky(target: Target) -> bool:
    return any(risk for label in target.labels for risk in words.of_label(label))


def _stroked(phone: ShellScreen, stroke: actions.Swipe | actions.Drag, typed: bool) -> Target:
    """The target of a stroke.

    One that ends on the button that it began on is a tap. And there is "slide to pay".
    """
    width, height = phone.screen_size
    across, down = abs(stroke.x2 - stroke.x), abs(stroke.y2 - stroke.y)
    if max(across, down) <= _TAP_SLOP * width:
        return _touched(phone, stroke.x, stroke.y, typed)
    if down > _SCROLL * height:
        return Target()
    tree = tree_or_none(phone) or []
    control = targets.control_at(tree, stroke.x, stroke.y)
    target = targets.in_tree(tree, stroke.x, stroke.y) if control else None
    if control and target and target.is_button and control.holds(stroke.x2, stroke.y2):
        return target
    said = [(text, e.bounds) for e in tree for text in (e.text, e.description) if text]
    said = said or [(line.text, line.bounds) for line in _lines(phone)]
    level = (text for text, box in said if abs((box[1] + box[3]) / 2 - stroke.y) < height / 25)
    return Target(tuple(filter(words.slid_to, level)))


def _keyed(phone: ShellScreen, *, enter: bool, typed: bool, presses: bool = False) -> Target:
    tree = tree_or_none(phone) or []
    if any(element.text or element.description for element in tree):
        focus = targets.focused(tree)
        if focus is None:
            return Target()
        if focus.is_editable:
            return targets.typed_into(tree, focus, enter=enter)
        if not focus.draws_its_own:
            pressed = targets.in_tree(tree, *focus.centre) if enter or presses else None
            return replace(pressed or Target(), is_button=False)
    texts = [line.text for line in _lines(phone)]
    if not texts:
        raise Unreadable("the UI tree does not show the focus, and OCR finds no words")
    asks = any(screen_words.is_about_paying(t) and screen_words.is_for_a_password(t) for t in texts)
    if enter and any("send" in words.of_label(text) for text in texts):
        return Target(sends=targets.ENTER_SENDS, pays=asks)
    is_for_messages = any(map(screen_words.is_for_messages, texts))
    is_search = any(map(screen_words.is_for_search, texts)) and not is_for_messages
    if enter and typed and not (is_search or asks):
        raise Unreadable("the UI tree does not show which field has the focus")
    return Target(pays=asks, is_search=is_search)


def _lines(phone: Screen) -> list[ocr.Line]:
    if not ocr.is_installed():
        raise Unreadable(f"the UI tree does not show it, and OCR is not installed ({ocr.INSTALL})")
    return ocr.read_lines(phone.screenshot())


def _keyboard_is_up(phone: Shell) -> bool:
    return "mInputShown=false" not in phone.system.dumpsys("input_method")


def risks_of(target: Target, policy: Policy) -> dict[Risk, str]:
    """Each risk, with the words for what carries it."""
    found: dict[Risk, str] = {}
    if target.pays:
        found["pay"] = "a payment's password field"
    if target.sends:
        found["send"] = target.sends
    for label in target.labels:
        text = words.plain(label)
        if text in map(words.plain, policy.owner.harmless):
            continue
        excused = text in map(words.plain, policy.task.harmless)
        for risk, carrier in _of_label(label, target, policy):
            if not excused or risk in policy.owner.forbid:
                found.setdefault(risk, carrier)
    return found


def is_unjudged(target: Target, policy: Policy, language: Callable[[], str]) -> bool:
    """Whether it stands where risky buttons do, on a screen whose words the rules may not know.

    `language` reads the phone's. Whoever gives `words` of their own has seen to the language.
    """
    if not target.commits or policy.owner.words or policy.task.words:
        return False
    harmless = {words.plain(label) for label in (*policy.owner.harmless, *policy.task.harmless)}
    if any(words.plain(label) in harmless for label in target.labels):
        return False
    return languages.is_foreign(target.screen, language())


def _can_do(target: Target, risk: Risk, label: str) -> bool:
    """Whether a control of this kind does what its label says, or only picks or opens it."""
    if target.has_no_form and screen_words.may_open_a_form(label):
        return False
    is_composed = target.is_writing or target.is_by_a_draft or target.commits == "price"
    if not is_composed and screen_words.is_a_way_in(label, target.screen):
        return False
    if screen_words.only_signs_in(label, target.screen):
        return False
    if label in target.subtitles and risk not in words.TOLD_BY_SUBTITLES:
        return False
    if target.is_icon and not target.is_by_a_draft and screen_words.asks_whom_or_what(label):
        return False
    match target.role:
        case "option":
            return risk == "privacy"  # a permission's page has radio buttons, and no Save
        case "switch":
            return risk != "send"
        case "tab":
            # A toolbar with one toggle switched on looks like tabs, and no tab is named Delete.
            return risk in ("delete", "privacy") or not screen_words.may_name_a_page(label)
        case "shortcut":
            return risk != "pay" or not screen_words.may_name_a_page(label)
        case "minus":
            return words.plain(label) != "remove"
        case "eraser":
            return not screen_words.may_erase_text(label)
    return True


def _of_label(label: str, target: Target, policy: Policy) -> Iterator[tuple[Risk, str]]:
    shown = repr(label)
    for risk, phrases in (*policy.owner.words.items(), *policy.task.words.items()):
        if any(phrase.casefold() in label.casefold() for phrase in phrases):
            yield risk, shown
    worded = (
        *words.of_label(label),
        *screen_words.in_context(label, target.screen, is_main=target.is_main),
    )
    yield from ((risk, shown) for risk in worded if _can_do(target, risk, label))
    if target.is_switch and screen_words.is_private_switch(label):
        yield "privacy", f"the switch {shown}"
    if target.grants:
        yield "privacy", f"the switch {shown} under {target.grants!r}"
    if target.is_by_a_draft and screen_words.sends_a_draft(label):
        yield "send", shown
    yield from _of_the_dialog(label, target)


def _of_the_dialog(label: str, target: Target) -> Iterator[tuple[Risk, str]]:
    """The risks of what the label confirms."""
    question = target.question
    turns_the_page = dialog_words.only_turns_the_page(label, target.screen)
    if turns_the_page or dialog_words.only_accepts_terms(label, question):
        return
    if not any(dialog_words.confirms(label, text) for text in question):
        return
    found = [(risk, text) for text in question for risk in dialog_words.of_question(text)]
    for risk, text in found:
        yield risk, f"{label!r} under {text!r}"
    for text in filter(dialog_words.is_irreversible, () if found else question):
        yield "delete", f"{label!r} under {text!r}"
