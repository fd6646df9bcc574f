"""The map, searching it, and the page of a place."""

from collections.abc import Callable
from functools import partial

from ...app import Screen
from ...dialogs import Menu
from ...ui import (
    FILL,
    Column,
    Entry,
    Icon,
    Row,
    Scroll,
    Text,
    Widget,
    badge,
    button,
    chip,
    divider,
    heading,
    icon_button,
    list_item,
)
from ..citymap import HERE, Camera, Point
from ..common import Words, empty_state, search_bar
from .data import CATEGORIES, Category
from .store import Atlas, Place
from .travel import Directions, MapScreen, Navigation, marker

_STAR = "#f2a600"
_ORDERS: dict[Words, Callable[[Place], float]] = {
    ("Relevance", "综合排序"): lambda place: 0,
    ("Distance", "距离优先"): lambda place: place.km,
    ("Rating", "好评优先"): lambda place: -place.rating,
}


def _open(screen: Screen[Atlas], place: Place) -> None:
    screen.push(PlacePage(screen.app, place))


def _pin(screen: Screen[Atlas], place: Place) -> tuple[Point, Widget]:
    pin = badge(place.category.icon, place.category.colour, 24)
    pin.desc = screen.tr(f"Pin: {place.name}", f"图钉：{place.name}")
    pin.on_tap = partial(_open, screen, place)
    return place.point, pin


def _category_chips(screen: Screen[Atlas], count: int = len(CATEGORIES)) -> list[Widget]:
    def show(category: Category) -> None:
        def find() -> list[Place]:
            return [place for place in screen.app.places() if place.category == category]

        screen.push(Results(screen.app, screen.tr(*category.chip), find))

    return [
        chip(screen.tr(*each.chip), partial(show, each), id=f"chip_{name}", radius=16, font=13)
        for name, each in list(CATEGORIES.items())[:count]
    ]


def _rating(app: Atlas, place: Place) -> Widget:
    kind = Text(f"· {app.tr(*place.category.name)}", id="category", font=14, colour="muted")
    score = Text(f"{place.rating:.1f}", id="rating", font=14)
    if not place.rating:
        return Row([Text(app.tr("No rating", "暂无评分"), font=14, colour="muted"), kind], gap=4)
    return Row([Icon("star", side=16, colour=_STAR), score, kind], gap=4)


def _opening(app: Atlas, place: Place) -> Widget:
    ink = "#1e8e3e" if app.is_open(place) else "danger" if place.hours else "muted"
    return Text(app.opening(place), id="open_state", font=14, colour=ink)


class Explore(MapScreen):
    activity = ".MapsActivity"

    def build(self) -> Widget:
        tr, app = self.tr, self.app
        bar = Row(
            [Icon("magnify"), Text(tr("Search here", "搜索地点"), colour="muted", grow=1)],
            id="search_box",
            gap=10,
            pad=(14, 0),
            height=48,
            bg="card",
            border="line",
            radius=24,
            on_tap=lambda: self.push(Search(app)),
        )
        chips = Row(_category_chips(self, 5 if app.android.chinese else 4), gap=6)
        top = Column([bar, chips], gap=8, pad=(12, 8), width=FILL, anchor=(0.5, 0))
        saved = tr("Saved places", "收藏的地点")
        favourites = list_item(
            saved,
            leading=Icon("bookmark_outline"),
            trailing=Icon("chevron_right"),
            id="saved",
            on_tap=lambda: self.push(Results(app, saved, app.favourites)),
        )
        city = self.map([_pin(self, place) for place in app.places()], top)
        return Column([city, self._trip_banner(), favourites])

    def _trip_banner(self) -> Widget | None:
        trip = self.app.active_trip()
        if trip is None:
            return None
        return list_item(
            self.tr("Return to navigation", "返回导航"),
            trip.place.name,
            leading=Icon("navigation", colour="primary"),
            id="resume",
            bg="tint",
            on_tap=lambda: self.push(Navigation(self.app)),
        )


class Search(Screen[Atlas]):
    activity = ".SearchActivity"

    def __init__(self, app: Atlas) -> None:
        super().__init__(app)
        self.entry = self.view.focus = Entry()

    def build(self) -> Widget:
        tr = self.tr
        query = self.entry.text.strip()
        bar = search_bar(self, self.entry, tr("Search here", "搜索地点"), self._submit, grow=1)
        go = button(tr("Search", "搜索"), self._submit, filled=False, id="go", enabled=bool(query))
        if not query:
            chips = _category_chips(self)
            rows = [Row(chips[at : at + 4], gap=6, pad=(12, 5)) for at in range(0, len(chips), 4)]
            return self.page(bar, heading(tr("Nearby", "附近")), *rows, actions=[go])
        suggestions = [
            list_item(
                place.name,
                place.address,
                leading=Icon("map_marker_outline"),
                trailing=Text(self.app.distance(place.km), id="distance", font=12, colour="muted"),
                gap=8,
                pad=(10, 10),
                title_lines=2,
                on_tap=partial(_open, self, place),
            )
            for place in self.app.search(query)
        ]
        nothing = empty_state("map_search_outline", tr("No places found", "未找到地点"))
        body = Scroll(suggestions, id="suggestions", key=query) if suggestions else nothing
        return self.page(bar, body, actions=[go])

    def _submit(self) -> None:
        if query := self.entry.text.strip():
            self.push(Results(self.app, query, partial(self.app.search, query)))


class Results(MapScreen):
    activity = ".ResultsActivity"

    def __init__(self, app: Atlas, title: str, find: Callable[[], list[Place]]) -> None:
        super().__init__(app)
        self.title, self.find = title, find
        self.order = next(iter(_ORDERS))
        self.only_open = False
        self.camera = Camera.showing([HERE, *(place.point for place in find())], 240, 110)

    def build(self) -> Widget:
        tr = self.tr
        places = [each for each in self.find() if self.app.is_open(each) or not self.only_open]
        places.sort(key=_ORDERS[self.order])
        choice = partial(chip, font=13, pad=(9, 0))
        chips = [
            choice(
                tr(*order),
                self.setter("order", order),
                id=f"sort_{order[0].lower()}",
                selected=order == self.order,
            )
            for order in _ORDERS
        ]
        flip = self.setter("only_open", not self.only_open)
        only_open = choice(tr("Open now", "营业中"), flip, id="open_now", selected=self.only_open)
        rows = [part for place in places for part in (self._row(place), divider())]
        body: Widget = Scroll(rows, id="results", key=f"{self.order} {self.only_open}")
        if not places:
            body = empty_state("map_search_outline", tr("No places found", "未找到地点"))
        return self.page(
            self.title,
            self.map([_pin(self, place) for place in places], height=170),
            Row([*chips, Widget(grow=1), only_open], gap=6, pad=(12, 8)),
            divider(),
            body,
        )

    def _row(self, place: Place) -> Widget:
        name = Text(place.name, id="title", bold=True, max_lines=2, grow=1)
        distance = Text(self.app.distance(place.km), id="distance", font=14)
        address = Text(place.address, id="address", font=14, colour="muted", grow=1)
        return Column(
            [
                Row([name, distance], gap=6),
                Row([_rating(self.app, place), Text("·", font=14, colour="muted"), address], gap=4),
                _opening(self.app, place),
            ],
            id="row",
            gap=2,
            pad=(14, 10),
            on_tap=partial(_open, self, place),
        )


class PlacePage(MapScreen):
    activity = ".PlaceActivity"

    def __init__(self, app: Atlas, place: Place) -> None:
        super().__init__(app)
        self.place_id = place.id
        self.camera = Camera(place.point, 160)

    def build(self) -> Widget:
        tr = self.tr
        app = self.app
        place = self.app.place(self.place_id)
        if place is None:
            return self.place_gone()
        saved = place in app.favourites()
        save = button(
            tr("Saved", "已收藏") if saved else tr("Save", "收藏"),
            partial(app.set_favourite, place, not saved),
            id="save",
            grow=1,
            colour="primary",
            bg="tint" if saved else "",
            border="line",
            selected=saved,
        )
        directions = partial(self.push, Directions(app, place))
        away = tr(f"{app.distance(place.km)} away", f"距你 {app.distance(place.km)}")
        distance = Text(f"· {away}", id="distance", font=14, colour="muted")
        summary = [
            Text(place.name, id="name", font=21, bold=True, max_lines=2),
            Row([_rating(app, place), distance], gap=4),
            _opening(app, place),
            Row(
                [button(tr("Directions", "路线"), directions, id="directions", grow=1), save],
                gap=10,
                pad=(0, 8, 0, 0),
            ),
        ]
        facts = [
            ("address", "map_marker_outline", place.address),
            ("phone", "phone_outline", place.phone),
            ("hours", "clock_outline", " - ".join(place.hours or ())),
        ]
        rows = [self._fact(*fact) for fact in facts if fact[2]]
        up = icon_button("arrow_left", tr("Navigate up", "转到上一层级"), self.on_back)
        send = partial(app.share, place.name + tr(", ", "，") + place.address)
        share = icon_button(
            "share_variant_outline", tr("Share place", "分享地点"), send, id="share"
        )
        for each in (up, share):
            each.bg = "card"
            each.radius = 24
        corners = Row([up], pad=10, anchor=(0, 0)), Row([share], pad=10, anchor=(1, 0))
        city = self.map([marker(place)], *corners, height=280)
        return Column([city, Scroll([Column(summary, gap=4, pad=16), divider(), *rows])])

    def _fact(self, name: str, icon: str, value: str) -> Widget:
        entries = [("content_copy", self.tr("Copy", "复制"), partial(self.app.copy, value))]
        if name == "phone":
            dial = partial(self.app.open_link, f"tel:{value}")
            entries.append(("phone_outline", self.tr("Call", "呼叫"), dial))
        menu = partial(self.push, Menu(self.app, entries, value))
        parts = [Icon(icon, colour="primary"), Text(value, id=name, max_lines=2, grow=1)]
        return Row(parts, gap=16, pad=(16, 14), on_tap=menu, on_long_press=menu)
