"""The widget toolkit of the virtual phone."""

from .content import Canvas, Icon, Text
from .controls import Checkbox, Radio, Slider, Switch, TextField
from .geometry import Box
from .layout import Column, Row, Scroll, Stack
from .paint import Painter
from .parts import (
    avatar,
    badge,
    bottom_tabs,
    button,
    chip,
    divider,
    fab,
    grid,
    heading,
    icon_button,
    layered,
    list_item,
    outlined_field,
    switch_item,
    tabs,
)
from .swipe import SwipeAction, SwipeRow
from .widget import Entry, Handler, Widget

__all__ = [
    "Box",
    "Canvas",
    "Checkbox",
    "Column",
    "Entry",
    "Handler",
    "Icon",
    "Painter",
    "Radio",
    "Row",
    "Scroll",
    "Slider",
    "Stack",
    "SwipeAction",
    "SwipeRow",
    "Switch",
    "Text",
    "TextField",
    "Widget",
    "avatar",
    "badge",
    "bottom_tabs",
    "button",
    "chip",
    "divider",
    "fab",
    "grid",
    "heading",
    "icon_button",
    "layered",
    "list_item",
    "outlined_field",
    "switch_item",
    "tabs",
]
