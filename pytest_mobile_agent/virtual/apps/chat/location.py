"""Picking a location to send, and looking at one that was sent."""

from collections.abc import Callable
from typing import Any

from ...app import App
from ...ui import Icon, Radio, Scroll, Widget, list_item
from ..citymap import HERE, PIN_COLOUR, Camera, CityMap, Point
from .data import NEARBY
from .look import ChatScreen, green_button
from .store import Messenger

_STREET_SCALE = 260


def describe(app: App, spot: int) -> str:
    """The body of a message about one of the `NEARBY` spots."""
    name, address, point = NEARBY[spot]
    if point == HERE:
        return app.tr(*address)
    return app.tr(", ", "，").join([app.tr(*name), app.tr(*address)])


def camera_on(app: App, description: str) -> Camera:
    points = {describe(app, spot): point for spot, (_, _, point) in enumerate(NEARBY)}
    return Camera(points.get(description, HERE), _STREET_SCALE)


def pinned_map(app: App, camera: Camera, point: Point, **style: Any) -> Widget:
    pin = Icon("map_marker", side=36, colour=PIN_COLOUR)
    return CityMap(camera, chinese=app.android.chinese, pins=[(point, pin)], **style)


class LocationPicker(ChatScreen):
    activity = ".LocationPickerActivity"

    def __init__(self, app: Messenger, on_send: Callable[[str], object]) -> None:
        super().__init__(app)
        self.on_send, self.spot = on_send, 0
        self.camera = Camera(HERE, _STREET_SCALE)

    def build(self) -> Widget:
        tr = self.tr
        send = green_button(tr("Send", "发送"), self._send, id="send", height=36)
        rows = [self._row(spot) for spot in range(len(NEARBY))]
        return self.page(
            tr("Choose a location", "选择位置"),
            pinned_map(self.app, self.camera, NEARBY[self.spot][2], height=340),
            Scroll(rows, id="list", bg="card"),
            actions=[send, Widget(width=8)],
        )

    def _row(self, spot: int) -> Widget:
        name, address, point = NEARBY[spot]

        def choose() -> None:
            self.spot, self.camera.centre = spot, point

        radio = Radio(spot == self.spot)
        return list_item(self.tr(*name), self.tr(*address), trailing=radio, on_tap=choose)

    def _send(self) -> None:
        self.close()
        self.on_send(describe(self.app, self.spot))


class LocationViewer(ChatScreen):
    activity = ".LocationActivity"

    def __init__(self, app: Messenger, description: str) -> None:
        super().__init__(app)
        self.description, self.camera = description, camera_on(app, description)
        self.point = self.camera.centre

    def build(self) -> Widget:
        return self.page(
            self.tr("Location", "位置"),
            pinned_map(self.app, self.camera, self.point, grow=1),
            list_item(self.description, leading=Icon("map_marker_outline"), title_lines=3),
        )
