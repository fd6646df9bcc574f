"""An action in each dialect's words, written from its grammar and sharing no code with its parser.

What a dialect cannot say becomes the nearest thing that it can.
"""

import json
from functools import partial

from pytest_mobile_agent.actions import (
    Answer,
    Finish,
    GiveUp,
    Key,
    LongPress,
    Open,
    Swipe,
    Tap,
    Type,
    Wait,
)

WIDTH, HEIGHT = 1080, 2400
RESIZED = 1092, 2408


def scaled(x, y, across=1000, down=None):
    return [round(x * across / WIDTH), round(y * (down or across) / HEIGHT)]


def finger(swipe):
    dx, dy = swipe.x2 - swipe.x, swipe.y2 - swipe.y
    if abs(dx) > abs(dy):
        return "right" if dx > 0 else "left"
    return "down" if dy > 0 else "up"


def autoglm(action):
    match action:
        case Tap(x, y):
            call = f'do(action="Tap", element={scaled(x, y)})'
        case LongPress(x, y):
            call = f'do(action="Long Press", element={scaled(x, y)})'
        case Swipe(x, y, x2, y2):
            call = f'do(action="Swipe", start={scaled(x, y)}, end={scaled(x2, y2)})'
        case Type(text):
            call = f'do(action="Type", text="{text}")'
        case Open(app):
            call = f'do(action="Launch", app="{app}")'
        case Key(name):
            call = f'do(action="{name.title()}")'
        case Wait():
            call = 'do(action="Wait", duration="0 seconds")'
        case Answer(text) | GiveUp(text):
            call = f'finish(message="{text}")'
        case Finish():
            call = 'finish(message="All done.")'
    return f"<think>Onwards.</think>\n<answer>{call}</answer>"


def mobile_use(action, lead, units, *, answers=True, mai=False):
    def at(x, y):
        return scaled(x, y, *units)

    match action:
        case Tap(x, y):
            name, given = "click", {"coordinate": at(x, y)}
        case LongPress(x, y):
            name, given = "long_press", {"coordinate": at(x, y)}
        case Swipe(x, y, x2, y2) if mai:
            name, given = "drag", {"start_coordinate": at(x, y), "end_coordinate": at(x2, y2)}
        case Swipe(x, y, x2, y2):
            name, given = "swipe", {"coordinate": at(x, y), "coordinate2": at(x2, y2)}
        case Type(text) | Open(text):
            name, given = action.type, {"text": text}
        case Key(key):
            name, given = "system_button", {"button": key if mai else key.title()}
        case Wait():
            name, given = "wait", {"time": 0}
        case Answer(text) if answers:
            name, given = "answer", {"text": text}
        case GiveUp():
            name, given = "terminate", {"status": "fail" if mai else "failure"}
        case Finish() | Answer():
            name, given = "terminate", {"status": "success"}
    call = {"name": "mobile_use", "arguments": {"action": name, **given}}
    return f"{lead}<tool_call>\n{json.dumps(call, ensure_ascii=False)}\n</tool_call>"


def gelab_zero(action):
    def at(x, y):
        return "{},{}".format(*scaled(x, y))

    match action:
        case Tap(x, y):
            fields = f"CLICK\tpoint:{at(x, y)}"
        case LongPress(x, y):
            fields = f"LONGPRESS\tpoint:{at(x, y)}"
        case Swipe(x, y, x2, y2):
            fields = f"SLIDE\tpoint1:{at(x, y)}\tpoint2:{at(x2, y2)}"
        case Type(text):
            fields = f"TYPE\tvalue:{text}\tpoint:500,500"
        case Open(app):
            fields = f"AWAKE\tvalue:{app}"
        case Wait():
            fields = "WAIT\tvalue:0"
        case Answer(text):
            fields = f"COMPLETE\treturn:{text}"
        case GiveUp(reason):
            fields = f"ABORT\tvalue:{reason}"
        case Finish():
            fields = "COMPLETE\treturn:好了"
    return f"<THINK> 继续 </THINK>\nexplain:继续\taction:{fields}\tsummary:did {action.type}"


def ui_tars(action, *, new):
    def at(x, y, end=""):
        if new:
            return "{}point='<point>{} {}</point>'".format(end, *scaled(x, y, *RESIZED))
        return "{}box='({},{})'".format(end or "start_", *scaled(x, y))

    def quoted(text):
        return "'" + text.replace("'", "\\'") + "'"

    match action:
        case Tap(x, y):
            call = f"click({at(x, y)})"
        case LongPress(x, y):
            call = f"long_press({at(x, y)})"
        case Swipe(x, y, x2, y2):
            call = f"{'drag' if new else 'scroll'}({at(x, y, 'start_')}, {at(x2, y2, 'end_')})"
        case Type(text):
            call = f"type(content={quoted(text)})"
        case Open(app):
            call = f"open_app(app_name={quoted(app)})"
        case Key(name):
            call = f"press_{name}()"
        case Answer(text) | GiveUp(text):
            call = f"finished(content={quoted(text)})"
        case Finish():
            call = "finished(content='')"
        case Wait():
            return "Thought: I am lost."
    return f"Thought: Onwards.\nAction: {call}"


def seeclick(action):
    more = ""
    match action:
        case Tap(x, y):
            code, more = 4, f', "click_point": ({x / WIDTH:.2f},{y / HEIGHT:.2f})'
        case Type(text):
            code, more = 3, f', "typed_text": "{text}"'
        case Swipe():
            code = {"up": 0, "down": 1, "right": 8, "left": 9}[finger(action)]
        case Key(name):
            code = {"back": 5, "home": 6, "enter": 7}[name]
        case Finish() | Answer():
            code = 10
        case GiveUp():
            code = 11
        case Wait():
            return "I am lost."
    return f'{{"action_type": {code}{more}}}'


def os_atlas_pro(action):
    match action:
        case Tap(x, y):
            line = f"CLICK <point>[{scaled(x, y)}]</point>"
        case LongPress(x, y):
            line = f"LONG_PRESS <point>[{scaled(x, y)}]</point>"
        case Swipe():
            line = f"SCROLL [{finger(action).upper()}]"
        case Type(text):
            line = f"TYPE [{text}]"
        case Open(app):
            line = f"OPEN_APP [{app}]"
        case Key(name):
            line = f"PRESS_{name.upper()}"
        case Finish() | Answer() | GiveUp():
            line = "COMPLETE"
        case Wait():
            return "thoughts:\nI am lost."
    return f"thoughts:\nOnwards.\nactions:\n{line}"


SPEAKERS = {
    "autoglm": autoglm,
    "gui-owl-1.5": partial(mobile_use, lead="Action: Go on.\n", units=(1000,)),
    "mai-ui": partial(
        mobile_use, lead="<thinking>\nOnwards.\n</thinking>\n", units=(999,), mai=True
    ),
    "gelab-zero": gelab_zero,
    "ui-tars-1.0": partial(ui_tars, new=False),
    "ui-tars-1.5": partial(ui_tars, new=True),
    "qwen3-vl": partial(mobile_use, lead='Thought: Onwards.\nAction: "Go on."\n', units=(999,)),
    "qwen2.5-vl": partial(mobile_use, lead="", units=RESIZED, answers=False),
    "seeclick": seeclick,
    "os-atlas-pro": os_atlas_pro,
}
