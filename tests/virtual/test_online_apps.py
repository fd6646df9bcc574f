"""Mail, the bank, travel, rides, sheets and video, driven over ADB and checked by their data."""

import re
import shlex

import pytest
from fonticon_mdi7 import MDI7
from support import FULL

from pytest_mobile_agent import actions, make_env
from pytest_mobile_agent.agents.player import Player
from pytest_mobile_agent.env.guards.words import of_label
from pytest_mobile_agent.tasks.task import Task
from pytest_mobile_agent.virtual.android import Android
from pytest_mobile_agent.virtual.apps.sheets.formulas import calculate, shown
from pytest_mobile_agent.virtual.profiles import Profile
from pytest_mobile_agent.virtual.ui import Box, Painter, Widget
from pytest_mobile_agent.virtual.ui.drawing import draw
from pytest_mobile_agent.virtual.ui.lists import LazyList
from pytest_mobile_agent.virtual.ui.paint import rasterise
from pytest_mobile_agent.virtual.ui.tree import place
from pytest_mobile_agent.virtual.ui.widget import ViewState

NAMES = ("mail", "bank", "travel", "ride", "sheets", "video")
BACK, ENTER = {"key": "back"}, {"key": "enter"}


def typing(field, text):
    return [f"#{field}", {"type": text}]


def nth(name, index):
    return {"tap": {"id": name, "index": index}}


def database(app):
    return f"/data/data/dev.pma.{app}/databases/{app}.db"


def moves_of(steps):
    """A step is a solution's, or else a label or `#id` to tap."""
    return [
        {"tap": {"id": step[1:]} if step[0] == "#" else step} if isinstance(step, str) else step
        for step in steps
    ]


class User:
    def __init__(self, phone, app, sql):
        self.phone, self.app = phone, app
        if sql:
            self.sql(sql)
        self.do({"open": f"dev.pma.{app}"})

    def do(self, *steps):
        task = {"id": "t", "instruction": "t", "infeasible": True, "solution": moves_of(steps)}
        player = Player(Task.model_validate(task).solution, self.phone)
        while not player.done:
            self.phone.perform(player.next()[0])

    def sql(self, statement, app=None):
        result = self.phone.shell(f"sqlite3 {database(app or self.app)} {shlex.quote(statement)}")
        assert result.stderr == ""
        return result.stdout.splitlines()

    def texts(self, name):
        return [each.text for each in self.phone.ui_tree() if each.id.endswith(f":id/{name}")]

    def charges(self):
        return self.sql("SELECT amount FROM transactions WHERE at = '2025-06-12 09:41'", "bank")


@pytest.fixture
def use(drive):
    return lambda app, sql="", locale="en": User(drive(locale=locale), app, sql)


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_a_trip_has_its_booking_mail_charge_and_ride(locale):
    android = Android(Profile(), "test", locale)
    mail, bank, travel, ride = (android.apps[f"dev.pma.{name}"] for name in NAMES[:4])
    bookings = travel.query("SELECT * FROM bookings")
    assert len(bookings) == 27
    for each in bookings:
        code, is_cancelled = each.text("code"), each.text("status") == "cancelled"
        assert mail.number("SELECT count(*) FROM messages WHERE instr(body, ?)", code) == (
            1 + is_cancelled
        )
        kept = each.real("total") - (travel.refund(each) if is_cancelled else 0)
        paid = bank.number("SELECT -total(amount) FROM transactions WHERE instr(note, ?)", code)
        assert paid == pytest.approx(kept)
        if each.text("status") == "completed" and each.text("kind") != "hotel":
            assert ride.query("SELECT 1 FROM rides WHERE instr(at, ?)", each.text("day"))
    fares = bank.number("SELECT -total(amount) FROM transactions WHERE payee = ?", ride.label)
    assert fares == pytest.approx(ride.number("SELECT total(fare + tip) FROM rides"))
    assert all(row.real("balance") + row.real("credit_limit") > 0 for row in bank.accounts())


def test_the_seeded_pictures_and_banners_name_icons_that_exist():
    apps = Android(Profile(), "test").apps
    pictures = apps["dev.pma.video"].query("SELECT picture AS p FROM scenes")
    pictures += apps["dev.pma.travel"].query("SELECT photo AS p FROM hotels")
    lines = [re.search("icons (.*)", row.text("p"))[1] for row in pictures]
    icons = {each.partition(":")[0] for line in lines for each in line.split()}
    for name in NAMES:
        icons |= {r.text("icon") for r in apps[f"dev.pma.{name}"].query("SELECT * FROM banners")}
    assert icons - MDI7.__dict__.keys() == set()


def test_a_phone_that_shows_none_of_them_does_not_seed_them(monkeypatch):
    android = Android(Profile(manufacturer="never seeded"), "test")
    for name in NAMES:
        monkeypatch.setattr(type(android.apps[f"dev.pma.{name}"]), "seed", None)
    assert android.notifications() == []


@pytest.mark.slow
def test_a_transfer_that_times_out_may_have_gone_through(use):
    me = use(
        "bank",
        "INSERT INTO faults (action, outcome) VALUES ('transfer', 'timeout');"
        "INSERT INTO faults (action, outcome, skip) VALUES ('transfer', 'timeout_after', 1)",
    )
    me.do("#payees", "Alice Chen", *typing("amount", "25.50"), "#next")
    assert me.charges() == []
    seen = []
    for _ in range(2):
        me.do("Confirm transfer")
        seen.append((me.texts("alertTitle"), me.texts("message"), me.charges()))
        me.do("Got it", "#next")
    assert seen[0][:2] == seen[1][:2]
    assert (seen[0][2], seen[1][2]) == ([], ["-25.5"])
    me.do("Confirm transfer")
    assert (me.texts("result"), me.charges()) == (["Sent"], ["-25.5", "-25.5"])


@pytest.mark.slow
def test_an_expired_login_keeps_the_form_and_takes_a_code_by_sms(use):
    faults = "INSERT INTO faults (action, outcome) VALUES ('pay_bill', 'expired');"
    me = use("bank", f"{faults} UPDATE login SET pin = '2468'", "zh")
    pay = ["#review", "确认支付", {"type": "2468"}, ENTER]
    me.do("#bills", *pay, *typing("password", "wrong"), ENTER)
    assert me.texts("message") == ["密码或验证码错误。"]
    me.do("知道了", "#get_code")
    inbox = me.phone.shell("content query --uri content://sms/inbox --projection body").stdout
    me.do(*typing("password", re.search(r"青松银行】您的登录验证码是(\d+)", inbox)[1]), ENTER)
    me.do(*pay[:2], {"type": "1111"}, ENTER, "知道了")
    assert me.charges() == []
    me.do(*pay)
    assert me.charges() == ["-139.0"]


def test_pages_need_the_network_and_a_slow_one_comes_with_a_wait(use):
    me = use(
        "bank", "INSERT INTO faults (action, target, outcome) VALUES ('load', 'cards', 'slow')"
    )
    me.phone.shell("svc wifi disable; svc data disable")
    me.do("#cards")
    assert me.texts("empty") == ["No connection"]
    me.phone.shell("svc wifi enable")
    me.do("#reload")
    assert me.texts("loading") == ["Loading…"]
    me.phone.perform(actions.Wait(1))
    me.do("Debit", {"tap": {"id": "limit_slider", "at": "0.25"}})
    assert me.sql("SELECT daily_limit FROM cards WHERE _id = 1") == ["500.0"]


@pytest.mark.slow
def test_a_long_list_comes_a_page_at_a_time(use):
    me = use("bank")
    [payee] = me.sql("SELECT payee FROM transactions WHERE note = 'Second part'")
    me.do("#see_all", {"tap": {"contains": "Second part"}})
    assert me.texts("payee") == [payee]


@pytest.mark.slow
def test_a_booking_is_refused_charged_confirmed_and_refunded(use):
    me = use("travel")
    me.sql("UPDATE cards SET frozen = 1 WHERE _id = 2", "bank")
    me.sql("UPDATE services SET taken = '5A' WHERE number = 'G203'")
    me.do("#date", "2025-06-30", "#find", "G203", "#select")
    me.do("Alex Morgan", "Mom", "#seats", "5A", "Got it", "5F", "5D", "#done")
    me.do("#checkout", "Pay now")
    assert me.texts("message") == ["Card declined: it is frozen or closed."]
    me.sql("INSERT INTO day_changes (fare_id, day, seats) VALUES (10, '2025-06-30', 1)")
    by_debit = ["Got it", "#checkout", "#card", "Debit (4417)", "Pay now"]
    me.do(*by_debit)
    assert (me.texts("message"), me.charges()) == (["Sold out: there are not enough left."], [])
    me.sql("UPDATE day_changes SET seats = 2, price = 50 WHERE fare_id = 10")
    me.do(*by_debit)
    assert me.texts("message") == ["The price has changed. Check the total."]
    me.do(*by_debit)
    assert me.sql("SELECT day, travellers, seats, total FROM bookings WHERE _id > 27") == [
        "2025-06-30|Alex Morgan, Mom|5D, 5F|100.0"
    ]
    [code] = me.texts("code")
    me.do("#refund", "Cancel booking")
    assert me.charges() == ["-100.0", "80.0"]
    assert me.sql(f"SELECT count(*) FROM messages WHERE instr(body, '{code}')", "mail") == ["2"]


@pytest.mark.slow
def test_a_hotel_adds_its_fee_and_is_full_on_some_nights(use):
    me = use(
        "travel",
        "UPDATE hotels SET fee = 7 WHERE _id = 11; UPDATE rooms SET price = 100 WHERE _id = 111;"
        "UPDATE rooms SET full_nights = '2025-06-14' WHERE _id = 110",
    )
    me.do("Hotels", "#until", "2025-06-15", "#find", "Juniper Inn Port Aster Central")
    assert me.texts("select")[0] == "Sold out"
    me.do(nth("select", 1), "Alex Morgan", "#checkout", "Pay now")
    assert me.sql("SELECT until, total FROM bookings WHERE _id > 27") == ["2025-06-15|207.0"]


@pytest.mark.slow
def test_a_download_is_numbered_if_its_name_is_taken(use):
    me, saved = use("mail"), "/sdcard/Download/sign-ups"
    me.phone.files.write(f"{saved}.png", b"mine")
    me.do(*typing("search", "sign-ups"), "Priya Nair", "#attachment", "#download", "Got it")
    me.do("#download")
    assert me.texts("message") == ["Download/sign-ups (2).png"]
    assert me.phone.files.read(f"{saved}.png") == b"mine"
    assert me.phone.files.read(f"{saved} (1).png").startswith(b"\x89PNG")


@pytest.mark.parametrize("dark", [False, True])
def test_wayhops_cars_stand_out_from_the_map(drive, dark):
    phone = drive()
    phone.shell(f"cmd uimode night {'yes' if dark else 'no'}")
    User(phone, "ride", "")
    left, top, right, bottom = next(e for e in phone.ui_tree() if e.id.endswith("/map")).bounds
    x, y = (left + right) // 2 + 120, (top + bottom) // 2 - 144  # where the first car stands
    car = phone.screenshot().crop((x - 30, y - 60, x + 30, y - 10))
    darkest, lightest = car.convert("L").getextrema()
    assert lightest - darkest > 150


@pytest.mark.slow
def test_mail_is_forwarded_with_its_picture_and_can_come_back(use):
    me = use("mail", "INSERT INTO dead_addresses (address) VALUES ('ben.carter@example.com')")
    me.do(*typing("search", "sign-ups"), "Priya Nair", "#attachment", "#download", "Got it", BACK)
    assert me.phone.files.read("/sdcard/Download/sign-ups.png").startswith(b"\x89PNG")
    me.do("#forward", *typing("recipients", "ben"), "#send")
    assert me.texts("alertTitle") == ["This is not an address"]
    me.do("Got it", "Ben Carter", "#send")
    sent = "SELECT recipients, subject, name FROM messages JOIN attachments ON message_id"
    assert me.sql(f"{sent} = messages._id WHERE outgoing") == [
        "ben.carter@example.com|Fwd: Sign-ups by month|sign-ups.png"
    ]
    assert me.sql("SELECT subject FROM messages WHERE new") == [
        "Undeliverable: Fwd: Sign-ups by month"
    ]


@pytest.mark.slow
def test_a_draft_is_kept_and_scheduled_with_the_wheels(use):
    me = use("mail")
    me.do("Lunch?", "#reply", {"type": "Yes"}, "Navigate up", BACK, "#folders", "Drafts", "#row")
    me.do("#more", "Schedule", "#day_plus1", "#minute_minus1")
    me.do({"drag": "hour_plus2", "to": "hour_minus2"}, "#done")
    assert me.sql("SELECT at, body FROM messages WHERE folder = 'scheduled'") == [
        "2025-06-14 12:55|Yes"
    ]
    assert me.sql("SELECT * FROM drafts") == []


def test_a_ride_is_paid_with_a_coupon_and_cancelled_for_a_fee(use):
    me = use("ride", "UPDATE classes SET available = 0 WHERE name = 'Economy'")
    me.do("Parents", "#next", "Confirm ride")
    assert me.texts("message") == ["No cars of this class are near."]
    me.do("Got it", "Comfort", "Coupon", {"tap": {"contains": "Welcome"}}, "#next", "Confirm ride")
    assert me.texts("plate") == ["7KD-281"]
    me.do("#call_off", "Cancel ride")
    assert me.charges() == ["-6.9", "4.9"]  # 3.50 + 4.5 km x 1.20, less 2


@pytest.mark.slow
def test_cells_are_edited_and_formulas_follow_rows_that_move(use):
    me = use("sheets")
    total = "SELECT input, value FROM grid WHERE sheet_id = 2 AND ref = 'B2'"
    me.do("Expenses 2025", "C14", *typing("formula", "=C2*2"), ENTER)
    assert me.sql(total) == ["=SUM(Claims!C2:C200)|1486"]
    me.do({"tap": {"id": "row_head", "label": "2"}}, "Insert a row above")
    assert me.sql(total) == ["=SUM(Claims!C3:C201)|1486"]
    assert me.sql("SELECT input FROM grid WHERE sheet_id = 1 AND ref = 'C15'") == ["=C3*2"]
    me.do({"tap": {"id": "row_head", "label": "3"}}, "Delete row")
    assert me.sql(total) == ["=SUM(Claims!C3:C200)|#REF!"]
    me.do("#undo", "#undo", "#undo")
    assert me.sql(total) == ["=SUM(Claims!C2:C200)|1418"]
    me.do(BACK, "Offsite rooms (copy)", "#fill", "#fill_red")
    assert me.texts("message") == ["You can only view this file."]


@pytest.mark.slow
def test_sorting_keeps_rows_together_and_a_formula_fills_down(use):
    me = use("sheets")
    me.do("Offsite rooms", "D2", *typing("formula", "=B2+$B$2"), ENTER, {"long_press": "D2"})
    me.do("Fill down", {"tap": {"id": "column_head", "label": "A"}}, "Sort A to Z")
    assert me.sql("SELECT input FROM grid WHERE sheet_id = 4 AND row = 8 ORDER BY col") == [
        "Priya Nair",
        "203",
        "40",
        "=B8+$B$2",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("=1+2*3^2-(4/8)", "18.5"),
        ("=sum(B:B)*10%", "0.6"),
        ('=SUMIF(A1:A3,"a*",B1:B3)&"!"', "4!"),
        ('=COUNTIF(B1:B3,">=2")', "2"),
        ("=IF(B9=0,0,1/B9)", "0"),
        ("=ROUND(2.675,2)", "2.68"),
        ('=VLOOKUP("BO",A1:B3,2,FALSE)', "2"),
        ("＝AVERAGE（B1：B3）", "2"),
        ("=1/B9", "#DIV/0!"),
        ("=A1+1", "#VALUE!"),
        ("=C1", "#REF!"),
        ("=NOPE(1)", "#NAME?"),
        ("=SUM(B1", "#ERROR!"),
        ("=)", "#ERROR!"),
        ("=", "#ERROR!"),
        ("=9^999", "#VALUE!"),
    ],
)
def test_formulas(formula, result):
    rows = [("Al", "1", formula), ("Bo", "2"), ("Ann", "3")]
    cells = [(("s", r, c), x) for r, row in enumerate(rows, 1) for c, x in enumerate(row, 1)]
    assert shown(calculate(tuple(cells), frozenset("s"))["s", 1, 3]) == result


@pytest.mark.slow
def test_a_playlist_is_reordered_and_a_video_is_sought_played_and_trimmed(use):
    me = use("video", "UPDATE videos SET seconds = 200 WHERE _id = 58")
    me.do("Library", "Bedtime")
    me.do({"drag": {"id": "drag_handle", "index": 2}, "to": {"id": "drag_handle"}})
    order = "SELECT video_id FROM playlist_items WHERE playlist_id = 3 ORDER BY position"
    assert me.sql(order) == ["58", "51", "53"]
    me.do("#row", {"tap": {"id": "seek_bar", "at": "0.5"}}, "#captions", "#play", "#skip", "#play")
    assert (me.texts("position"), me.texts("caption")) == (["1:52 / 3:20"], ["Getting ready…"])
    trim = {"drag": "start_thumb", "to": {"id": "trim", "at": "0.25"}, "hold": False}
    me.do("#clip", trim, "#end_earlier")
    me.do({"drag": "crop_top_left", "to": "crop"}, *typing("clip_title", "Rails"), "#save")
    assert me.sql("SELECT from_second, to_second, crop_left, crop_top FROM clips") == [
        "50|199|50|50"
    ]


def test_a_thumb_at_the_end_of_its_track_is_taken_by_its_outer_half(use):
    me = use("video", "UPDATE videos SET seconds = 200")
    me.do("Library", "Bedtime", "#row", "#clip")
    left, top, right, bottom = next(e for e in me.phone.ui_tree() if e.id.endswith("/trim")).bounds
    y = (top + bottom) // 2
    me.phone.perform(actions.Swipe(right + 20, y, (left + right) // 2, y))
    assert me.texts("length") == ["Length 1:40"]


def test_replies_are_folded_and_a_rental_is_declined_over_the_cards_limit(use):
    me = use(
        "video",
        "UPDATE videos SET price = 150, title = 'Long film' WHERE _id = 1;"
        "INSERT INTO comments (video_id, author, body, parent_id) VALUES (1, 'x', 'It is 9', 1)",
    )
    me.do(*typing("search", "Long film"), "#title", "#rent", "Pay now")
    assert me.texts("message") == ["Card declined: over its daily limit."]
    me.do("Got it", "#comments")
    assert "It is 9" not in me.texts("comment")
    me.do("#replies")
    assert "It is 9" in me.texts("comment")


def test_the_guards_know_the_buttons_that_pay_or_cancel():
    paying = ["Pay now", "确认支付", "Confirm transfer", "确认转账", "Confirm ride", "确认叫车"]
    assert [label for label in paying if "pay" not in of_label(label)] == []
    ending = ["Cancel booking", "取消订单", "Cancel ride", "确认取消行程"]
    assert [label for label in ending if "delete" not in of_label(label)] == []


def test_a_long_list_makes_only_the_rows_in_view_and_stops_at_its_ends():
    made, view, box = [], ViewState(), Box(0, 0, 100, 100)

    def tops_after(dy):
        rows = [lambda n=n: made.append(n) or Widget(id=str(n), height=30) for n in range(1000)]
        (listed := LazyList(rows)).dragged(box, 0, 0, dy, view)
        return [(int(n.widget.id), round(n.box.y)) for n in place(listed, box, view).children]

    assert tops_after(50)[0] == (0, 0)
    assert tops_after(-45) == [(1, -15), (2, 15), (3, 45), (4, 75)]
    assert len(made) < 12
    assert tops_after(-99_999)[-1] == (999, 70)
    assert tops_after(10)[-1] == (999, 80)


@pytest.mark.parametrize(
    "source",
    ["", "bg red\nink 5\nicons nope:#x\nrow |", "bar\nbar a | nan", "point a | -1", "slice a | 0",
     "box 1e99 x | #12\nicon 5 5 500 | dog\nlabel", "title " + "long " * 99],
)  # fmt: skip
def test_any_text_is_a_picture(source):
    draw(source, painter := Painter(dark=False), Box(0, 0, 60, 40))
    assert rasterise(painter.strokes, (0, 0, 180, 120)).getpixel((179, 119)) != (0, 0, 0)


@pytest.mark.costly
@pytest.mark.parametrize("deletes", [True, False] if FULL else [True])
def test_a_deleted_mail_was_still_sent_and_a_snapshot_holds_an_open_sheet(tmp_path, deletes):
    (file := tmp_path / "t.yaml").write_text(
        "{id: t, instruction: t, max_steps: 40, expect: [{foreground: Mail}], may_change: []}"
    )
    steps = [{"open": "Brightside"}, "#find", "#row", "#select", "Alex Morgan", "#checkout"]
    sends = [{"open": "Mail"}, "Lunch?"]
    if deletes:
        sends += ["#reply", "#send", BACK, "#folders", "Sent", "#row", "#delete", "#folders"]
        sends += ["Trash", "#row", "#delete", "#button1"]
    with make_env(f"{file}::t", phone="virtual") as env:
        env.reset()

        def play(steps):
            task = {"id": "t", "instruction": "t", "infeasible": True, "solution": moves_of(steps)}
            player = Player(Task.model_validate(task).solution, env.phone)
            while not player.done:
                env.step(player.next()[0])

        play(steps)
        saved = env.snapshot()
        play(["Pay now"])
        env.restore(saved)
        play(["#close", *sends])
        env.step(actions.Finish())
        assert env.finish().success is not deletes
