"""Maps: search a fictional city, keep favourites, and navigate."""

from functools import partial
from typing import Any

from ...app import Notification, Screen
from .browse import Explore
from .store import Atlas, Trip
from .travel import Navigation


class Maps(Atlas):
    package = "dev.pma.maps"
    names = ("Maps", "地图")
    icon = "map_marker"
    colour = "#188038"
    stands_in_for = (
        "com.autonavi.minimap",
        "com.baidu.BaiduMap",
        "com.google.android.apps.maps",
        "com.tencent.map",
        "net.osmand",
    )

    def first_screen(self) -> Screen[Any]:
        return Explore(self)

    def notifications(self) -> list[Notification]:
        trip = self.active_trip()
        return [self._notification(trip)] if trip else []

    def _notification(self, trip: Trip) -> Notification:
        return Notification(
            self.package,
            f"{self.travel_time(trip.place, trip.mode)} · {self.distance(trip.place.km)}",
            self.heading_to(trip.place),
            tag=f"navigation:{trip.id}",
            opens=partial(self._return_to, trip),
        )

    def _return_to(self, trip: Trip) -> Screen[Any]:
        # The shade drops a notification that is tapped, but this one lasts as long as the trip.
        self.android.dismissed.discard(self._notification(trip).key)
        return Navigation(self)
