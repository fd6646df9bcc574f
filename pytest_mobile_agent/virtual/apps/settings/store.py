"""Networks, Bluetooth devices, permissions and accounts. All are fictional."""

from ...app import App, Record, Screen
from ...ui import Scroll, Widget
from ..common import Words

PERMISSIONS: dict[str, tuple[str, Words]] = {  # icon, label
    "camera": ("camera_outline", ("Camera", "相机")),
    "contacts": ("account_box_outline", ("Contacts", "通讯录")),
    "location": ("map_marker_outline", ("Location", "位置信息")),
    "microphone": ("microphone_outline", ("Microphone", "麦克风")),
}

_SCHEMA = """
CREATE TABLE networks (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, ssid TEXT,
    password TEXT DEFAULT '',  -- what the router wants; empty for an open network
    signal INTEGER DEFAULT 3,  -- bars, of 4; 0 is out of range
    saved INTEGER DEFAULT 0, connected INTEGER DEFAULT 0,
    auto_connect INTEGER DEFAULT 1, metered INTEGER DEFAULT 0
);
CREATE TABLE bluetooth_devices (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, alias TEXT DEFAULT '',
    kind TEXT DEFAULT 'headphones', pin TEXT DEFAULT '',  -- empty if pairing needs only a yes
    nearby INTEGER DEFAULT 1, paired INTEGER DEFAULT 0, connected INTEGER DEFAULT 0
);
CREATE TABLE permissions (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, package TEXT, permission TEXT, granted INTEGER DEFAULT 0
);
CREATE TABLE accounts (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, type TEXT,
    sync_contacts INTEGER DEFAULT 1, sync_calendar INTEGER DEFAULT 1, sync_mail INTEGER DEFAULT 1
);
"""
_NETWORKS = [  # ssid, password, signal, saved, connected
    ("Maple-5G", "quiet-otter-58", 4, 1, 1),
    ("Maple-2.4G", "quiet-otter-58", 4, 1, 0),
    ("Maple_5G", "not-your-flat-3", 3, 0, 0),
    ("Maple-Guest", "", 2, 0, 0),
    ("LumenLabs", "prism-4471-lens", 3, 0, 0),
    ("LumenLabs-Guest", "visitor2025", 3, 0, 0),
    ("LumenLabs_Guest", "", 2, 0, 0),
    ("Bluebird Coffee", "flatwhite88", 2, 0, 0),
    ("Bluebird Coffee Free", "", 1, 0, 0),
    ("DIRECT-7F-Printer", "70413365", 1, 0, 0),
    ("CityLibrary", "", 0, 1, 0),
    ("Harbor Hotel", "room-0912", 0, 1, 0),
    ("Harbor Hotel Lobby", "", 0, 1, 0),
]
_DEVICES: list[tuple[Words, str, str, int, int]] = [  # name, kind, pin, nearby, paired
    (("Aria Buds", "Aria Buds"), "headphones", "", 1, 1),
    (("Aria Buds Pro", "Aria Buds Pro"), "headphones", "", 1, 0),
    (("Car audio", "车载音响"), "car", "", 0, 1),
    (("Stride Watch 2", "Stride 手表 2"), "watch", "", 1, 1),
    (("Stride Watch 3", "Stride 手表 3"), "watch", "", 1, 0),
    (("Boom Mini", "Boom Mini"), "speaker", "0000", 1, 0),
    (("Boom Mini 2", "Boom Mini 2"), "speaker", "1234", 1, 0),
    (("Keys K380", "Keys K380"), "keyboard", "739204", 1, 0),
    (("Living room TV", "客厅电视"), "television", "", 1, 0),
]
_GRANTS = {  # what each app asks for, and whether it has it
    "com.android.dialer": {"contacts": 1, "microphone": 1},
    "com.android.messaging": {"camera": 0, "contacts": 1},
    "dev.pma.bazaar": {"camera": 1, "contacts": 1, "location": 1, "microphone": 0},
    "dev.pma.chat": {"camera": 1, "contacts": 1, "location": 1, "microphone": 1},
    "dev.pma.depot": {"camera": 0, "location": 1},
    "dev.pma.feed": {"camera": 1, "contacts": 0, "location": 1, "microphone": 1},
    "dev.pma.food": {"camera": 0, "location": 1},
    "dev.pma.maps": {"location": 1, "microphone": 0},
}
_ACCOUNTS: list[tuple[str, Words, int]] = [  # name, type, whether it syncs its calendar
    ("robin.lee@example.com", ("Personal (IMAP)", "个人（IMAP）"), 1),
    ("robin.lee@example.org", ("Work", "工作"), 1),
    ("robinlee88@example.net", ("Personal (IMAP)", "个人（IMAP）"), 0),
]


class Preferences(App):
    database = "/data/data/com.android.settings/databases/settings.db"
    schema = _SCHEMA

    def seed(self) -> None:
        tr = self.tr
        self.insert_many("networks", "ssid, password, signal, saved, connected", _NETWORKS)
        devices = [(tr(*name), *rest) for name, *rest in _DEVICES]
        self.insert_many("bluetooth_devices", "name, kind, pin, nearby, paired", devices)
        grants = [(package, *grant) for package, asks in _GRANTS.items() for grant in asks.items()]
        self.insert_many("permissions", "package, permission, granted", grants)
        accounts = [(name, tr(*kind), syncs) for name, kind, syncs in _ACCOUNTS]
        self.insert_many("accounts", "name, type, sync_calendar", accounts)

    def connected_network(self) -> Record | None:
        rows = self.query("SELECT * FROM networks WHERE connected AND signal > 0 ORDER BY _id")
        return rows[0] if rows and self.android.is_on("wifi_on") else None

    def join(self, network_id: int) -> None:
        self.query("UPDATE networks SET connected = (_id = ?)", network_id)
        self.update("networks", network_id, saved=1)


class Page(Screen[Preferences]):
    """A titled list."""

    activity = ".SubSettings"

    def listing(self, title: str, *rows: Widget | None) -> Widget:
        return self.page(title, Scroll(rows))
