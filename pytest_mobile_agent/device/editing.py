"""Typing with its trimmings: a tap first, emptying the field, and Enter."""

from .. import actions
from .phone import Phone

_OLD_ANDROID_CLEARS = 300  # characters


def perform(phone: Phone, action: actions.Action) -> None:
    if not isinstance(action, actions.Type):
        phone.perform(action)
        return
    if action.x is not None and action.y is not None:
        phone.perform(actions.Tap(action.x, action.y))
        phone.settle()
    if action.clear:
        # Select all, where `input` can hold Ctrl.
        select = "input keycombination 113 29 && input keyevent 67"
        erase = "input keyevent 123" + " 67" * _OLD_ANDROID_CLEARS
        phone.system.change(select if phone.system.sdk >= 33 else erase, once=True)
    phone.perform(actions.Type(action.text))
    if action.enter:
        phone.perform(actions.Key("enter"))
