"""Which apps hold which permission, and the accounts on the phone."""

from functools import partial

from ...app import Record
from ...dialogs import Dialog
from ...ui import Column, Icon, Text, Widget, avatar, badge, button, heading, list_item, switch_item
from .store import PERMISSIONS, Page, Preferences

_SYNCED = {
    "sync_contacts": ("Sync contacts", "同步联系人"),
    "sync_calendar": ("Sync calendar", "同步日历"),
    "sync_mail": ("Sync mail", "同步邮件"),
}


def _requests(app: Preferences, permission: str) -> list[Record]:
    rows = app.query("SELECT * FROM permissions WHERE permission = ? ORDER BY _id", permission)
    return [row for row in rows if row.text("package") in app.android.apps]


def permission_rows(page: Page) -> list[Widget]:
    rows: list[Widget] = [heading(page.tr("Permission manager", "权限管理"))]
    for name, (icon, words) in PERMISSIONS.items():
        grants = [row.flag("granted") for row in _requests(page.app, name)]
        some = sum(grants)
        of = len(grants)
        summary = page.tr(f"{some} of {of} apps allowed", f"已授权 {some} 个应用，共 {of} 个")
        show = partial(page.push, Permission(page.app, name))
        rows.append(list_item(page.tr(*words), summary, leading=Icon(icon), on_tap=show))
    return rows


class Permission(Page):
    def __init__(self, app: Preferences, name: str) -> None:
        super().__init__(app)
        self.name = name

    def build(self) -> Widget:
        rows = map(self._row, _requests(self.app, self.name))
        return self.listing(self.tr(*PERMISSIONS[self.name][1]), *rows)

    def _row(self, request: Record) -> Widget:
        holder = self.app.android.apps.listed[request.text("package")]
        return switch_item(
            holder.label,
            request.flag("granted"),
            lambda on: self.app.update("permissions", request.id, granted=on),
            leading=badge(holder.icon, holder.colour),
            pad=(16, 10),
        )


def account_rows(page: Page) -> list[Widget]:
    return [
        list_item(
            account.text("name"),
            account.text("type"),
            leading=avatar(account.text("name")),
            on_tap=partial(page.push, Account(page.app, account.id)),
        )
        for account in page.app.query("SELECT * FROM accounts ORDER BY _id")
    ]


class Account(Page):
    def __init__(self, app: Preferences, account_id: int) -> None:
        super().__init__(app)
        self.account_id = account_id

    def build(self) -> Widget:
        tr = self.tr
        account = self.app.find("accounts", self.account_id)
        title, label = tr("Account", "账号"), tr("Remove account", "移除账号")
        if account is None:
            return self.listing(title)
        confirmation = Dialog(
            self.app,
            tr("Remove account?", "要移除账号吗？"),
            tr("It will no longer sync with this phone.", "该账号将不再与这部手机同步。"),
            (label, self._remove),
        )
        header = [
            avatar(account.text("name"), 64),
            Text(account.text("name"), id="name", font=19, centred=True, max_lines=2),
            button(label, partial(self.push, confirmation), id="remove"),
        ]
        switches = [
            switch_item(tr(*words), account.flag(column), partial(self._sync, column))
            for column, words in _SYNCED.items()
        ]
        return self.listing(title, Column(header, align="centre", gap=12, pad=16), *switches)

    def _sync(self, column: str, on: bool) -> None:
        self.app.update("accounts", self.account_id, **{column: on})

    def _remove(self) -> None:
        self.app.delete("accounts", self.account_id)
        self.close()
