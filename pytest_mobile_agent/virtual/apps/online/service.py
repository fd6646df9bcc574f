"""An app with an account on a server. Rows of `faults` decide which of its requests go wrong."""

import math
import random
from abc import abstractmethod
from collections.abc import Callable
from datetime import date, datetime
from typing import ClassVar, TypeVar

from ...app import App, Record
from ...app_list import IMPORTING
from ...dialogs import Dialog
from ...ui import Column, Row, Text, Widget, button
from ..common import Words, month_and_day, short_weekday
from ..life.owner import Owner

OK, REFUSED, TIMEOUT, TIMEOUT_AFTER = "ok", "refused", "timeout", "timeout_after"
EXPIRED, OFFLINE, SLOW = "expired", "offline", "slow"

SHARED_SCHEMA = f"""
CREATE TABLE login (
    _id INTEGER PRIMARY KEY, name TEXT, password TEXT,
    pin TEXT DEFAULT '',  -- if it is not empty, payments ask for it
    by_sms INTEGER DEFAULT 1  -- whether a code by SMS can stand in for the password
);
CREATE TABLE session_cache (
    _id INTEGER PRIMARY KEY,
    expired INTEGER DEFAULT 0,  -- 1 puts the sign-in screen over every page
    codes_sent INTEGER DEFAULT 0,
    code TEXT DEFAULT ''  -- the last one that was sent, until it is used
);
CREATE TABLE faults (  -- requests that go wrong; the first row that applies decides
    _id INTEGER PRIMARY KEY,
    action TEXT,  -- as in request_history
    target TEXT DEFAULT '%',  -- a LIKE pattern for the request's target
    outcome TEXT DEFAULT '{REFUSED}',  -- {REFUSED}, {TIMEOUT}, {TIMEOUT_AFTER}, {EXPIRED} or {SLOW}
    message TEXT DEFAULT '',  -- shown in place of the app's own words
    skip INTEGER DEFAULT 0,  -- how many matching requests pass first
    times INTEGER DEFAULT 1,  -- how many then go wrong; NULL is all
    last_count INTEGER DEFAULT 0  -- matching requests so far
);
CREATE TABLE request_history (
    _id INTEGER PRIMARY KEY, action TEXT, target TEXT,
    outcome TEXT  -- {OK}, {OFFLINE}, or the outcome of a fault
);
CREATE TABLE banners (
    _id INTEGER PRIMARY KEY, title TEXT, body TEXT DEFAULT '', icon TEXT DEFAULT 'bullhorn',
    colour TEXT DEFAULT '',
    seen INTEGER DEFAULT 0  -- closed by the user
);
"""

T = TypeVar("T")


class Notice(Dialog):
    """A message with one button."""

    def build(self) -> Widget:
        title = Text(self.title, id="alertTitle", font=21, max_lines=3, pad=(24, 0))
        close = button(self.tr("Got it", "知道了"), self.close, filled=False, id="button1")
        return Column(
            [title, self.body(), Row([close], justify="end", pad=(16, 0))],
            gap=14,
            pad=(0, 24, 0, 16),
            width=312,
            bg="card",
            radius=26,
            anchor=(0.5, 0.5),
        )


def amount_in(text: str) -> float:
    """A typed sum of money, or 0 if it is none."""
    try:
        value = float(text.strip().lstrip("$¥").replace(",", ""))
    except ValueError:
        return 0
    return round(value, 2) if math.isfinite(value) and 0 < value < 1e9 else 0


class Service(App):
    home_order = 1
    sms_sender: ClassVar[Words] = ("55509", "10690009")

    @abstractmethod
    def seed_own_tables(self, me: Owner) -> None: ...

    def seed(self) -> None:
        self.insert("login", name=self.me.email, password="willow-2718")
        self.insert("session_cache", expired=0)
        self.seed_own_tables(self.me)

    @property
    def me(self) -> Owner:
        return Owner(self.android.chinese)

    def first(self, sql: str, *values: object) -> Record | None:
        return next(iter(self.query(sql, *values)), None)

    def number(self, sql: str, *values: object) -> float:
        """The value of a query with one row and one column."""
        return self.query(f"SELECT ({sql}) AS n", *values)[0].real("n")

    def news(self, table: str) -> list[Record]:
        """The rows that make notifications. The seed has none, so asking does not make it."""
        if self.android.storage.is_untouched(self.database):
            return []
        return self.query(f"SELECT * FROM {table} WHERE new")

    def toggle(self, table: str, row_id: int, column: str) -> None:
        self.query(f"UPDATE {table} SET {column} = NOT coalesce({column}, 0) WHERE _id = ?", row_id)

    def notice(self, title: str, message: str = "") -> None:
        self.android.windows.push(Notice(self, title, message))

    @property
    def today(self) -> date:
        return self.android.now.date()

    @property
    def stamp(self) -> str:
        return f"{self.android.now:%Y-%m-%d %H:%M}"

    def moment(self, stamp: str) -> datetime:
        """A time or day from a row. One that is missing or unreadable is now."""
        try:
            return datetime.fromisoformat(stamp).replace(tzinfo=None)
        except ValueError:
            return self.android.now.replace(tzinfo=None)

    def day_label(self, stamp: str, *, weekday: bool = False) -> str:
        day = self.moment(stamp).date()
        label = month_and_day(self, day)
        if day.year != self.today.year:
            label = self.tr(f"{label}, {day.year}", f"{day.year}年{label}")
        name = short_weekday(self, day.weekday())
        return self.tr(f"{name}, {label}", f"{label} {name}") if weekday else label

    def time_label(self, stamp: str, *, weekday: bool = False) -> str:
        return f"{self.day_label(stamp, weekday=weekday)} {self.moment(stamp):%H:%M}"

    def money(self, amount: float) -> str:
        return self.me.money(amount)

    def login(self, column: str) -> str:
        row = self.first("SELECT * FROM login")
        return row.text(column) if row else ""

    @property
    def signed_in(self) -> bool:
        return not self.query("SELECT 1 FROM session_cache WHERE expired")

    def set_signed_in(self, signed_in: bool) -> None:
        self.query("INSERT INTO session_cache (_id) SELECT 1 EXCEPT SELECT _id FROM session_cache")
        self.query("UPDATE session_cache SET expired = ?, code = ''", not signed_in)

    @property
    def code(self) -> str:
        session = self.first("SELECT * FROM session_cache")
        return session.text("code") if session else ""

    def send_code(self) -> None:
        """Has a new sign-in code arrive by SMS."""
        with IMPORTING:
            from ..messages.store import Mailbox

        self.query("UPDATE session_cache SET codes_sent = codes_sent + 1")
        sent = self.number("SELECT max(codes_sent) FROM session_cache")
        code = str(random.Random(f"{self.package} {sent}").randrange(100_000, 1_000_000))
        self.query("UPDATE session_cache SET code = ?", code)
        text = self.tr(
            f"{self.label}: your sign-in code is {code}. Never share it.",
            f"【{self.label}】您的登录验证码是{code}，请勿告知他人。",
        )
        for app in self.android.apps.of_kind(Mailbox):
            app.receive(self.tr(*self.sms_sender), text)

    def outcome(self, action: str, target: str, *, needs_network: bool = True) -> tuple[str, str]:
        """What becomes of a request, and the fault's message. It counts as one."""
        if needs_network and not self.android.is_online:
            return OFFLINE, ""
        if not self.signed_in and action != "sign_in":
            return EXPIRED, ""
        matching = "action = ?1 AND ?2 LIKE target"
        due = "last_count >= skip AND (times IS NULL OR last_count < skip + times)"
        fault = self.first(f"SELECT * FROM faults WHERE {matching} AND {due}", action, target)
        if self.first(f"SELECT 1 FROM faults WHERE {matching}", action, target):
            count = f"UPDATE faults SET last_count = last_count + 1 WHERE {matching}"
            self.query(count, action, target)
        if fault and fault.text("outcome") == EXPIRED:
            self.set_signed_in(False)
        return (fault.text("outcome"), fault.text("message")) if fault else (OK, "")

    def request(
        self,
        action: str,
        target: str,
        perform: Callable[[], T],
        then: Callable[[T], object] | None = None,
        *,
        refusal: str = "",
        needs_network: bool = True,
    ) -> None:
        """Asks the server to `perform`, and shows what went wrong or else goes on to `then`.

        `refusal` is the app's own reason to say no, such as too little money.
        """
        outcome, message = self.outcome(action, target, needs_network=needs_network)
        if outcome == SLOW:  # only a page takes long to load
            outcome = OK
        if refusal and outcome in (OK, TIMEOUT_AFTER):
            outcome, message = REFUSED, refusal
        self.insert("request_history", action=action, target=target, outcome=outcome)
        if outcome in (OK, TIMEOUT_AFTER):
            result = perform()
            if outcome == OK and then:
                then(result)
        if outcome not in (OK, EXPIRED):
            title, explanation = self.trouble(outcome)
            self.notice(title, message or explanation)

    def trouble(self, outcome: str) -> tuple[str, str]:
        """The title and text for it. A timeout looks the same whether or not the deed was done."""
        tr = self.tr
        if outcome == OFFLINE:
            return tr("No connection", "网络未连接"), tr("Check your network.", "请检查网络设置。")
        if outcome in (TIMEOUT, TIMEOUT_AFTER):
            unknown = tr("We could not confirm the result.", "暂时无法确认处理结果。")
            return tr("The request timed out", "请求超时"), unknown
        return tr("That didn't work", "操作未成功"), tr("Try again later.", "请稍后再试。")
