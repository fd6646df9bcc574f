"""What the two shops sell. All is fictional, and both languages hold the same facts."""
# ruff: noqa: E501

from typing import NamedTuple

from ..common import Words
from .store import OptionSet

DEPARTMENTS: dict[str, tuple[str, Words]] = {
    "tech": ("laptop", ("Electronics", "数码")),
    "kitchen": ("kettle", ("Kitchen", "厨具")),
    "home": ("sofa", ("Household", "家居")),
    "outdoors": ("tent", ("Outdoors", "户外")),
    "clothes": ("tshirt_crew", ("Clothing", "服饰")),
    "office": ("pencil", ("Stationery", "文具")),
}

OPTION_SETS = {
    "colour": OptionSet(("Color", "颜色"), [(("Black", "黑色"), 0), (("White", "白色"), 0), (("Blue", "蓝色"), 0), (("Green", "绿色"), 0)]),
    "size": OptionSet(("Size", "尺码"), [((size, size), 0) for size in ("S", "M", "L", "XL")]),
    "shoe": OptionSet(("Size", "鞋码"), [((str(size), str(size)), 0) for size in range(38, 45)]),
    "length": OptionSet(("Length", "长度"), [(("1 m", "1米"), 0), (("2 m", "2米"), 2), (("3 m", "3米"), 4)]),
    "volume": OptionSet(("Capacity", "容量"), [(("500 ml", "500毫升"), 0), (("750 ml", "750毫升"), 3)]),
    "ruling": OptionSet(("Pages", "内页"), [(("Lined", "横线"), 0), (("Dotted", "点阵"), 0), (("Blank", "空白"), 0)]),
}  # fmt: skip


class Good(NamedTuple):
    name: Words
    about: Words
    department: str
    icon: str
    option_sets: str = ""


GOODS = {
    1: Good(("Aero M2 Wireless Mouse", "轻风M2无线鼠标"), ("Weight 78 g. Battery 12 months. Warranty 2 years.", "重78克，续航12个月，保修2年。"), "tech", "mouse", "colour"),
    2: Good(("Brook Electric Kettle", "清溪电热水壶"), ("Holds 1.7 L. 1800 W. Steel.", "容量1.7升，1800瓦，不锈钢。"), "kitchen", "kettle"),
    3: Good(("Ridge 28 Backpack", "山脊28背包"), ("Holds 28 L. Weight 890 g. Rain cover included.", "容量28升，重890克，附防雨罩。"), "outdoors", "bag_personal", "colour"),
    4: Good(("Halo Desk Lamp", "光环台灯"), ("600 lumens. Dimmable. USB-C.", "600流明，可调光，USB-C供电。"), "home", "desk_lamp"),
    5: Good(("Everyday Cotton T-Shirt", "日常纯棉T恤"), ("All cotton. Machine wash.", "纯棉，可机洗。"), "clothes", "tshirt_crew", "colour size"),
    6: Good(("Folio A5 Notebook", "书页A5笔记本"), ("192 pages. Lies flat.", "192页，可平摊。"), "office", "notebook", "ruling"),
    7: Good(("Lark Buds Earphones", "云雀蓝牙耳机"), ("Battery 6 hours. No noise cancelling.", "续航6小时，不支持降噪。"), "tech", "earbuds", "colour"),
    8: Good(("Lark Buds Pro Earphones", "云雀Pro蓝牙耳机"), ("Battery 9 hours. Noise cancelling.", "续航9小时，支持降噪。"), "tech", "earbuds", "colour"),
    9: Good(("Aero M2 Mini Wireless Mouse", "轻风M2迷你无线鼠标"), ("Weight 55 g. Battery 6 months. Warranty 1 year.", "重55克，续航6个月，保修1年。"), "tech", "mouse", "colour"),
    10: Good(("Aeros M2 Wireless Mouse", "清风M2无线鼠标"), ("Weight 96 g. Battery 3 months. No warranty.", "重96克，续航3个月，无保修。"), "tech", "mouse", "colour"),
    11: Good(("Volt 10K Power Bank", "伏特10K充电宝"), ("10000 mAh. Weight 210 g. 20 W.", "10000毫安时，重210克，20瓦。"), "tech", "battery_charging"),
    12: Good(("Volt 20K Power Bank", "伏特20K充电宝"), ("20000 mAh. Weight 395 g. 30 W.", "20000毫安时，重395克，30瓦。"), "tech", "battery_charging"),
    13: Good(("Pebble Power Bank", "卵石充电宝"), ("10000 mAh. Weight 175 g. 18 W.", "10000毫安时，重175克，18瓦。"), "tech", "battery_charging"),
    14: Good(("Voltz 10K Power Bank", "伏达10K充电宝"), ("8000 mAh. Weight 240 g. 10 W.", "8000毫安时，重240克，10瓦。"), "tech", "battery_charging"),
    15: Good(("Braided USB-C Cable", "编织USB-C数据线"), ("Up to 60 W.", "最高60瓦。"), "tech", "usb_port", "length"),
    16: Good(("Clack 75 Keyboard", "青轴75机械键盘"), ("84 keys. Bluetooth and cable.", "84键，蓝牙、有线双模。"), "tech", "keyboard"),
    17: Good(("Boom Mini Speaker", "小鼓蓝牙音箱"), ("Battery 14 hours. Waterproof.", "续航14小时，防水。"), "tech", "speaker"),
    18: Good(("Brook Travel Kettle", "清溪便携电热水壶"), ("Holds 0.6 L. 700 W. Folds.", "容量0.6升，700瓦，可折叠。"), "kitchen", "kettle"),
    19: Good(("Brooke Electric Kettle", "青溪电热水壶"), ("Holds 1.5 L. 1500 W. Plastic.", "容量1.5升，1500瓦，塑料。"), "kitchen", "kettle"),
    20: Good(("Hearth Glass Kettle", "暖炉玻璃电热水壶"), ("Holds 1.2 L. 1500 W. Keeps warm.", "容量1.2升，1500瓦，可保温。"), "kitchen", "kettle"),
    21: Good(("Trail Vacuum Flask", "小径保温杯"), ("Hot for 12 hours.", "保温12小时。"), "kitchen", "bottle_tonic", "colour volume"),
    22: Good(("Stoneware Mug", "粗陶马克杯"), ("Holds 350 ml. Dishwasher safe.", "容量350毫升，可进洗碗机。"), "kitchen", "coffee"),
    23: Good(("Whirl Blender", "旋风榨汁机"), ("Holds 1.5 L. 900 W.", "容量1.5升，900瓦。"), "kitchen", "blender"),
    24: Good(("Halo Clip Lamp", "光环夹式台灯"), ("250 lumens. Rechargeable.", "250流明，可充电。"), "home", "desk_lamp"),
    25: Good(("Hallo Desk Lamp", "光华台灯"), ("300 lumens. Not dimmable.", "300流明，不可调光。"), "home", "desk_lamp"),
    26: Good(("Breeze Table Fan", "微风桌面风扇"), ("Three speeds. 32 dB.", "三档风速，32分贝。"), "home", "fan"),
    27: Good(("Storm Umbrella", "抗风雨伞"), ("Ten ribs. Weight 380 g.", "十骨，重380克。"), "home", "umbrella"),
    28: Good(("AA Batteries, 8 Pack", "5号电池8节装"), ("Alkaline.", "碱性电池。"), "home", "battery"),
    29: Good(("AAA Batteries, 8 Pack", "7号电池8节装"), ("Alkaline.", "碱性电池。"), "home", "battery"),
    30: Good(("Ridge 40 Backpack", "山脊40背包"), ("Holds 40 L. Weight 1250 g. Hip belt.", "容量40升，重1250克，带腰封。"), "outdoors", "bag_personal", "colour"),
    31: Good(("Firefly Headlamp", "萤火虫头灯"), ("350 lumens. Takes three AAA batteries.", "350流明，使用三节7号电池。"), "outdoors", "flashlight"),
    32: Good(("Beacon Camping Lantern", "灯塔露营灯"), ("500 lumens. Takes four AA batteries.", "500流明，使用四节5号电池。"), "outdoors", "coach_lamp"),
    33: Good(("Nook 2 Tent", "小窝双人帐篷"), ("Sleeps two. Weight 2.1 kg.", "可住两人，重2.1千克。"), "outdoors", "tent"),
    34: Good(("Folding Camp Chair", "折叠露营椅"), ("Bears 110 kg.", "承重110千克。"), "outdoors", "seat"),
    35: Good(("Lotus Yoga Mat", "莲花瑜伽垫"), ("6 mm thick.", "厚6毫米。"), "outdoors", "yoga"),
    36: Good(("Stride Running Shoes", "阔步跑鞋"), ("Mesh upper. Weight 240 g.", "网面，单只重240克。"), "clothes", "shoe_sneaker", "colour shoe"),
    37: Good(("Shade Sun Hat", "遮阳帽"), ("UPF 50. One size.", "防晒指数UPF50，均码。"), "clothes", "hat_fedora"),
    38: Good(("Drizzle Rain Jacket", "细雨冲锋衣"), ("Taped seams.", "全压胶。"), "clothes", "hanger", "colour size"),
    39: Good(("Gel Pens, 10 Pack", "中性笔10支装"), ("0.5 mm, black.", "0.5毫米，黑色。"), "office", "pen"),
    40: Good(("Sticky Notes", "便利贴"), ("400 sheets.", "400张。"), "office", "note"),
    41: Good(("Desk Stapler", "订书机"), ("Up to 25 sheets.", "可订25页。"), "office", "paperclip"),
    42: Good(("Watercolor Set", "水彩颜料套装"), ("24 colors and a brush.", "24色，附画笔。"), "office", "palette"),
}  # fmt: skip
SPONSORED = (10, 14, 19, 25)

# Author, stars, text. Each product shows a few of them.
REVIEWS: list[tuple[Words, int, Words]] = [
    (("Maya", "小麦"), 5, ("Just as described. I would buy it again.", "和描述一致，会回购。")),
    (("Theo", "阿涛"), 4, ("Good for the price, but it took a week to come.", "性价比不错，就是等了一个星期。")),
    (("Ines", "一诺"), 5, ("Well packed and well made.", "包装严实，做工也好。")),
    (("Raj", "老冉"), 3, ("It does the job. Nothing special.", "能用，没什么惊喜。")),
    (("Wen", "文文"), 5, ("A present for my sister, who loves it.", "送给姐姐的，她很喜欢。")),
    (("Kofi", "可飞"), 2, ("The box came dented.", "收到时盒子是瘪的。")),
    (("Lena", "乐乐"), 4, ("In daily use for a month, no trouble.", "天天用了一个月，没出问题。")),
]  # fmt: skip
