"""The ride app's first page, choosing a place, and ordering a ride."""

import math
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from ...app import Record
from ...dialogs import Menu, Prompt
from ...ui import (
    Column,
    Entry,
    Handler,
    Icon,
    Row,
    Scroll,
    Stack,
    Text,
    Widget,
    divider,
    list_item,
)
from ..bank.paying import Payment, charge
from ..citymap import Camera, CityMap
from ..common import mentions, search_bar
from ..life.owner import DEBIT_CARD
from ..life.rides import HOME, road_km
from ..online.pages import Page
from ..online.parts import (
    RED,
    banners,
    chips,
    choose,
    detail,
    padded,
    small,
    solid,
    strong,
    tag,
    tool,
)
from ..online.pickers import TimePicker
from .store import OPEN, Dispatch, point_of
from .trips import History, Ride, ride_card, route_map


class Home(Page[Dispatch]):
    loads = "home"

    def __init__(self, app: Dispatch) -> None:
        super().__init__(app)
        self.camera = Camera()

    def _go(self, place_id: int) -> None:
        self.push(Options(self.app, place_id))

    def content(self) -> Widget:
        app, tr = self.app, self.tr
        cars = [
            (at, Icon("car", side=20, colour="text"))
            for at in ((0.5, 0.6), (-1, -0.5), (1.5, -0.1), (-0.4, 1))
        ]
        city = CityMap(
            self.camera, chinese=app.android.chinese, pins=cars, height=210, movable=False
        )
        ask = Row(
            [Icon("magnify"), strong(tr("Where to?", "你要去哪儿"), font=19)],
            id="where_to",
            gap=10,
            pad=14,
            radius=12,
            bg="container",
            on_tap=self.opener(Places, self._go),
        )
        saved = [
            (row.text("label"), False, partial(self._go, row.integer("place_id")))
            for row in app.query("SELECT * FROM saved_places ORDER BY _id")
        ]
        going = app.query(f"SELECT * FROM rides WHERE {OPEN} ORDER BY at, _id")
        parts = [city, padded(ask), chips("saved", saved), *(ride_card(self, r) for r in going)]
        actions = [
            tool("ticket_percent_outline", "coupons", self.opener(Coupons)),
            tool("history", "history", self.opener(History)),
        ]
        return self.page(app.label, Scroll([*parts, banners(app)]), actions=actions, back=False)


class Coupons(Page[Dispatch]):
    activity = ".CouponsActivity"
    loads = "coupons"

    def _row(self, coupon: Record) -> Widget:
        app, tr = self.app, self.tr
        least, until = app.money(coupon.real("minimum")), app.day_label(coupon.text("until"))
        terms = [
            tr(f"From {least}", f"满{least}可用"),
            app.name_of("classes", coupon.integer("class_id")),
            tr(f"until {until}", f"{until}到期"),
            tr("used", "已使用") if coupon.flag("used") else "",
        ]
        amount = strong(app.money(coupon.real("amount")), id="amount", colour=RED)
        return list_item(coupon.text("name"), " · ".join(filter(None, terms)), trailing=amount)

    def content(self) -> Widget:
        used = "_id IN (SELECT coupon_id FROM rides WHERE status != 'cancelled')"
        rows = self.app.query(f"SELECT *, {used} AS used FROM coupons ORDER BY _id")
        return self.page(self.tr("Coupons", "优惠券"), self.listing([], rows, self._row))


class Places(Page[Dispatch]):
    """Finds a place by its name, or by moving the map under a pin."""

    activity = ".PlacesActivity"
    loads = "places"

    def __init__(self, app: Dispatch, on_pick: Callable[[int], object]) -> None:
        super().__init__(app)
        self.on_pick, self.search = on_pick, Entry()
        self.camera: Camera | None = None  # while the map is shown

    def on_back(self) -> None:
        if self.camera:
            self.camera = None
        else:
            self.close()

    def _pick(self, place_id: int) -> None:
        self.close()
        self.on_pick(place_id)

    def _save(self, place_id: int, label: str) -> None:
        """A label that is in use moves to this place."""
        app, label = self.app, label.strip()
        if known := app.first("SELECT * FROM saved_places WHERE label = ?", label):
            app.update("saved_places", known.id, place_id=place_id)
        elif label:
            app.insert("saved_places", label=label, place_id=place_id)

    def _menu(self, place: Record) -> None:
        app, title = self.app, self.tr("Save as…", "收藏为…")
        save = self.opener(Prompt, title, "", partial(self._save, place.id))
        entries: list[tuple[str, str, Handler]] = [("star_outline", title, save)]
        if place.text("label"):
            forget = partial(app.query, "DELETE FROM saved_places WHERE place_id = ?", place.id)
            entries.append(("star_off_outline", self.tr("Unsave", "取消收藏"), forget))
        self.push(Menu(app, entries, place.text("name")))

    def _row(self, place: Record) -> Widget:
        below = " · ".join(filter(None, map(place.text, ("label", "address", "note"))))
        return list_item(
            place.text("name"),
            below,
            leading=Icon("star" if place.text("label") else "map_marker_outline"),
            trailing=tool("dots_vertical", "more", partial(self._menu, place)),
            title_lines=2,
            pad=(16, 6, 4, 6),
            on_tap=partial(self._pick, place.id),
        )

    def _on_the_map(self, camera: Camera, places: list[Record]) -> Widget:
        app, tr = self.app, self.tr
        nearest = min(places, key=lambda place: math.dist(point_of(place), camera.centre))
        dots = [(point_of(place), Icon("circle", side=9, colour="muted")) for place in places]
        pin = Icon("map_marker", side=40, colour=RED, pad=(0, 0, 0, 36), anchor=(0.5, 0.5))
        city = Stack([CityMap(camera, chinese=app.android.chinese, pins=dots), pin], grow=1)
        done = solid(app, tr("Use this place", "选这里"), partial(self._pick, nearest.id), "done")
        name = strong(nearest.text("name"), id="nearest")
        return self.page(tr("Move the map", "拖动地图选点"), city, padded(name, done))

    def content(self) -> Widget:
        tr, words = self.tr, self.search.text
        places = self.app.query(
            "SELECT *, (SELECT group_concat(label, ', ') FROM saved_places "
            "WHERE place_id = places._id) AS label FROM places ORDER BY label IS NULL, name"
        )
        if self.camera and places:
            return self._on_the_map(self.camera, places)
        rows = [p for p in places if mentions(words, *map(p.text, ("name", "address", "label")))]
        return self.page(
            search_bar(self, self.search, tr("Name or address", "地点或地址"), grow=1),
            self.listing([], rows, self._row, words),
            actions=[tool("map_outline", "on_map", self.setter("camera", Camera(scale=50)))],
        )


class Options(Page[Dispatch]):
    activity = ".OptionsActivity"
    loads = "fares"

    def __init__(self, app: Dispatch, to_id: int) -> None:
        super().__init__(app)
        self.ends = {"from": HOME, "stop": 0, "to": to_id}
        self.class_id, self.coupon_id, self.at, self.note = 1, 0, "", ""

    def _refusal(self) -> str:
        app, tr = self.app, self.tr
        kind = app.find("classes", self.class_id)
        if self.ends["from"] == self.ends["to"] and not self.ends["stop"]:
            return tr("The ride starts where it ends.", "起点和终点不能相同。")
        if not kind or not (self.at or kind.flag("available")):
            return tr("No cars of this class are near.", "附近暂无该车型。")
        return ""

    def _review(self, kind: Record, cost: float, coupon_id: int) -> None:
        app, tr = self.app, self.tr

        def order(card_id: int) -> int:
            charge(app, card_id, cost, "transport")
            return app.insert(
                "rides",
                at=self.at or app.stamp,
                **{f"{end}_id": place for end, place in self.ends.items()},
                class_id=kind.id,
                driver_id=0 if self.at else kind.integer("driver_id"),
                fare=cost,
                status="scheduled" if self.at else "arriving",
                card_id=card_id,
                note=self.note.strip(),
                coupon_id=coupon_id,
            )

        def ordered(ride_id: int) -> None:
            self.close()
            self.push(Ride(app, ride_id))

        route = " → ".join(app.name_of("places", key) for key in self.ends.values() if key)
        lines = [(kind.text("name"), route), (tr("When", "出发时间"), self._when())]
        label, name = tr("Confirm ride", "确认叫车"), kind.text("name")
        Payment(
            app, "ride", name, cost, lines, DEBIT_CARD, order, ordered, self._refusal, label
        ).ask()

    def _when(self) -> str:
        return self.app.time_label(self.at, weekday=True) if self.at else self.tr("Now", "现在")

    def _end(self, end: str, title: str) -> Widget:
        pick = self.opener(Places, partial(self.ends.__setitem__, end))
        name = Text(self.app.name_of("places", self.ends[end]), id=end, font=15, grow=1)
        extra = None
        if end == "stop":
            drop = partial(self.ends.__setitem__, "stop", 0)
            extra = tool("close", "drop_stop", drop, side=18, height=24)
        elif end == "to" and not self.ends["stop"]:
            add = self.opener(Places, partial(self.ends.__setitem__, "stop"))
            extra = tool("plus", "add_stop", add, side=18, height=24)
        return Row([small(title, width=44), name, extra], pad=(16, 6, 4, 6), on_tap=pick)

    def _class(self, kind: Record, km: float) -> Widget:
        app, tr, seats, wait = self.app, self.tr, kind.integer("seats"), kind.integer("wait")
        about = [tr(f"{seats} seats", f"{seats}座"), kind.text("note")]
        if not self.at:
            soon = tr(f"{wait} min away", f"{wait}分钟接驾")
            about.insert(1, soon if kind.flag("available") else tr("No cars", "暂无车辆"))
        surge = tag(f"×{kind.real('surge'):g}", RED) if kind.real("surge") > 1 else None
        words = [
            Row([Text(kind.text("name"), id="name"), surge], gap=6),
            small(" · ".join(filter(None, about)), id="about", font=12, max_lines=2),
        ]
        price = strong(app.money(app.fare(kind, km)), id="price")
        return Row(
            [Icon("car_side", side=30), Column(words, grow=1), price],
            id="class",
            gap=10,
            pad=(16, 5),
            selected=kind.id == self.class_id,
            bg="tint" if kind.id == self.class_id else "",
            on_tap=self.setter("class_id", kind.id),
        )

    def content(self) -> Widget:
        app, tr = self.app, self.tr
        points = app.points(*self.ends.values())
        km, classes = road_km(*points), app.query("SELECT * FROM classes ORDER BY _id")
        kind = next((each for each in classes if each.id == self.class_id), None)
        fare = app.fare(kind, km) if kind else 0
        usable = {row.id: row for row in app.coupons(self.class_id, fare)}
        coupon = usable.get(self.coupon_id)
        cost = round(max(fare - (coupon.real("amount") if coupon else 0), 0), 2)
        offers = [(0, tr("None", "不使用"))]
        offers += [
            (k, f"{c.text('name')} -{app.money(c.real('amount'))}") for k, c in usable.items()
        ]
        when, note, title = tr("When", "出发时间"), tr("Note", "留言"), tr("Coupon", "优惠券")
        start = app.moment(self.at) + timedelta(hours=0 if self.at else 1)
        schedule = self.opener(TimePicker, when, start, partial(setattr, self, "at"))
        write = self.opener(Prompt, note, self.note, partial(setattr, self, "note"))
        use = choose(self, title, offers, self.coupon_id, partial(setattr, self, "coupon_id"))
        settings = [
            (self._when(), bool(self.at), schedule),
            *([(tr("Go now", "改为现在"), False, self.setter("at", ""))] if self.at else []),
            (coupon.text("name") if coupon else title, bool(coupon), use),
            (note, bool(self.note), write),
        ]
        parts = [
            route_map(app, points, 150),
            self._end("from", tr("From", "起点")),
            self._end("stop", tr("Via", "途经")) if self.ends["stop"] else None,
            self._end("to", tr("To", "终点")),
            divider(),
            *(self._class(each, km) for each in classes),
            detail(note, self.note, "note", write) if self.note else None,
        ]
        total = Column([strong(app.money(cost), id="total", font=21), small(f"{km:g} km")], grow=1)
        review = (
            partial(self._review, kind, cost, coupon.id if coupon else 0) if kind else self.close
        )
        go_on = solid(app, tr("Next", "下一步"), review, "next", enabled=kind is not None)
        foot = Row([total, go_on], pad=(16, 0, 16, 6))
        return self.page(
            tr("Choose a ride", "选择车型"), Scroll(parts), chips("settings", settings), foot
        )
