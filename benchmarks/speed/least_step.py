"""The least that any program must do in a step: a screenshot, a request and an input.

It reads no picture, keeps no record and guards nothing. Arguments: the phone's port, the URL.
"""

import base64
import re
import sys
from contextlib import closing
from functools import partial

import httpx2

from pytest_mobile_agent.android.server import Server

PACKAGES = {"Contacts": "contacts", "Settings": "settings", "Clock": "deskclock"}


def run(port, line):
    with closing(Server("127.0.0.1", port).connect(10)) as connection:
        connection.request("host:transport-any")
        connection.request(f"exec:{line}")
        return b"".join(iter(partial(connection.recv, 1 << 20), b""))


def command_for(reply):
    if "Swipe" in reply:
        return "input swipe 540 1920 540 720 300"
    if app := re.search(r'app="(\w+)"', reply):
        return f"monkey -p com.android.{PACKAGES[app[1]]} 1"
    if tap := re.search(r"\[(\d+),(\d+)\]", reply):
        return f"input tap {int(tap[1]) * 1.08} {int(tap[2]) * 2.4}"
    return "input keyevent 4" if "Back" in reply else "input keyevent 3"


def main(port, url):
    client, turns = httpx2.Client(trust_env=False), [{"role": "user", "content": "Browse."}]
    while True:
        picture = base64.b64encode(run(int(port), "screencap -p")).decode()
        shown = [{"type": "image_url", "image_url": {"url": f"data:image/png;base64,{picture}"}}]
        body = {"model": "m", "messages": [*turns, {"role": "user", "content": shown}]}
        answer = client.post(f"{url}/chat/completions", json=body).json()
        reply = answer["choices"][0]["message"]["content"]
        if "finish" in reply:
            return
        turns.append({"role": "assistant", "content": reply})
        run(int(port), command_for(reply))


if __name__ == "__main__":
    main(*sys.argv[1:])
