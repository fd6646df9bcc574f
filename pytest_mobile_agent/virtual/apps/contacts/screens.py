"""The list of contacts, one contact, and the editor."""

from functools import partial
from itertools import groupby

from ...app import Record, Screen, Searchable
from ...dialogs import Dialog, Menu
from ...ui import (
    Column,
    Entry,
    Handler,
    Icon,
    Row,
    Scroll,
    Text,
    Widget,
    avatar,
    badge,
    button,
    fab,
    heading,
    icon_button,
    layered,
    list_item,
    outlined_field,
)
from ..common import CLEAR_OF_FAB, Words, call_and_message, confirm_delete, empty_state, search_bar
from .store import COMPANY, EMAIL, NAME, PHONE, AddressBook, Contact

PHONE_TYPES = {1: ("Home", "住宅"), 2: ("Mobile", "手机"), 3: ("Work", "单位")}
_FIELDS: dict[str, tuple[str, str, Words]] = {  # id, icon, label
    NAME: ("name", "account_outline", ("Name", "姓名")),
    PHONE: ("phone", "phone_outline", ("Phone", "电话")),
    EMAIL: ("email", "email_outline", ("Email", "电子邮件")),
    COMPANY: ("company", "domain", ("Company", "公司")),
}


class ContactList(Searchable[AddressBook]):
    activity = ".activities.PeopleActivity"

    def build(self) -> Widget:
        tr = self.tr
        query = self.search.text.strip()
        found = [each for each in self.app.contacts() if not query or each.matches(query)]
        rows: list[Widget] = []
        for initial, group in groupby(found, lambda contact: contact.initial):
            rows += [] if query else [heading(initial)]
            rows += [self._row(each, each.first(PHONE) if query else "") for each in group]
        body: Widget = Scroll(rows, id="list", key=query, pad=CLEAR_OF_FAB)
        if not found:
            body = empty_state("account_search_outline", tr("No contacts found", "未找到联系人"))
        bar = search_bar(self, self.search, tr("Search contacts", "搜索联系人"))
        create = fab(
            "plus", tr("Create contact", "新建联系人"), lambda: self.push(self.app.editor())
        )
        return Column([Column([bar], pad=(16, 8)), layered(body, create)])

    def _row(self, contact: Contact, summary: str) -> Widget:
        star = Icon("star", side=20, colour="primary", desc=self.tr("Favorite", "已收藏"))
        return list_item(
            contact.name,
            summary,
            leading=avatar(contact.name),
            trailing=star if contact.starred else None,
            pad=(16, 8),
            on_tap=lambda: self.push(Detail(self.app, contact.id)),
            on_long_press=partial(self._menu, contact),
        )

    def _menu(self, contact: Contact) -> None:
        tr = self.tr
        app = self.app
        phone = contact.first(PHONE)
        remove = partial(app.update, "raw_contacts", contact.id, deleted=1)
        delete = partial(confirm_delete, self, _delete_question(app, contact), remove)
        entries: list[tuple[str, str, Handler]] = [
            *(_ways_to_reach(app, phone) if phone else []),
            ("share_variant_outline", tr("Share", "分享"), partial(app.share, contact.card)),
            ("delete_outline", tr("Delete", "删除"), delete),
        ]
        self.push(Menu(app, entries, contact.name))


def _ways_to_reach(app: AddressBook, number: str) -> list[tuple[str, str, Handler]]:
    call, text = (partial(app.open_link, f"{scheme}:{number}") for scheme in ("call", "smsto"))
    return [
        ("message_text_outline", app.tr("Send message", "发送信息"), text),
        ("phone_outline", app.tr("Call", "呼叫"), call),
    ]


def _delete_question(app: AddressBook, contact: Contact) -> str:
    return app.tr(f"Delete {contact.name}?", f"要删除“{contact.name}”吗？")


class Detail(Screen[AddressBook]):
    activity = ".quickcontact.QuickContactActivity"

    def __init__(self, app: AddressBook, contact_id: int) -> None:
        super().__init__(app)
        self.contact_id = contact_id

    def build(self) -> Widget:
        tr = self.tr
        contact = self.app.contact(self.contact_id)
        if contact is None:
            gone = tr("This contact no longer exists", "该联系人已不存在")
            return self.page("", empty_state("account_off_outline", gone))
        phone, company = contact.first(PHONE), contact.first(COMPANY)
        call = partial(self.app.open_link, f"call:{phone}")
        header = [
            avatar(contact.name, 120),
            Text(contact.name, id="name", font=27, centred=True, max_lines=2),
            Text(company, id="company", colour="muted") if company else None,
            call_and_message(self.app, phone, call) if phone else None,
        ]
        lines = [self._line(row, self._phone_type(row)) for row in contact.rows(PHONE)]
        lines += [self._line(row, _FIELDS[EMAIL][2]) for row in contact.rows(EMAIL)]
        title = tr("Contact info", "联系信息") if lines else tr("No contact info", "没有联系信息")
        card = Column([Text(title, bold=True, pad=(16, 12)), *lines], bg="container", radius=20)
        body = Scroll([Column(header, align="centre", gap=10), card], gap=24, pad=16)
        return self.page("", body, actions=self._actions(contact))

    def _actions(self, contact: Contact) -> list[Widget]:
        tr = self.tr
        flip = partial(self.app.update, "raw_contacts", contact.id, starred=not contact.starred)
        star = icon_button("star_outline", tr("Add to favorites", "收藏"), flip, id="star")
        if contact.starred:
            star.name, star.colour = "star", "primary"
            star.desc = tr("Remove from favorites", "取消收藏")
        delete = partial(confirm_delete, self, _delete_question(self.app, contact), self._delete)
        share = partial(self.app.share, contact.card)
        edit = partial(self.push, self.app.editor(contact))
        return [
            icon_button(
                "share_variant_outline", tr("Share contact", "分享联系人"), share, id="share"
            ),
            icon_button("pencil_outline", tr("Edit contact", "修改联系人"), edit, id="edit"),
            star,
            icon_button("delete_outline", tr("Delete contact", "删除联系人"), delete, id="delete"),
        ]

    def _phone_type(self, row: Record) -> Words:
        return PHONE_TYPES.get(row.integer("data2"), _FIELDS[PHONE][2])

    def _line(self, row: Record, kind: Words) -> Widget:
        value, mimetype = row.text("data1"), row.text("mimetype")
        entries: list[tuple[str, str, Handler]] = [
            ("content_copy", self.tr("Copy", "复制"), partial(self.app.copy, value)),
            *(_ways_to_reach(self.app, value) if mimetype == PHONE else []),
        ]
        menu = partial(self.push, Menu(self.app, entries, value))
        icon = Icon(_FIELDS[mimetype][1])
        return list_item(
            value, self.tr(*kind), leading=icon, pad=(16, 10), on_tap=menu, on_long_press=menu
        )

    def _delete(self) -> None:
        self.app.update("raw_contacts", self.contact_id, deleted=1)
        self.close()


class Editor(Screen[AddressBook]):
    activity = ".activities.ContactEditorActivity"

    def __init__(self, app: AddressBook, contact: Contact | None = None) -> None:
        super().__init__(app)
        self.contact_id = contact.id if contact else None
        self.entries = {kind: Entry(contact.first(kind) if contact else "") for kind in _FIELDS}
        self.original = self.typed()

    def typed(self) -> dict[str, str]:
        return {kind: entry.text.strip() for kind, entry in self.entries.items()}

    def on_back(self) -> None:
        if self.typed() == self.original:
            self.close()
            return
        question = self.tr("Discard changes?", "要舍弃更改吗？")
        self.push(Dialog(self.app, question, confirm=(self.tr("Discard", "舍弃"), self.close)))

    def build(self) -> Widget:
        tr = self.tr
        new = self.contact_id is None
        title = tr("Create contact", "新建联系人") if new else tr("Edit contact", "修改联系人")
        save = button(tr("Save", "保存"), self._save, id="save", enabled=any(self.typed().values()))
        picture = Row([badge("account", self.app.colour, 72)], justify="centre")
        form = Scroll([picture, *map(self.field, _FIELDS)], gap=6, pad=(16, 4, 24, 16))
        return self.page(title, form, actions=[save, Widget(width=12)])

    def field(self, kind: str) -> Widget:
        (name, icon, words), entry = _FIELDS[kind], self.entries[kind]
        label = self.tr(*words)
        field = outlined_field(entry, label, id=name, grow=1, numeric=kind == PHONE, max_length=200)
        following = list(self.entries.values())[list(_FIELDS).index(kind) + 1 :]
        field.on_submit = partial(self.focus, following[0] if following else None)
        if self.view.focus is entry:
            field.border = "primary"
        # The hint moves above a field that has text. Its room is kept, so that nothing jumps.
        caption = Text(label if entry.text else "", font=12, colour="muted", pad=(44, 0, 0, 0))
        return Column([caption, Row([Icon(icon), field], gap=16)])

    def store(self, contact: Contact | None) -> int:
        return self.app.save(contact, self.typed())

    def _save(self) -> None:
        # A contact that was deleted meanwhile is saved as a new one.
        contact = None if self.contact_id is None else self.app.contact(self.contact_id)
        saved = self.store(contact)
        self.close()
        if contact is None:
            self.push(Detail(self.app, saved))
