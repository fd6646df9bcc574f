"""The chats on a new phone. All are fictional, and both languages hold the same facts."""

from typing import NamedTuple

from ..citymap import HERE, Point
from ..common import Words

ME: Words = ("Me", "我")
_ALICE, _OTHER_ALICE = ("Alice Chen", "陈静"), ("Alice Cheng", "陈婧")
_BEN, _DANIEL = ("Ben Carter", "王磊"), ("Daniel Kim", "李明")
_EMMA, _GRACE, _PRIYA = ("Emma Wilson", "李娜"), ("Grace Okafor", "高远"), ("Priya Nair", "王芳")
_MOM, _DAD = ("Mom", "妈妈"), ("Dad", "爸爸")
_SAM, _NOAH, _HANNAH = ("Sam Rivera", "赵阳"), ("Noah Fischer", "吴昊"), ("Hannah Berg", "韩梅")
_LAURA, _CARLA = ("Laura Novak", "房东刘姐"), ("Carla Diaz", "林晓")


class Seed(NamedTuple):
    name: Words
    members: list[Words]  # of a group, besides me
    messages: list[tuple[int, str, Words, str, str]]  # days ago, time, sender, English, Chinese
    pinned: bool = False
    muted: bool = False


CHATS = [
    Seed(("Product Team", "产品交流群"), [_ALICE, _BEN, _DANIEL, _EMMA, _PRIYA], [
        (1, "10:02", _EMMA, "Version 3.2 goes out on June 19.", "3.2 版本定在6月19日发布。"),
        (1, "10:05", _BEN, "The release notes are nearly done.", "发布说明快写完了。"),
        (1, "16:20", _ALICE, "Design review is Friday at 14:00 in room 301.",
         "设计评审周五14:00，在301会议室。"),
        (1, "16:22", ME, "Got it.", "收到。"),
        (0, "08:47", _ALICE, "Correction: the review is Friday at 15:30, in room 508.",
         "更正：评审改到周五15:30，在508会议室。"),
        (0, "08:50", _DANIEL, "Works for me.", "没问题。"),
        (0, "09:12", _PRIYA, "Where is everyone? Let's meet for lunch.",
         "大家都在哪儿？中午一起吃饭吧。"),
    ]),
    Seed(("Product Team 2", "产品交流群2"), [_BEN, _GRACE, _PRIYA], [
        (2, "11:30", _GRACE, "This group is for the beta testers' feedback.",
         "这个群用来收集内测反馈。"),
        (0, "09:25", _BEN, "Beta call is Friday at 11:00, meeting ID 804 221 596.",
         "内测沟通会周五11:00，会议号804 221 596。"),
    ]),
    Seed(("Product Talk", "产品讨论群"), [_DANIEL, _EMMA, _GRACE], [
        (1, "19:40", _DANIEL, "Should search move to the bottom bar?", "搜索要不要挪到底栏？"),
        (1, "19:52", _EMMA, "Let's test both first.", "先两个方案都测一下吧。"),
    ]),
    Seed(("Family", "一家人"), [_MOM, _DAD], [
        (2, "18:10", _DAD, "My train gets in on Saturday at 16:05, West Railway Station.",
         "我周六16:05到火车西站。"),
        (2, "18:15", ME, "I'll pick you up.", "我去接你。"),
        (1, "20:30", _DAD, "Changed my ticket: 17:20 at East Railway Station.",
         "改签了，17:20到火车东站。"),
        (1, "20:34", _MOM, "Drive carefully!", "开车慢点！"),
    ], pinned=True),
    Seed(_ALICE, [], [
        (3, "14:00", ME, "Do you have the printer's number?", "你有印刷厂的电话吗？"),
        (3, "14:06", _ALICE, "Ask for Oscar Reed, 202-555-0171.", "找郑凯文，13800000171。"),
        (3, "14:09", _ALICE, "Sorry, that's his old one. Use 202-555-0117.",
         "抱歉，那是他的旧号码，打13800000117。"),
        (3, "14:10", ME, "Thanks!", "谢谢！"),
    ]),
    Seed(_OTHER_ALICE, [], [
        (6, "12:15", _OTHER_ALICE, "Could you bring two folding chairs to the fair?",
         "义卖会那天能带两把折叠椅吗？"),
    ]),
    Seed(_SAM, [], [
        (1, "12:05", _SAM, "Coffee tomorrow? Bluebird Coffee at Central Plaza.",
         "明天喝咖啡？青鸟咖啡中心广场店。"),
        (1, "12:20", ME, "Sure, what time?", "好啊，几点？"),
        (1, "12:31", _SAM, "16:00. Actually, let's go to Paper Moon Cafe instead.",
         "16:00。还是改去纸月亮咖啡馆吧。"),
    ]),
    Seed(("Weekend Hikers", "周末徒步群"), [_SAM, _NOAH, _HANNAH, _CARLA], [
        (4, "21:00", _NOAH, "Saturday's hike: meet at 07:30 at Maple Park.",
         "周六徒步，07:30在枫林公园集合。"),
        (2, "21:10", _NOAH, "It'll be hot, so we now meet at 06:45. Same place.",
         "天气太热，改成06:45集合，地点不变。"),
        (2, "21:18", _HANNAH, "I'll bring the first-aid kit.", "我带急救包。"),
    ]),
    Seed(("Maple Court Residents", "枫林苑业主群"), [_LAURA, _CARLA, _HANNAH], [
        (3, "08:00", _LAURA, "The water will be off on Monday from 09:00 to 12:00.",
         "下周一09:00到12:00停水。"),
        (3, "08:25", _CARLA, "Has anyone seen a gray cat?", "有人看到一只灰猫吗？"),
    ], muted=True),
    Seed(_LAURA, [], [
        (8, "10:10", _LAURA, "The new door code is 2684.", "新的门禁密码是2684。"),
        (5, "17:45", _LAURA, "We had to reset it again. It's 9137 now.",
         "门禁又重置了，现在是9137。"),
    ]),
    Seed(_DANIEL, [], [
        (4, "15:30", _DANIEL, "Send the contract to 52 Orchard Street.", "合同寄到果园路52号。"),
        (4, "15:33", _DANIEL, "Typo! 25 Orchard Street, floor 6.", "打错了！是果园路25号6楼。"),
    ]),
    Seed(_BEN, [], [
        (7, "13:10", _BEN, "Lunch was $18 each.", "午饭每人48元。"),
        (7, "13:12", ME, "Sent.", "转你了。"),
    ]),
    Seed(_MOM, [], [(9, "19:00", _MOM, "Call me when you have a minute.", "有空给我回个电话。")]),
]  # fmt: skip

# What the location picker offers: name, address, point. The phone is at the first.
NEARBY: list[tuple[Words, Words, Point]] = [
    (("Current location", "当前位置"), ("66 Central Avenue", "中央大道66号"), HERE),
    (("Lumen Labs", "流明科技"), ("70 Central Avenue", "中央大道70号"), (0.14, 0.06)),
    (("Maple Court", "枫林苑"), ("12 Maple Street", "枫林路12号"), (-0.3, 0.2)),
    (("Ferry Road bus stop", "渡口路公交站"), ("3 Ferry Road", "渡口路3号"), (0.03, -0.4)),
]

QUICK_REPLIES: list[Words] = [
    ("OK", "好的"),
    ("On my way", "在路上了"),
    ("I'll call you later", "稍后给你回电话"),
    ("Thank you!", "谢谢！"),
]
