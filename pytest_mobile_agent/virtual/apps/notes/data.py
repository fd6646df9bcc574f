"""The notes on a new phone. All are fictional, and both languages hold the same facts."""

from typing import NamedTuple

from ..common import Words

WORK, HOME, TRAVEL = 1, 2, 3
FOLDERS: list[Words] = [("Work", "工作"), ("Home", "生活"), ("Travel", "旅行")]


class Seed(NamedTuple):
    days_ago: int
    folder: int | None
    title: Words
    text: Words  # in a checklist, a line is an item, and one that starts with + is ticked
    colour: str = ""
    is_list: bool = False
    pinned: bool = False
    archived: bool = False
    trashed: bool = False


NOTES = [
    Seed(1, HOME, ("Groceries", "买菜清单"),
         ("Milk\n+Eggs\nTomatoes\n+Rice\nOlive oil", "牛奶\n+鸡蛋\n西红柿\n+大米\n橄榄油"),
         "green", is_list=True, pinned=True),
    Seed(1, WORK, ("Release to-do", "发版待办"),
         ("+Freeze the code\nUpdate screenshots\nProofread release notes\nTell support",
          "+冻结代码\n更新截图\n校对发布说明\n通知客服"), is_list=True),
    Seed(2, WORK, ("Meeting notes, June 10", "6月10日会议记录"),
         ("Search stays in the top bar.\nThe beta grows to 200 testers.",
          "搜索保留在顶栏。\n内测扩大到200人。"), "blue"),
    Seed(3, None, ("Gift ideas", "礼物灵感"),
         ("Mom: a silk scarf\nDad: a chess set", "妈妈：丝巾\n爸爸：象棋"), "pink"),
    Seed(4, TRAVEL, ("Packing list", "行李清单"),
         ("Passport\nCharger\nSunscreen\n+Swimsuit\nUmbrella",
          "身份证\n充电器\n防晒霜\n+泳衣\n雨伞"),
         "yellow", is_list=True),
    Seed(6, HOME, ("Pancakes", "松饼做法"),
         ("200 g flour, 2 eggs, 300 ml milk.\nRest the batter for 20 minutes.",
          "面粉200克，鸡蛋2个，牛奶300毫升。\n面糊静置20分钟。")),
    Seed(9, WORK, ("Meeting notes, June 3", "6月3日会议记录"),
         ("The vendor needs three more weeks.\nThe beta has 120 testers.",
          "供应商还需要三周。\n内测现有120人。"), "blue"),
    Seed(12, None, ("Books to read", "想读的书"),
         ("The Salt Road\nA Year of Tides\nSmall Engines", "《盐路》\n《潮汐一年》\n《小引擎》")),
    Seed(15, HOME, ("Plant care", "养花备忘"),
         ("Fern: water twice a week.\nCactus: once a month.",
          "蕨类：每周浇两次。\n仙人掌：每月一次。"),
         "green"),
    Seed(18, TRAVEL, ("Seaside plans", "海边计划"),
         ("Lighthouse walk, fish market, a day on the boat.", "逛灯塔、海鲜市场，出海一天。")),
    Seed(23, HOME, ("Car", "车辆信息"),
         ("Tire pressure 2.4 bar.\nNext service at 45,000 km.", "胎压2.4。\n下次保养45000公里。")),
    Seed(30, None, ("Running log", "跑步记录"),
         ("May 4: 5 km\nMay 11: 7 km", "5月4日：5公里\n5月11日：7公里"), "purple"),
    Seed(40, HOME, ("Groceries (May)", "买菜清单（5月）"),
         ("+Milk\n+Flour\n+Apples", "+牛奶\n+面粉\n+苹果"), is_list=True, archived=True),
    Seed(70, WORK, ("Onboarding", "入职须知"),
         ("Badges are at the front desk.", "工牌在前台领取。"), archived=True),
    Seed(5, None, ("Parking", "停车位置"), ("Level B2, bay 117", "B2层117号"), trashed=True),
    Seed(20, HOME, ("Paint colours", "墙漆颜色"), ("Sage or sand", "浅绿或米色"), trashed=True),
]  # fmt: skip
