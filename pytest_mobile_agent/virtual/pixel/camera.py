"""Camera: it sees one scene, and saves photos to Pictures and videos to Movies."""

import itertools
from typing import Any

from ..app import App, Screen
from ..sample_files import Scene, scene
from ..storage import SDCARD
from ..ui import Column, Icon, Row, Stack, Text, Widget, icon_button, tabs

_SCENE = Scene("home_city", "#90caf9", "#81c784")
_MP4_WITHOUT_FRAMES = b"\0\0\0\x18ftypmp42\0\0\0\0isommp42"


class Camera(App):
    package = "com.android.camera2"
    names = ("Camera", "相机")
    icon = "camera"
    colour = "#455a64"
    system = True

    def first_screen(self) -> Screen[Any]:
        return Viewfinder(self)

    def save(self, folder: str, prefix: str, ending: str, data: bytes) -> None:
        storage = self.android.storage
        stem = f"{SDCARD}/{folder}/{prefix}_{self.android.now:%Y%m%d_%H%M%S}"
        copies = (f"{stem}_{number}.{ending}" for number in itertools.count(1))
        names = itertools.chain([f"{stem}.{ending}"], copies)
        storage.make_folders(f"{SDCARD}/{folder}")
        storage.write(next(name for name in names if not storage.exists(name)), data)


class Viewfinder(Screen[Camera]):
    activity = "com.android.camera.CameraLauncher"

    takes_video = False
    is_recording = False
    saved = 0

    def build(self) -> Widget:
        tr = self.tr
        state = tr(f"{self.saved} saved", f"已保存 {self.saved} 项") if self.saved else ""
        if self.is_recording:
            state = tr("Recording", "正在录制")
        subject = Icon(_SCENE.icon, side=160, colour="#3e2723", anchor=(0.5, 0.5))
        preview = Stack([subject], id="preview_content", bg=_SCENE.sky, grow=1)
        modes = tabs(
            [tr("Photo", "照片"), tr("Video", "视频")], int(self.takes_video), self._choose
        )
        icon = "stop" if self.is_recording else "video" if self.takes_video else "camera"
        shutter = icon_button(
            icon,
            tr("Shutter", "快门"),
            self._press,
            id="shutter_button",
            width=72,
            height=72,
            radius=36,
            side=32,
            bg="#d93025" if self.takes_video else "primary",
            colour="on_primary",
        )
        status = Text(state, id="status", colour="muted", centred=True, height=36)
        return Column([preview, modes, status, Row([shutter], justify="centre", pad=(0, 0, 0, 16))])

    def _choose(self, mode: int) -> None:
        if not self.is_recording:
            self.takes_video = mode == 1

    def _press(self) -> None:
        if not self.takes_video:
            self.app.save("Pictures", "IMG", "png", scene(_SCENE))
        elif self.is_recording:
            self.app.save("Movies", "VID", "mp4", _MP4_WITHOUT_FRAMES)
        self.is_recording = self.takes_video and not self.is_recording
        self.saved += not self.is_recording
