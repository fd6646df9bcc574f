"""The apps, driven over the ADB socket and checked by what their databases then hold."""

import random
import re
import shlex
from types import SimpleNamespace
from xml.etree import ElementTree

import adbutils
import pytest
from support import FULL

from pytest_mobile_agent.virtual import VirtualPhone

CONTACTS, MESSAGES, CLOCK = "com.android.contacts", "com.android.messaging", "com.android.deskclock"
MAPS, CHAT = "dev.pma.maps", "dev.pma.chat"
SETTINGS, DIALER = "com.android.settings", "com.android.dialer"
DATABASES = {
    CONTACTS: "/data/data/com.android.providers.contacts/databases/contacts2.db",
    MESSAGES: "/data/data/com.android.providers.telephony/databases/mmssms.db",
    CLOCK: "/data/user_de/0/com.android.deskclock/databases/alarms.db",
    MAPS: "/data/data/dev.pma.maps/databases/maps.db",
    CHAT: "/data/data/dev.pma.chat/databases/chat.db",
    SETTINGS: "/data/data/com.android.settings/databases/settings.db",
    DIALER: "/data/data/com.android.providers.contacts/databases/calllog.db",
}
YADB = "app_process -Djava.class.path=/data/local/tmp/yadb /data/local/tmp com.ysbing.yadb.Main"
NOW_MS = 1749721260000


def centre(node):
    left, top, right, bottom = map(int, re.findall(r"\d+", node.get("bounds")))
    return f"{(left + right) // 2} {(top + bottom) // 2}"


class User:
    """Finds things by exact text, content-desc or `#id`."""

    def __init__(self, phone, locale):
        self.device = adbutils.AdbClient(phone.host, phone.port).device(phone.serial)
        self.chinese = locale == "zh"

    def tr(self, english, chinese):
        return chinese if self.chinese else english

    def sh(self, command):
        result = self.device.shell2(command, v2=True)
        assert (result.returncode, result.stderr) == (0, ""), f"{command}\n{result.stderr}"
        return result.stdout.strip()

    def sql(self, package, statement):
        return self.sh(f"sqlite3 {DATABASES[package]} {shlex.quote(statement)}").splitlines()

    def content(self, uri, projection, where="1"):
        options = f"--projection {projection} --where {shlex.quote(where)}"
        return re.findall(
            r"Row: \d+ (.*)", self.sh(f"content query --uri content://{uri} {options}")
        )

    def insert(self, uri, **values):
        binds = [f"{name}:{'i' if isinstance(v, int) else 's'}:{v}" for name, v in values.items()]
        options = " ".join(f"--bind {shlex.quote(each)}" for each in binds)
        self.sh("cmd appops set root WRITE_SMS allow")
        assert self.sh(f"content insert --uri content://{uri} {options}") == ""

    def launch(self, package):
        self.sh(f"monkey -p {package} 1")

    def nodes(self):
        dump = self.sh("uiautomator dump /dev/tty")
        return list(ElementTree.fromstring(dump[: dump.rindex(">") + 1]).iter("node"))

    def find(self, label):
        def names(node):
            short_id = node.get("resource-id").partition("/")[2]
            return node.get("text"), node.get("content-desc"), f"#{short_id}"

        return [node for node in self.nodes() if label in names(node)]

    def texts(self, label):
        return [node.get("text") for node in self.find(label)]

    def one(self, label):
        found = self.find(label)
        assert len(found) == 1, f"{label!r} in {[node.get('text') for node in self.nodes()]}"
        return found[0]

    def enabled(self, label):
        return self.one(label).get("enabled") == "true"

    def tap(self, *labels):
        for label in labels:
            self.sh(f"input tap {centre(self.one(label))}")

    def hold(self, label):
        point = centre(self.one(label))
        self.sh(f"input swipe {point} {point} 800")

    def swipe_left(self, label):
        x, y = centre(self.one(label)).split()
        self.sh(f"input swipe {x} {y} 5 {y} 200")

    def front(self):
        return self.nodes()[0].get("package")

    def type(self, text):
        self.sh(f"{YADB} -keyboard {shlex.quote(text)}")

    def fill(self, label, text):
        self.tap(label)
        self.sh(f"{YADB} -keyboardClear")
        self.type(text)

    def press(self, key):
        self.sh(f"input keyevent {key}")

    def notifications(self):
        return re.findall(
            r"android\.text=String \((.*)\)", self.sh("dumpsys notification --noredact")
        )

    def open_notification(self):
        self.sh("cmd statusbar expand-notifications")
        self.tap("#notification")


@pytest.fixture(autouse=True)
def _close_sockets_without_sleeping(monkeypatch):
    """adbutils sleeps for 20 ms in every command, which would be most of these tests' time."""
    monkeypatch.setattr("adbutils._adb.time", SimpleNamespace(sleep=lambda _: None))


@pytest.fixture(scope="module")
def phone():
    with VirtualPhone() as phone:
        yield phone


@pytest.fixture
def user(phone):
    phone.reset("en")
    return User(phone, "en")


@pytest.fixture(params=["en", "zh"])
def anyone(phone, request):
    phone.reset(request.param)
    return User(phone, request.param)


class TestContacts:
    @pytest.mark.slow
    def test_create_edit_star_and_delete(self, anyone):
        user, name = anyone, anyone.tr("Maya Lin", "苏晴")
        mine = f"display_name='{name}'"
        user.launch(CONTACTS)
        user.tap(user.tr("Create contact", "新建联系人"))
        assert not user.enabled("#save")
        user.fill("#name", name)
        user.fill("#phone", "5550177")
        user.fill("#email", "maya@example.com")
        user.tap("#save")
        assert user.content(f"{CONTACTS}/data/emails", "data1", mine) == ["data1=maya@example.com"]

        user.tap("#star", "#edit")
        user.fill("#phone", "5550178")
        user.fill("#email", "")
        user.tap("#save")
        assert user.content(f"{CONTACTS}/data/phones", "data1", mine) == ["data1=5550178"]
        assert user.content(f"{CONTACTS}/data/emails", "data1", mine) == []
        assert user.content(f"{CONTACTS}/contacts", "starred", mine) == ["starred=1"]

        user.tap("#delete", user.tr("Delete", "删除"))
        assert user.content(f"{CONTACTS}/raw_contacts", "deleted", mine) == ["deleted=1"]
        for path in ("contacts", "data", "data/phones"):
            assert user.content(f"{CONTACTS}/{path}", "_id", mine) == []

    def test_provider_rows_make_a_contact(self, user):
        user.insert(f"{CONTACTS}/raw_contacts", account_name="test")
        (row,) = user.content(f"{CONTACTS}/raw_contacts", "_id", "account_name='test'")
        raw = int(row.removeprefix("_id="))
        for kind, value in (("phone_v2", "5550100"), ("name", "Abe Aalto")):
            mimetype = f"vnd.android.cursor.item/{kind}"
            user.insert(f"{CONTACTS}/data", raw_contact_id=raw, mimetype=mimetype, data1=value)
        assert user.content(
            f"{CONTACTS}/data/phones", "contact_id:display_name", "data1=5550100"
        ) == [f"contact_id={raw}, display_name=Abe Aalto"]
        user.launch(CONTACTS)
        user.tap("Abe Aalto")

        user.sh(f"content delete --uri content://{CONTACTS}/raw_contacts/{raw}")
        assert user.find("This contact no longer exists")
        assert user.content(f"{CONTACTS}/raw_contacts/{raw}", "deleted") == ["deleted=1"]
        uri = f"content://{CONTACTS}/raw_contacts/{raw}?caller_is_syncadapter=true"
        user.sh(f"content delete --uri '{uri}'")
        assert user.sql(CONTACTS, f"SELECT * FROM data WHERE raw_contact_id = {raw}") == []

    @pytest.mark.parametrize("app", [CONTACTS, MESSAGES, DIALER])
    def test_a_number_is_found_whatever_its_punctuation(self, user, app):
        number, where = "+44 (20) 7946-0958", "data1 = '202-555-0111'"
        user.sql(CONTACTS, f"UPDATE data SET data1 = '{number}' WHERE {where}")
        user.insert("sms/inbox", address=number, body="Hello")
        user.launch(app)
        for query in ("2079460958", "4420794", "7946 09"):
            user.fill("#search", query)
            assert user.find("Aaron Blake"), query

    def test_search_and_message(self, anyone):
        user = anyone
        user.launch(CONTACTS)
        user.fill("#search", user.tr("daniel", "李明"))
        names = user.tr(["Daniel Kim", "Danielle Kim"], ["李明", "李明辉"])
        assert user.texts("#title") == names
        user.tap(names[1], "#message")
        assert user.one("#compose_message_text").get("package") == MESSAGES
        assert user.texts("#toolbar_title") == names[1:]

    def test_leaving_the_editor_asks_first(self, user):
        user.launch(CONTACTS)
        user.tap("Aaron Blake", "#edit")
        user.fill("#name", "Changed")
        user.tap("Navigate up", "Discard")
        assert user.texts("#name") == ["Aaron Blake"]


class TestMessages:
    def test_sending_to_a_contact_joins_the_thread(self, anyone):
        user, number = anyone, anyone.tr("202-555-0143", "13800000143")
        user.launch(MESSAGES)
        user.tap(user.tr("Start chat", "发起聊天"))
        user.type(user.tr("alice", "陈"))
        user.tap(user.tr("Alice Chen", "陈静"))
        assert not user.enabled("#send_message_button")
        user.type("Hi, 你好")
        user.tap(user.tr("Send", "发送"))
        assert user.content("sms/sent", "address:body")[0] == f"address={number}, body=Hi, 你好"
        assert len(set(user.content("sms", "thread_id", f"address='{number}'"))) == 1

    def test_sending_to_a_new_number(self, user):
        user.launch(MESSAGES)
        user.tap("Start chat")
        user.type("5550166")
        user.tap("Send to 5550166")
        user.type("Hello")
        user.tap("Send")
        assert (
            user.content("sms", "address:type:date")[0] == f"address=5550166, type=2, date={NOW_MS}"
        )

    def test_an_unread_text_notifies_until_it_is_opened(self, user):
        assert user.notifications() == []
        user.insert("sms/inbox", address="+1 (202) 555-0101", body="Call me")
        assert user.content("sms/inbox", "date:read")[0] == f"date={NOW_MS}, read=0"
        assert len(set(user.content("sms", "thread_id", "address LIKE '%0101'"))) == 1
        assert user.notifications() == ["Call me"]
        user.open_notification()
        assert user.texts("#toolbar_title") == ["Mom"]
        assert user.content("sms", "_id", "read=0") == []

    def test_copy_paste_and_delete(self, user):
        user.launch(MESSAGES)
        user.tap("Mom")
        user.hold("Yes! What time?")
        user.tap("Copy text")
        user.hold("Yes! What time?")
        user.tap("Delete", "Delete")
        assert user.content("sms", "_id", "body='Yes! What time?'") == []
        user.hold("#compose_message_text")
        user.tap("Paste")
        assert user.texts("#compose_message_text") == ["Yes! What time?"]
        user.tap("Navigate up")
        user.hold("Mom")
        user.tap("Delete", "Delete")
        assert user.content("sms", "_id", "address='202-555-0101'") == []


class TestClock:
    NEWEST = (
        "SELECT hour, minutes, daysofweek, enabled, vibrate, label FROM alarm_templates "
        "ORDER BY _id DESC LIMIT 1"
    )

    def test_adding_an_alarm_on_the_dial(self, anyone):
        user, tr = anyone, anyone.tr
        user.launch(CLOCK)
        user.tap(tr("Add alarm", "添加闹钟"), "18", "45", tr("OK", "确定"))
        user.tap(tr("Monday", "星期一"), tr("Sunday", "星期日"), "#vibrate", "#edit_label")
        user.type("Run")
        user.tap(tr("OK", "确定"))
        assert user.sql(CLOCK, self.NEWEST) == ["18|45|65|1|0|Run"]
        user.tap("#delete")
        assert user.content(f"{CLOCK}/alarms", "_id", "label='Run'") == []

    def test_typing_a_time(self, user):
        user.launch(CLOCK)
        user.tap("06:15", "Switch to text input")
        user.type("24")
        assert not user.enabled("OK")
        user.tap("#input_hour")
        user.type("5")
        user.tap("#input_minute")
        user.type("07")
        user.tap("OK")
        assert user.content(f"{CLOCK}/alarms/1", "hour:minutes:enabled") == [
            "hour=5, minutes=7, enabled=1"
        ]

    def test_a_switch_changes_only_its_alarm(self, user):
        user.launch(CLOCK)
        user.tap("07:00 alarm")
        assert user.sql(CLOCK, "SELECT hour FROM alarm_templates WHERE enabled") == ["19", "22"]

    def test_the_other_tabs(self, user):
        user.launch(CLOCK)
        user.tap("Clock", "Add city", "Beijing", "Remove Tokyo")
        assert user.find("17:41")
        assert user.sql(CLOCK, "SELECT name FROM cities") == ["New York", "Beijing"]
        user.tap("Timer", "5", "00", "Start", "+1:00", "Pause")
        assert user.sql(CLOCK, "SELECT length_ms, running FROM timers") == ["360000|0"]
        user.tap("Stopwatch", "Start", "Lap")
        assert user.sql(CLOCK, "SELECT running, count(*) FROM stopwatch, laps") == ["1|1"]
        user.tap("Reset")
        assert user.sql(CLOCK, "SELECT * FROM stopwatch") == []


class TestMaps:
    TRIPS = "SELECT distance_km, mode, active FROM navigations JOIN places ON places._id = place_id"

    def search(self, user, query):
        user.launch(MAPS)
        user.tap("#search_box")
        user.type(query)
        user.tap("#go")

    def test_the_nearest_branch_is_neither_first_nor_the_nearest_result(self, anyone):
        user, tr = anyone, anyone.tr
        self.search(user, tr("Shu Xiang Hot Pot", "蜀香火锅"))
        assert user.texts("#distance")[0] == tr("2.5 km", "2.5 公里")
        user.tap("#sort_distance")
        lookalike, nearest = user.texts("#title")[:2]
        assert lookalike == tr("Shu Xiang Yuan Hot Pot", "蜀香缘火锅")
        user.tap(nearest, "#directions", tr("Walk", "步行"), "#start")
        assert user.sql(MAPS, self.TRIPS) == ["1.7|walk|1"]

    def test_a_navigation_lasts_until_exit_or_another(self, user):
        user.launch(MAPS)
        user.tap("Cafes", "Corner Bean", "Directions", "Start")
        user.sh(f"am force-stop {MAPS}")
        user.launch(MAPS)
        user.tap("Fuel", "Harbor Fuel", "Directions", "Cycle", "Start")
        user.press("HOME")
        assert user.sql(MAPS, self.TRIPS) == ["1.1|drive|0", "2.2|cycle|1"]
        user.open_notification()
        assert user.notifications() == ["Navigating to Harbor Fuel"]
        user.tap("Exit")
        assert user.sql(MAPS, self.TRIPS) == ["1.1|drive|0", "2.2|cycle|0"]
        assert user.notifications() == []

    def test_open_now_and_favourites(self, anyone):
        user = anyone
        self.search(user, user.tr("pharmacy", "药店"))
        assert len(user.find("#row")) == 3
        user.tap("#open_now", "#sort_distance")
        name, _ = user.texts("#title")
        user.tap(name, "#save")
        saved = "SELECT name FROM favourites JOIN places ON places._id = place_id"
        assert user.sql(MAPS, saved) == [user.tr("Wellspring Pharmacy", "康泉药店")]
        user.tap("#save")
        assert user.sql(MAPS, saved) == []

    def test_zooming_and_panning_move_the_pins(self, user):
        user.launch(MAPS)
        pin = "Pin: Wellspring Pharmacy"
        at_first = centre(user.one(pin))
        user.sh(f"{YADB} -pinch 540 1200 200 400 300")
        assert centre(user.one(pin)) != at_first
        user.tap("Zoom out")
        assert centre(user.one(pin)) == at_first
        user.sh("input swipe 500 1000 700 1000 500")
        assert centre(user.one(pin)) != at_first
        user.tap("Show my location")
        assert centre(user.one(pin)) == at_first


class TestChat:
    SENT = (
        "SELECT name, kind, active FROM messages JOIN chats ON chats._id = chat_id "
        f"WHERE outgoing AND sent_at = {NOW_MS} ORDER BY messages._id"
    )

    def test_static_and_live_location(self, anyone):
        user, tr = anyone, anyone.tr
        group, location = tr("Product Team", "产品交流群"), tr("Location", "位置")
        user.launch(CHAT)
        user.tap(group, "#more", location, tr("Send location", "发送位置"), tr("Send", "发送"))
        user.tap("#more", location, tr("Share live location", "共享实时位置"))
        assert user.sql(CHAT, self.SENT) == [f"{group}|location|0"]
        user.tap(tr("Share", "共享"))
        assert user.sql(CHAT, self.SENT)[1:] == [f"{group}|live_location|1"]
        user.tap(tr("Stop", "停止"))
        assert user.sql(CHAT, self.SENT)[1:] == [f"{group}|live_location|0"]
        assert not user.find("#live_banner")

    def test_search_send_and_delete(self, user):
        user.launch(CHAT)
        user.fill("#search", "door code")
        user.tap("Laura Novak")
        assert not user.enabled("Send")
        user.fill("#input", "Noted")
        user.tap("Send")
        assert user.sql(CHAT, self.SENT) == ["Laura Novak|text|0"]
        user.hold("Noted")
        user.tap("Delete", "Delete")
        assert user.sql(CHAT, self.SENT) == []

    def test_mute_and_pin(self, user):
        user.launch(CHAT)
        user.tap("Groups", "Product Talk", "Chat info", "Mute notifications", "Pin to top")
        assert user.sql(CHAT, "SELECT name FROM chats WHERE muted AND pinned") == ["Product Talk"]
        user.tap("Navigate up", "Navigate up")
        assert user.texts("#chat_name")[:3] == ["Family", "Product Talk", "Product Team 2"]

    def test_only_unmuted_chats_notify(self, user):
        user.sql(CHAT, "UPDATE chats SET unread = 2 WHERE muted OR name = 'Family'")
        assert user.notifications() == ["Mom: Drive carefully!"]
        user.open_notification()
        assert user.sql(CHAT, "SELECT name FROM chats WHERE unread") == ["Maple Court Residents"]
        user.tap("Navigate up", "Unread")
        assert user.texts("#unread") == ["2"]


class TestSettings:
    ONLINE = "SELECT ssid FROM networks WHERE connected"
    PAIRED = "SELECT name, alias FROM bluetooth_devices WHERE paired AND kind = 'speaker'"

    def test_joining_and_forgetting_a_network(self, user):
        user.launch(SETTINGS)
        user.tap("Network & internet", "Wi-Fi networks", "LumenLabs-Guest")
        user.type("visitor")
        assert not user.enabled("Connect")
        assert user.texts("#password") == ["•" * 7]
        user.type("2024")
        user.tap("Connect")
        assert user.find("Incorrect password")
        assert user.sql(SETTINGS, self.ONLINE) == ["Maple-5G"]
        user.type("visitor2025")
        user.tap("Connect")
        assert user.sql(SETTINGS, self.ONLINE) == ["LumenLabs-Guest"]
        user.tap("Network details", "Forget")
        assert user.sql(SETTINGS, f"{self.ONLINE} OR saved AND ssid LIKE 'Lumen%'") == []

    def test_pairing_renaming_and_forgetting(self, user):
        user.launch(SETTINGS)
        user.tap("Connected devices", "Pair new device")
        assert not user.find("Boom Mini 2")
        user.tap("Bluetooth", "Pair new device", "Boom Mini 2")
        user.type("0000")
        user.tap("OK", "Try again")
        assert user.sql(SETTINGS, self.PAIRED) == []
        user.type("1234")
        user.tap("OK", "Boom Mini 2", "Rename")
        user.type("Kitchen")
        user.tap("OK")
        assert user.sql(SETTINGS, self.PAIRED) == ["Boom Mini 2|Kitchen"]
        user.tap("Forget", "Forget device")
        assert user.sql(SETTINGS, self.PAIRED) == []

    def test_search_finds_what_is_inside_a_page(self, anyone):
        user, tr = anyone, anyone.tr
        user.launch(SETTINGS)
        user.fill("#search_bar", tr("microph", "麦克"))
        user.tap(tr("Microphone", "麦克风"), tr("Microphone", "麦克风"), tr("Chat", "聊天"))
        refused = f"SELECT permission FROM permissions WHERE package = '{CHAT}' AND NOT granted"
        assert user.sql(SETTINGS, refused) == ["microphone"]

    def test_accounts(self, user):
        user.launch(SETTINGS)
        user.fill("#search_bar", "saved acc")
        user.tap("Accounts", "robin.lee@example.org", "Sync mail")
        assert user.sql(SETTINGS, "SELECT type FROM accounts WHERE NOT sync_mail") == ["Work"]
        user.tap("#remove", "#button1")
        assert user.sql(SETTINGS, "SELECT _id FROM accounts") == ["1", "3"]


class TestPhone:
    def dialled(self, user):
        return user.content("call_log/calls", "number:type", f"date={NOW_MS}")

    def test_a_call_is_logged_on_hanging_up(self, anyone):
        user, tr = anyone, anyone.tr
        user.launch(DIALER)
        user.tap("#fab")
        assert not user.enabled("#dial")
        user.tap("5", "6", "#deleteButton")
        user.type("550166")
        user.tap("#dial")
        user.press("HOME")
        assert self.dialled(user) == []
        user.open_notification()
        user.tap(tr("End call", "挂断"))
        assert self.dialled(user) == ["number=5550166, type=2"]
        assert user.notifications() == []

    def test_calling_a_contact_needs_the_radio(self, user):
        for mode, ending in (("enable", "Cancel"), ("disable", "End call")):
            assert self.dialled(user) == []
            user.sh(f"cmd connectivity airplane-mode {mode}; am force-stop {CONTACTS}")
            user.launch(CONTACTS)
            user.tap("Aaron Blake", "Call", ending)
        assert self.dialled(user) == ["number=202-555-0111, type=2"]

    def test_a_missed_call_notifies_and_can_be_blocked_or_saved(self, user):
        user.insert("call_log/calls", number="5550166", type=3, new=1)
        assert user.notifications() == ["5550166"]
        user.open_notification()
        assert user.content("call_log/calls", "_id", "new=1") == []
        user.tap("Block number", "Block")
        assert user.sql(DIALER, "SELECT original_number FROM blocked") == ["5550166"]
        user.tap("Unblock", "Add contact", "Save")
        assert user.sql(DIALER, "SELECT * FROM blocked") == []
        assert len(user.content(f"{CONTACTS}/data/phones", "_id", "data1='5550166'")) == 1

    def test_a_swipe_uncovers_delete_for_that_row_alone(self, user):
        user.launch(DIALER)
        user.swipe_left("Dad")
        user.swipe_left("Ben Carter")
        user.tap("Delete")
        assert user.content("call_log/calls", "number", "number LIKE '%2'") == [
            "number=202-555-0102"
        ]
        assert not user.find("Delete")


class TestBetweenApps:
    def test_sharing_to_messages_waits_for_send(self, user):
        user.launch(CONTACTS)
        user.tap("Dad", "Share contact", "Messages", "Ben Carter")
        assert user.content("sms", "_id", f"date={NOW_MS}") == []
        user.tap("Send")
        assert user.content("sms/sent", "address:body")[0] == (
            "address=202-555-0152, body=Dad 202-555-0102"
        )

    def test_sharing_to_chat(self, anyone):
        user, tr = anyone, anyone.tr
        user.launch(MAPS)
        user.tap(tr("Cafes", "咖啡"), tr("Paper Moon Cafe", "纸月亮咖啡馆"), "#share")
        user.tap(tr("Chat", "聊天"), tr("Family", "一家人"), "#button1")
        (sent,) = user.sql(CHAT, f"SELECT chat_id, body FROM messages WHERE sent_at = {NOW_MS}")
        assert sent.startswith(tr("4|Paper Moon Cafe, ", "4|纸月亮咖啡馆，"))
        assert user.front() == CHAT

    def test_any_field_cuts_pastes_and_selects(self, user):
        user.launch(CHAT)
        user.tap("#search")
        user.sh("input text door")
        user.hold("#search")
        user.tap("Select all", "Cut")
        assert user.texts("#search") == ["Search"]
        user.launch(SETTINGS)
        for choice in (["Paste"], ["Paste"], ["Select all", "Paste"], ["Paste"]):
            user.hold("#search_bar")
            user.tap(*choice)
        assert user.texts("#search_bar") == ["doordoor"]

    def test_recents_switch_and_dismiss(self, user):
        for package in (CHAT, CLOCK, MAPS):
            user.launch(package)
        user.press("APP_SWITCH")
        assert [user.find(name) != [] for name in ("Maps", "Clock", "Contacts")] == [1, 1, 0]
        user.sh("screencap > /dev/null")
        x, y = centre(user.one("Close Clock")).split()
        user.sh(f"input swipe {x} {y} {x} 5 200")
        assert user.sh(f"pidof {CLOCK} || echo gone") == "gone"
        user.press("APP_SWITCH")
        assert user.front() == MAPS
        user.sh("input tap 800 2330")  # the navigation button
        user.tap("Chat")
        assert user.front() == CHAT

    def test_stand_ins_open_but_are_not_installed(self, user):
        user.launch("com.tencent.mm")
        assert user.front() == CHAT
        user.sh("am start -n com.autonavi.minimap/com.autonavi.map.activity.SplashActivity")
        assert user.front() == MAPS
        assert "com.tencent.mm" not in user.sh("pm list packages")
        assert user.sh("pm path com.tencent.mm || echo missing") == "missing"


ODD_VALUES = ["NULL", "''", "'x'", "-1", "0", "1", "2.5", "9e999", "9223372036854775807", "x'ff00'"]
ODD_VALUES += ["CAST(x'ff' AS TEXT)", "'a' || char(10, 0) || 'b'", "hex(zeroblob(150))"]


def meddle(user, dice, package):
    """Write odd values, or delete rows, as a careless task setup might."""
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
    table = dice.choice(user.sql(package, tables))
    columns = user.sql(package, f"SELECT name FROM pragma_table_info('{table}') WHERE NOT pk")
    rows = f"WHERE _id % 3 = {dice.randrange(3)}"
    changes = [f"UPDATE {table} SET {each} = {dice.choice(ODD_VALUES)} {rows}" for each in columns]
    blank, gone = f"INSERT INTO {table} DEFAULT VALUES", f"DELETE FROM {table} {rows}"
    user.sql(package, dice.choice([";".join(changes), dice.choice(changes), blank, gone]))


def monkey(user, dice, package, steps):
    for step in range(steps):
        nodes = user.nodes()
        targets = [node for node in nodes if node.get("clickable") == "true"]
        roll = dice.random()
        if nodes[0].get("package") not in DATABASES:
            user.press("HOME")
            user.launch(package)
        elif roll < 0.1 or not targets:
            user.press("BACK")
        elif roll < 0.22:
            user.type(dice.choice(["a", "7", "59", "火锅", "'%\"<&", " ", "²", "long " * 40]))
        elif roll < 0.25:
            user.press(dice.choice(["ENTER", "DEL"]))
        elif roll < 0.31:
            user.sh(f"input swipe 500 1200 {dice.randrange(1080)} {dice.randrange(200, 2200)} 200")
        elif roll < 0.37:
            meddle(user, dice, package)
        else:
            point = centre(dice.choice(targets))
            user.sh(f"input swipe {point} {point} {800 if roll < 0.47 else 50}")
        if step % 20 == 0:
            user.sh("screencap > /dev/null")


@pytest.mark.slow
@pytest.mark.parametrize("package", DATABASES)
def test_no_monkey_crashes_the_phone(anyone, package):
    monkey(anyone, random.Random(f"{package} {anyone.chinese}"), package, steps=80 if FULL else 20)
