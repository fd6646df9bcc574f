"""The share sheet, which moves text between apps."""

from typing import Any

from ..app import App, Screen
from ..dialogs import Dialog, sheet
from ..ui import Column, Row, Text, Widget, badge, divider, grid, icon_button


class ShareSheet(Dialog):
    def __init__(self, app: App, text: str) -> None:
        super().__init__(app, app.tr("Sharing text", "分享文本"))
        self.text = text

    def build(self) -> Widget:
        copy = self.then(self.app.copy, self.text)
        preview = [
            Text(self.text, id="content_preview_text", font=14, max_lines=3, grow=1),
            icon_button("content_copy", self.tr("Copy", "复制"), copy, id="copy"),
        ]
        offers = (
            (app, app.receive_share(self.text)) for app in self.app.android.apps.listed.values()
        )
        targets = [self._target(app, screen) for app, screen in offers if screen]
        parts = [
            Text(self.title, id="headline", font=19),
            Row(preview, gap=8, pad=(14, 8, 4, 8), bg="container", radius=14),
            divider(),
            *grid(targets, 4),
        ]
        return sheet(Column(parts, id="chooser", gap=12, pad=(16, 4, 16, 8)))

    def _target(self, app: App, screen: Screen[Any]) -> Widget:
        return Column(
            [badge(app.icon, app.colour, 52), Text(app.label, id="text1", font=13)],
            id="target",
            align="centre",
            gap=6,
            grow=1,
            pad=(0, 6),
            on_tap=self.then(self.app.android.windows.show, screen),
        )
