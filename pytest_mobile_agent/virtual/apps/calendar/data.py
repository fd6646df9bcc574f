"""The events on a new phone, in 2025. All are fictional, and both languages hold the same facts."""

from typing import NamedTuple

from ..common import Words

PERSONAL, WORK, FAMILY, HOLIDAYS = 1, 2, 3, 4

# Name, colour, access level. 200 is read-only.
CALENDARS: list[tuple[Words, int, int]] = [
    (("Personal", "个人"), 0x1E88E5, 700),
    (("Work", "工作"), 0xEF6C00, 700),
    (("Family", "家庭"), 0x8E24AA, 700),
    (("Town events", "社区活动"), 0x2E7D32, 200),
]


class Seed(NamedTuple):
    calendar: int
    start: str  # without a time, it lasts all day
    length: int  # minutes, or days
    title: Words
    place: Words = ("", "")
    note: Words = ("", "")
    rrule: str = ""
    remind: int = 0


def _room(number: int) -> Words:
    return f"Room {number}", f"{number}会议室"


_POOL, _LIBRARY = ("Riverside Pool", "滨江游泳馆"), ("City Library", "市图书馆")

EVENTS = [
    Seed(WORK, "05-05 09:30", 30, ("Team sync", "组内周会"), _room(301), rrule="FREQ=WEEKLY"),
    Seed(PERSONAL, "05-06 19:30", 60, ("Swimming", "游泳"), _POOL, rrule="FREQ=WEEKLY"),
    Seed(PERSONAL, "01-28", 1, ("Rent due", "交房租"), rrule="FREQ=MONTHLY"),
    Seed(FAMILY, "07-09", 1, ("Mom's birthday", "妈妈生日"), rrule="FREQ=YEARLY"),
    Seed(FAMILY, "09-21", 1, ("Dad's birthday", "爸爸生日"), rrule="FREQ=YEARLY"),
    Seed(WORK, "05-21 14:00", 90, ("Budget review", "预算评审"), _room(402)),
    Seed(PERSONAL, "05-24 11:00", 45, ("Haircut", "理发")),
    Seed(WORK, "06-03 15:00", 60, ("Vendor call", "供应商电话会")),
    Seed(PERSONAL, "06-05 08:30", 60, ("Car service", "汽车保养"),
         ("Becker Auto Repair", "顺达汽修")),
    Seed(FAMILY, "06-07 12:00", 120, ("Picnic", "野餐"), ("Maple Park", "枫林公园")),
    Seed(WORK, "06-10 10:00", 60, ("Sprint planning", "迭代计划会"), _room(508)),
    Seed(WORK, "06-12 11:00", 30, ("One-on-one with Emma", "和李娜一对一"), _room(210)),
    Seed(WORK, "06-12 15:00", 60, ("Slides with Alice", "和陈静过演示文稿"), _room(402)),
    Seed(WORK, "06-13 14:00", 60, ("Design review", "设计评审"), _room(301),
         ("Bring the printed mock-ups.", "带上打印好的设计稿。"), remind=10),
    Seed(WORK, "06-13 10:00", 30, ("Design review prep", "设计评审准备"), _room(210)),
    Seed(FAMILY, "06-15 18:30", 120, ("Dinner at Mom's", "回妈妈家吃饭"), remind=60),
    Seed(WORK, "06-16 14:00", 60, ("Budget review", "预算评审"), _room(402),
         ("Third-quarter figures.", "讨论三季度的数字。"), remind=15),
    Seed(WORK, "06-17 16:00", 45, ("Vendor call", "供应商电话会"),
         note=("Ask about delivery dates.", "问清交货时间。")),
    Seed(WORK, "06-19", 1, ("Version 3.2 release", "3.2 版本发布")),
    Seed(WORK, "06-20 16:00", 60, ("Sprint retrospective", "迭代复盘会"), _room(508)),
    Seed(PERSONAL, "06-22 15:00", 90, ("Book club", "读书会"), _LIBRARY,
         ("Chapters 7 to 12.", "第7到12章。"), remind=30),
    Seed(WORK, "06-24 10:00", 60, ("Sprint planning", "迭代计划会"), _room(508)),
    Seed(WORK, "06-26 14:00", 60, ("Budget review follow-up", "预算评审跟进"), _room(301)),
    Seed(PERSONAL, "06-28 11:00", 45, ("Haircut", "理发")),
    Seed(WORK, "07-02", 2, ("Team offsite", "部门团建"), ("Lakeview Lodge", "湖景山庄")),
    Seed(PERSONAL, "07-20 15:00", 90, ("Book club", "读书会"), _LIBRARY),
    Seed(FAMILY, "08-11", 5, ("Seaside holiday", "海边度假")),
    Seed(HOLIDAYS, "06-08", 1, ("Flea market", "跳蚤市场"), ("Central Plaza", "中心广场")),
    Seed(HOLIDAYS, "06-29 19:00", 120, ("Open-air concert", "露天音乐会"),
         ("Maple Park", "枫林公园")),
    Seed(HOLIDAYS, "07-12", 2, ("River festival", "滨江文化节")),
]  # fmt: skip
