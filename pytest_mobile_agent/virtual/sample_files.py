"""The files on a new phone, from 2025. All are fictional, and the same in both languages."""

import io
from functools import cache, partial
from typing import NamedTuple

from PIL import Image, ImageDraw

from .databases import SharedBytes
from .storage import SDCARD, Storage
from .ui import fonts


class Text(NamedTuple):
    english: str
    chinese: str


class Scene(NamedTuple):
    """A picture of one thing."""

    icon: str
    sky: str
    ground: str


class Paper(NamedTuple):
    """A picture of a page: a heading, then lines in print of this size."""

    english: str
    chinese: str
    font: int = 15


# Path, when it was changed, kilobytes (a text is as long as it is), contents.
FILES: list[tuple[tuple[str, str], str, int, Text | Scene | Paper | None]] = [
    (("DCIM/IMG_0412.png",) * 2, "04-12 10:05", 31, Scene("dog_side", "#bfe3ff", "#7cb342")),
    (("DCIM/IMG_0503.png",) * 2, "05-03 16:40", 28, Scene("sail_boat", "#ffe0b2", "#1e88e5")),
    (("DCIM/IMG_0517.png",) * 2, "05-17 09:12", 34, Scene("cat", "#f8bbd0", "#a1887f")),
    (("DCIM/IMG_0524.png",) * 2, "05-24 18:22", 27, Scene("bicycle", "#d1c4e9", "#90a4ae")),
    (("DCIM/IMG_0601.png",) * 2, "06-01 12:30", 36, Scene("cake_variant", "#fff59d", "#ef9a9a")),
    (("DCIM/IMG_0607.png",) * 2, "06-07 13:15", 33, Scene("cat", "#b2dfdb", "#9ccc65")),
    (("DCIM/IMG_0608.png",) * 2, "06-08 07:50", 29, Scene("tent", "#90caf9", "#8d6e63")),
    (("Pictures/Scan_01.png", "Pictures/扫描件_01.png"), "06-03 20:10", 48, Paper(
        "City Cab\nDate 2025-06-03\nFare $23.50\nToll $4.00\nTotal $27.50",
        "城市出租车\n日期 2025-06-03\n车费 58.00元\n过路费 10.00元\n合计 68.00元")),
    (("Pictures/Scan_02.png", "Pictures/扫描件_02.png"), "06-05 08:45", 52, Paper(
        "Harbor Hotel\nDate 2025-06-04\nRoom $128.00\nBreakfast $14.00\nTotal $142.00",
        "海港酒店\n日期 2025-06-04\n房费 380.00元\n早餐 45.00元\n合计 425.00元")),
    (("Pictures/Scan_03.png", "Pictures/扫描件_03.png"), "06-09 19:02", 44, Paper(
        "Router R200\nModel R200-AC\nSerial no. 4827-3659\nPart no. 4827-1180\n"
        "Admin PIN 736204\nSupport 202-555-0140",
        "路由器 R200\n型号 R200-AC\n序列号 4827-3659\n部件号 4827-1180\n"
        "管理密码 736204\n客服电话 13800000140", 5)),
    (("Documents/Work/Report_Q1.pdf", "Documents/工作/一季度报告.pdf"), "04-07 11:00", 64, None),
    (("Documents/Work/Report_Q2_draft.pdf", "Documents/工作/二季度报告_草稿.pdf"),
     "06-02 17:30", 41, None),
    (("Documents/Work/Report_Q2_final.pdf", "Documents/工作/二季度报告_终稿.pdf"),
     "06-06 15:10", 58, None),
    (("Documents/Work/Report_Q2_final2.pdf", "Documents/工作/二季度报告_终稿2.pdf"),
     "06-10 09:25", 57, None),
    (("Documents/Work/Minutes_0610.txt", "Documents/工作/会议纪要_0610.txt"),
     "06-10 11:20", 0, Text(
        "Sprint planning, June 10\nBen writes the release notes.\nPriya books the offsite.\n",
        "6月10日迭代计划会\n王磊写发布说明。\n王芳预订团建场地。\n")),
    (("Documents/Home/Lease_2024.pdf", "Documents/家里/租房合同_2024.pdf"),
     "01-06 10:00", 72, None),
    (("Documents/Home/Lease_2025.pdf", "Documents/家里/租房合同_2025.pdf"),
     "03-01 10:00", 75, None),
    (("Documents/Home/Meter readings.txt", "Documents/家里/电表读数.txt"), "06-01 08:00", 0, Text(
        "Electricity meter\nApril 1: 4120\nMay 1: 4298\nJune 1: 4461\n",
        "电表读数\n4月1日：4120\n5月1日：4298\n6月1日：4461\n")),
    (("Documents/Receipts/Receipt_0521.pdf", "Documents/票据/收据_0521.pdf"),
     "05-21 13:00", 12, None),
    (("Documents/Resume.pdf", "Documents/简历.pdf"), "02-14 21:40", 38, None),
    (("Download/Boarding pass.pdf", "Download/登机牌.pdf"), "06-03 06:30", 22, None),
    (("Download/Bus timetable.pdf", "Download/公交时刻表.pdf"), "03-18 08:15", 46, None),
    (("Download/Fonts.zip", "Download/字体包.zip"), "02-02 14:00", 88, None),
    (("Download/Invoice_0418.pdf", "Download/发票_0418.pdf"), "04-18 10:20", 17, None),
    (("Download/Invoice_0516.pdf", "Download/发票_0516.pdf"), "05-16 10:25", 18, None),
    (("Download/Invoice_0516 (1).pdf", "Download/发票_0516 (1).pdf"), "05-19 16:05", 18, None),
    (("Download/Invoice_0611.pdf", "Download/发票_0611.pdf"), "06-11 10:10", 19, None),
    (("Download/Menu.pdf", "Download/菜单.pdf"), "05-30 12:02", 54, None),
    (("Download/Photos.zip", "Download/照片合集.zip"), "05-25 22:10", 93, None),
    (("Download/Price list.xlsx", "Download/报价单.xlsx"), "06-09 14:45", 26, None),
    (("Download/Washer manual.pdf", "Download/洗衣机说明书.pdf"), "01-20 19:30", 81, None),
    (("Music/Morning run.mp3", "Music/晨跑.mp3"), "03-09 07:00", 66, None),
    (("Music/Rain.mp3", "Music/雨声.mp3"), "04-22 23:05", 79, None),
    (("Music/Voice memo 3.mp3", "Music/录音3.mp3"), "06-04 18:35", 24, None),
]  # fmt: skip


def promise(storage: Storage, chinese: bool) -> None:
    """Puts them on the phone. Each is made when it is first read."""
    for paths, _, kilobytes, seed in FILES:
        storage.promise(f"{SDCARD}/{paths[chinese]}", partial(_contents, seed, kilobytes, chinese))


@cache
def _contents(seed: Text | Scene | Paper | None, kilobytes: int, chinese: bool) -> SharedBytes:
    contents = b""
    if isinstance(seed, Scene):
        contents = scene(seed)
    elif seed:
        text = seed.chinese if chinese else seed.english
        contents = paper(text, seed.font) if isinstance(seed, Paper) else text.encode()
    # Padded, so that the sizes on the screen do not depend on the machine's zlib.
    return SharedBytes(contents.ljust(kilobytes * 1000, b"\0"))


def _png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def scene(seed: Scene) -> bytes:
    image = Image.new("RGB", (480, 360), seed.sky)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 268, 480, 360), seed.ground)
    draw.ellipse((384, 30, 448, 94), "#fffde7")
    image.paste("#3e2723", (120, 70), fonts.icon_mask(seed.icon, 80))
    return _png(image)


def paper(text: str, font: int) -> bytes:
    image = Image.new("L", (720, 540), 250)
    heading, *lines = text.split("\n")
    masks = [fonts.text_mask(heading, 20, True), *(fonts.text_mask(x, font, False) for x in lines)]
    top = (image.height - sum(mask.height for mask in masks)) // 2
    for mask in masks:
        image.paste(30, ((image.width - mask.width) // 2, top), mask)
        top += mask.height
    return _png(image)
