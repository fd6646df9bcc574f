"""What lies under a touch or has the focus: from the UI tree, or else from OCR."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ...device import Element, stack_at
from ...vision.ocr import Line
from . import dialog_words, languages, screen_words, words
from .roles import Role, parts, role_of, takes_taps

ENTER_SENDS = "Enter in a message field"
ICON_SENDS = "the icon beside a typed message"

_FEW_LABELS = 3  # more than this in one control make it a card, whose other lines are mere text
_DIALOG_TEXTS = 8
_DIALOG_BUTTONS = 3
_LONGEST_BUTTON = 45  # characters: more is a card
_POSITIVE, _NEGATIVE = "android:id/button1", ("android:id/button2", "android:id/button3")
_FOOT = 0.7  # of the screen's height: where the button that ends a checkout stands
_THINNEST_BUTTON = 1 / 60  # of the screen's height: less is a divider or a handle
_OWNS_PERMISSIONS = ("com.android.settings", ".permissioncontroller")
_SHOWS_PROMPTS = (".permissioncontroller", ".packageinstaller", "com.lbe.security.miui")
_MAIN_BUTTON = 0.4  # of the screen's width
_STOCK_WIDGETS = ("android.widget.", "androidx.", "android.support.", "android.view.ViewGroup")


@dataclass(frozen=True)
class Target:
    """What an action would hit, and the words around it."""

    labels: tuple[str, ...] = ()
    question: tuple[str, ...] = ()  # what the dialog around it says
    is_switch: bool = False
    is_button: bool = False  # so a double tap on it is just two taps
    sends: str = ""  # what sends a typed message, though no label says so
    pays: bool = False  # input to the password field of a payment
    grants: str = ""  # the permission whose page this switch is on; its label is only an app's name
    role: Role = "button"
    is_main: bool = False  # as wide as the button that ends a form
    has_no_form: bool = False  # the screen has no text field, and asks nothing
    screen: tuple[str, ...] = ()  # all the words on it, and the app's package
    # An answer to an app's request for a permission: for personal data, or for any other.
    prompt: Literal["", "personal", "ordinary"] = ""
    is_by_a_draft: bool = False  # on a level with a field that holds a message
    is_search: bool = False  # a field whose text goes to nobody: a search, an address, a password
    is_writing: bool = False  # a text field has the focus
    is_icon: bool = False  # its label is a description, and it shows no text
    subtitles: tuple[str, ...] = ()  # the labels that describe it, under the one that names it
    # What its place alone says that it does: answer a dialog, or end a page that has a price.
    commits: Literal["", "dialog", "price"] = ""


def control_at(tree: Sequence[Element], x: int, y: int) -> Element | None:
    """The control that gets the touch: what is drawn last lies on top.

    If the dump does not say which that is, a button is taken to lie on a page, not under it.
    """
    controls = [each for each in reversed(stack_at(tree, x, y)) if takes_taps(each)]
    if controls and "drawing-order" not in controls[0].attributes:
        top = controls[0]
        rivals = (each for each in controls if each is top or top not in each.walk())
        return next((each for each in rivals if is_button_sized(each, tree)), top)
    return next(iter(controls), None)


def canvas_at(tree: Sequence[Element], x: int, y: int) -> Element | None:
    """A view without words or children, which may draw buttons and take touches by itself.

    Not a layout, a picture, a divider or a grid's empty cell, nor the backdrop of what the tree
    does describe.
    """
    height = max((element.bounds[3] for element in tree), default=0)
    for element in reversed(stack_at(tree, x, y)):
        left, top, right, bottom = element.bounds
        if element.children or _own_words(element):
            continue
        is_stock = element.attributes.get("class", "").startswith(_STOCK_WIDGETS)
        if is_stock or min(right - left, bottom - top) < _THINNEST_BUTTON * height:
            continue
        if _is_an_empty_cell(element):
            continue
        if sum(element.holds(*e.centre) for e in tree if _own_words(e)) <= _FEW_LABELS:
            return element
    return None


def _is_an_empty_cell(element: Element) -> bool:
    """Whether it fills the row of a scrolling list whose other cells are in the tree.

    They are as wide as it is.
    """
    left, top, right, _ = element.bounds
    row = around = element.parent
    while around and not around.is_("scrollable"):
        around = around.parent
    cells = (cell.bounds for cell in (row.children if row and around else ()) if cell.children)
    return any(box[1] == top and abs(box[2] - box[0] - (right - left)) <= 2 for box in cells)


def is_button_sized(element: Element, tree: Sequence[Element]) -> bool:
    return element.bounds[3] - element.bounds[1] < max(e.bounds[3] for e in tree) / 4


def in_tree(tree: Sequence[Element], x: int, y: int) -> Target | None:
    """The target of a touch, by the UI tree.

    None where the tree does not tell: on a self-drawn surface, or a control without words.
    """
    under = stack_at(tree, x, y)
    control = control_at(tree, x, y)
    if control and control.is_editable:
        return Target(is_search=_is_for_search(control))
    if control and control.attributes.get("enabled") == "false":
        return Target()
    if not any(map(_own_words, tree)) or (under and under[-1].draws_its_own):
        return None
    # Web pages and some toolkits do not mark what is clickable, so a bare label counts too.
    on_top = under[under.index(control) :] if control else under
    touched = [text for element in on_top for text in _own_words(element)]
    screen = _all_words(tree)
    if control is None:
        if not touched and canvas_at(tree, x, y):
            return None
        return Target(tuple(touched), _question(tree, y), screen=screen)
    inside = [text for part in parts(control) for text in _own_words(part)]
    is_button = is_button_sized(control, tree)
    # A row passes a tap on to its switch. A dialog with a switch in it does not.
    is_switch = any(e.is_("checkable") for e in (control.walk() if is_button else parts(control)))
    if is_switch and not inside and control.parent:
        inside = [text for part in parts(control.parent) for text in _own_words(part)]
    labels = touched + inside * (len(inside) <= _FEW_LABELS)
    if control.attributes.get("class", "").endswith("SeekBar"):
        return Target(tuple(labels))
    if not any(map(words.plain, inside)) and not is_switch:  # an icon font's glyph says nothing
        labels = [*filter(words.plain, labels), _name_by_id(control, is_button)]
        if not any(words.of_label(labels[-1])) and not labels[:-1]:
            return Target(sends=ICON_SENDS) if _ends_a_draft(control, tree) else None
    elif is_button and not is_switch:
        labels += _said_by_id(control, inside, screen)
    question = _question(tree, y)
    width = max(element.bounds[2] for element in tree)
    target = Target(
        tuple(dict.fromkeys(labels)),
        () if _only_acknowledges(control, tree, question) else question,
        is_switch,
        is_button,
        role=role_of(control, tree),
        is_main=control.bounds[2] - control.bounds[0] > _MAIN_BUTTON * width,
        is_writing=any(e.is_editable and e.is_("focused") for e in tree),
        is_icon=not any(part.text for part in parts(control)),
        subtitles=words.subtitles(inside),
        screen=screen,
        is_by_a_draft=any(control in _beside(tree, field) for field in _drafts(tree)),
        has_no_form=not any(e.is_editable or e.text.endswith(("?", "？")) for e in tree),
    )
    if is_switch:
        return replace(target, grants=_permission(tree, control))
    if _answers_a_prompt(control, target):
        is_personal = any(map(dialog_words.is_about_personal_data, (*_subject(question), *labels)))
        is_personal |= languages.is_foreign(question)  # for all that is known
        return replace(target, question=(), prompt="personal" if is_personal else "ordinary")
    return replace(target, commits=_commits(control, target, tree))


def _said_by_id(button: Element, labels: Sequence[str], screen: Sequence[str]) -> list[str]:
    """What the id adds to a label such as Clear, or to one in another language. Ids are English."""
    if ":id/permission_allow" in button.id:
        return [] if any("privacy" in words.of_label(each) for each in labels) else ["Allow"]
    kind = f"{button.attributes.get('class', '')} {button.id.rpartition('/')[2]}"
    if not re.search("(?i)button|btn", kind) or re.search("(?i)cancel|submit|close", kind):
        return []
    if any(dialog_words.dismisses(each) or any(words.of_label(each)) for each in labels):
        return []
    if not (all(map(screen_words.says_little, labels)) or languages.is_foreign(screen)):
        return []
    name = words.of_id(button.id)
    return [name] if any(words.of_label(name)) else []


def _commits(
    control: Element, target: Target, tree: Sequence[Element]
) -> Literal["", "dialog", "price"]:
    if (
        not target.is_button
        or target.role != "button"
        or any(map(dialog_words.dismisses, target.labels))
    ):
        return ""
    controls = [each for each in tree if takes_taps(each) and is_button_sized(each, tree)]
    is_a_dialog = 1 < len(controls) <= _DIALOG_BUTTONS and not any(e.is_editable for e in tree)
    asks = any(text.endswith(("?", "？", "؟")) for text in target.question)
    if is_a_dialog and (control.id == _POSITIVE or (asks and control.id not in _NEGATIVE)):
        return "dialog"
    is_last = control.centre[1] > _FOOT * max(each.bounds[3] for each in tree)
    is_short = sum(map(len, target.labels)) <= _LONGEST_BUTTON
    has_a_price = any(map(words.has_an_amount, target.screen))
    return "price" if target.is_main and is_last and is_short and has_a_price else ""


def _name_by_id(icon: Element, is_button: bool) -> str:
    """What the ids call it. The id may be on the picture inside the part that takes the tap."""
    names = [words.of_id(part.id) for part in (parts(icon) if is_button else [icon])]
    return next((name for name in names if any(words.of_label(name))), names[0])


def _drafts(tree: Sequence[Element]) -> list[Element]:
    """The message fields that surely hold text. Without a `hint`, their text may be the hint."""
    return [
        field
        for field in tree
        if field.is_editable and field.text and not _is_for_search(field)
        if field.attributes.get("hint") not in (None, "", field.text)
        if screen_words.is_for_messages(_hints(field))
    ]


def _ends_a_draft(icon: Element, tree: Sequence[Element]) -> bool:
    """Whether it stands where Send does: last in the row of a filled message field."""
    for field in _drafts(tree):
        row = [e for e in _beside(tree, field) if takes_taps(e) and e.bounds[0] > field.centre[0]]
        is_named = any("send" in words.of_label(t) for e in tree for t in _own_words(e))
        if row and not is_named and icon is max(row, key=lambda each: each.centre[0]):
            return True
    return False


def _all_words(tree: Sequence[Element]) -> tuple[str, ...]:
    said = (text for e in tree for text in (e.text, e.description, e.attributes.get("package")))
    return tuple(dict.fromkeys(filter(None, said)))


def _only_acknowledges(control: Element, tree: Sequence[Element], said: Sequence[str]) -> bool:
    """Whether it is the lone OK of a notice, such as "3 photos deleted"."""
    is_alone = all(each is control for each in tree if takes_taps(each))
    asks = any(mark in text for text in said for mark in "?？")
    return is_alone and not asks and dialog_words.acknowledges(control.text or control.description)


def _answers_a_prompt(control: Element, target: Target) -> bool:
    """Whether it grants what an app asks for through Android, or lets it show notifications."""
    if not any("privacy" in words.of_label(label) for label in target.labels):
        return False
    asked = [text for text in target.question if dialog_words.asks_permission(text)]
    if control.attributes.get("package", "").endswith(_SHOWS_PROMPTS):
        return bool(asked) or ":id/permission_allow" in control.id
    return bool(asked) and all(map(screen_words.is_about_notifications, asked))


def _subject(question: Sequence[str]) -> list[str]:
    """What a prompt asks for, without the app's name: Calendar may ask for notifications."""
    return [re.sub(r"^Allow .+? to |“.*?”", "", text) for text in question]


def _permission(tree: Sequence[Element], switch: Element) -> str:
    """The permission that a switch grants.

    Only in Android's own pages: an app's list of "Contacts" has boxes to tick too.
    """
    if not switch.attributes.get("package", "").endswith(_OWNS_PERMISSIONS):
        return ""
    title = next((text for e in tree if not takes_taps(e) for text in _own_words(e)), "")
    if switch.attributes["package"].endswith(".permissioncontroller"):
        # A prompt's Precise and Approximate grant nothing until it is answered.
        return "" if any(":id/permission_allow" in e.id for e in tree) else title
    # The notification settings of the Camera or Phone app have the same title.
    is_of_alerts = any(screen_words.is_about_notifications(t) for e in tree for t in _own_words(e))
    if is_of_alerts and not screen_words.is_about_notifications(title):
        return ""
    return title if screen_words.is_a_permission(title) else ""


def in_lines(
    lines: Sequence[Line], x: int, y: int, screen: tuple[int, int], anywhere: bool = False
) -> Target | None:
    """The target of a touch, by OCR's lines.

    A button is larger than its words, and a wide one has them in its middle. `anywhere`: the lines
    are known to be on the control, so the nearest counts however far it is.
    """
    width, height = screen

    def gap(line: Line) -> float:
        left, top, right, bottom = line.bounds
        tall = bottom - top
        across, down = max(left - x, x - right, 0), max(top - y, y - bottom, 0)
        centred = abs((left + right) / 2 - width / 2) < width / 20
        reach = width / 2 if centred else max(3 * tall, width / 8)
        return across + 4 * down if anywhere or (across <= reach and down <= tall) else float("inf")

    near = sorted((line for line in lines if gap(line) < float("inf")), key=gap)
    # A row of a list or a menu takes the touch far from its words. If unsure, it stays unreadable.
    near = near or [
        e for e in lines if e.bounds[1] <= y <= e.bounds[3] and any(words.of_label(e.text))
    ]
    if not near:
        return None
    # Icons are read as single letters, and must not hide the words beside them.
    best = next((line for line in near if len(line.text) > 1 or line.text > "\u4e00"), near[0])
    above = [e.text for e in lines if best.bounds[1] - height / 4 < e.bounds[1] < best.bounds[1]]
    screen_words = tuple(line.text for line in lines)
    is_main = abs(best.centre[0] - width / 2) < width / 20
    return Target((best.text,), tuple(above), is_button=True, is_main=is_main, screen=screen_words)


def is_on_words(lines: Sequence[Line], x: int, y: int) -> bool:
    """Whether the touch is on a line, and not on an icon beside it or one read as a letter."""
    for line in (each for each in lines if len(words.plain(each.text)) > 1):
        left, top, right, bottom = line.bounds
        margin = (bottom - top) / 2
        if left - margin <= x <= right + margin and top - margin <= y <= bottom + margin:
            return True
    return False


def icon_after_typing(tree: Sequence[Element], icon: Element) -> Target | None:
    """The target of a touch on a control without words. None if it may send what was typed."""
    field = focused(tree)
    if not (field and field.is_editable and field.text) or _is_for_search(field):
        return Target()
    is_on_the_left = icon.centre[0] < max(element.bounds[2] for element in tree) / 2
    if is_on_the_left or any("send" in words.of_label(t) for e in tree for t in _own_words(e)):
        return Target()  # Send stands on the right, and here it has a name of its own
    beside = [e for e in _beside(tree, field) if takes_taps(e) and e.bounds[0] > field.centre[0]]
    if icon in beside and screen_words.is_for_messages(_hints(field)):
        is_last = icon is max(beside, key=lambda each: each.centre[0])
        return Target(sends=ICON_SENDS if is_last else "")
    return None


def is_bare(control: Element) -> bool:
    """Whether the tree shows the control in full, and not a surface with more drawn on it."""
    return not any(part.draws_its_own for part in control.walk())


def focused(tree: Sequence[Element]) -> Element | None:
    return next((element for element in reversed(tree) if element.is_("focused")), None)


def typed_into(tree: Sequence[Element], field: Element, *, enter: bool) -> Target:
    """The target of typing.

    A payment's password is usually taken as soon as its last digit is there.
    """
    texts = (text for element in tree for text in _own_words(element))
    if field.is_("password"):
        return Target(pays=any(map(screen_words.is_about_paying, texts)), is_search=True)
    if _is_for_search(field):
        return Target(is_search=True)
    if not enter:
        # An empty field may show its hint as its text.
        return Target(is_search=screen_words.is_for_search(field.text))
    beside = (text for each in _beside(tree, field) for text in _own_words(each))
    has_send = any("send" in words.of_label(text) for text in beside)
    return Target(
        sends=ENTER_SENDS if has_send or screen_words.is_for_messages(_hints(field)) else ""
    )


def _hints(field: Element) -> str:
    # Once it is filled, its text is the user's and no longer the hint.
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", field.id.rpartition("/")[2])
    return f"{name} {field.description} {field.attributes.get('hint', '')}"


def _is_for_search(field: Element) -> bool:
    return field.is_("password") or screen_words.is_for_search(_hints(field))


def _beside(tree: Sequence[Element], field: Element) -> list[Element]:
    reach = field.bounds[3] - field.bounds[1]
    return [e for e in tree if e is not field and abs(e.centre[1] - field.centre[1]) <= reach]


def _own_words(element: Element) -> list[str]:
    text = "" if element.is_editable else element.text
    return [each for each in dict.fromkeys([text, element.description]) if each.strip()]


def _question(tree: Sequence[Element], y: int) -> tuple[str, ...]:
    """All that a dialog says. Of a full page, the title and any question."""
    said = [e.text for e in tree if e.text and not takes_taps(e) and e.bounds[3] <= y]
    if len(said) <= _DIALOG_TEXTS:
        return tuple(said)
    return (said[0], *(text for text in said[1:] if text.endswith(("?", "？"))))
