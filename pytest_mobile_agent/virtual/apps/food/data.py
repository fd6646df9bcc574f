"""The restaurants and their menus. All are fictional, and both languages hold the same facts."""
# ruff: noqa: E501

from typing import NamedTuple

from ..commerce.store import CANCELLED, DELIVERED, OptionSet, PastOrder
from ..common import Words

CATEGORIES: dict[str, tuple[str, Words]] = {
    "noodles": ("noodles", ("Noodles", "面食")),
    "sichuan": ("chili_mild", ("Sichuan", "川菜")),
    "burgers": ("hamburger", ("Burgers", "汉堡")),
    "pizza": ("pizza", ("Pizza", "披萨")),
    "coffee": ("coffee", ("Coffee", "咖啡")),
    "tea": ("cup", ("Milk tea", "奶茶")),
    "salads": ("leaf", ("Salads", "轻食")),
    "sushi": ("fish", ("Sushi", "寿司")),
}


class Shop(NamedTuple):
    name: Words
    category: str
    rating: float
    km: float
    minutes: int
    fee: float
    minimum: float
    sales: int
    markup: float = 0  # on each dish of its category's menu
    opens: str = ""  # it is closed until then


SHOPS = [
    Shop(("Golden Noodle House", "金汤面馆"), "noodles", 4.4, 1.2, 25, 1.5, 10, 2100),
    Shop(("Burger Barn", "谷仓汉堡"), "burgers", 4.5, 2.2, 30, 2, 12, 3400),
    Shop(("Bluebird Coffee (Central Plaza)", "青鸟咖啡(中心广场店)"), "coffee", 4.5, 2.3, 35, 2.5, 10, 1800),
    Shop(("Pepper Alley", "椒香小馆"), "sichuan", 4.7, 2.8, 40, 2, 20, 1500),
    Shop(("Golden Noodle Bar", "金汤面吧"), "noodles", 4.1, 0.7, 20, 3, 8, 640, -0.5),
    Shop(("Cloud Tea", "云朵茶铺"), "tea", 4.6, 1.5, 25, 0, 15, 4200),
    Shop(("Green Bowl", "青碗轻食"), "salads", 4.8, 3.1, 40, 3, 15, 920),
    Shop(("Slice Society", "一角披萨"), "pizza", 4.3, 1.9, 35, 0, 20, 1100),
    Shop(("Bluebird Coffee (Maple Street)", "青鸟咖啡(枫林路店)"), "coffee", 4.2, 0.6, 15, 1, 8, 1300),
    Shop(("Tide Sushi", "潮汐寿司"), "sushi", 4.6, 3.6, 45, 3.5, 20, 760),
    Shop(("Uncle Ma's Noodles", "马叔拉面"), "noodles", 4.7, 2.6, 35, 0, 15, 1700, 1),
    Shop(("Pepper Valley", "椒乡小厨"), "sichuan", 4.2, 1.4, 30, 0, 15, 880, -1),
    Shop(("Corner Bean", "街角咖啡"), "coffee", 4.0, 1.1, 20, 0, 12, 450, -0.5),
    Shop(("Burger Bay", "海湾汉堡"), "burgers", 3.9, 0.9, 20, 1, 10, 1250, 0.5),
    Shop(("Tea Terrace", "半山茶事"), "tea", 4.3, 0.8, 20, 1.5, 8, 2600, 0.5),
    Shop(("Sprout Kitchen", "芽芽沙拉"), "salads", 4.4, 1.7, 30, 1, 12, 530, -1),
    Shop(("Trattoria Luna", "月光意式餐厅"), "pizza", 4.6, 2.9, 45, 3, 25, 690, 3, "17:00"),
    Shop(("Paper Moon Cafe", "纸月亮咖啡馆"), "coffee", 4.9, 1.9, 30, 2, 10, 980, 1, "10:00"),
]  # fmt: skip

OPTION_SETS = {
    "size": OptionSet(("Size", "份量"), [(("Regular", "标准份"), 0), (("Large", "大份"), 2)]),
    "spice": OptionSet(("Spice", "辣度"), [
        (("Not spicy", "不辣"), 0), (("Mild", "微辣"), 0), (("Medium", "中辣"), 0),
        (("Extra hot", "特辣"), 0)]),
    "extras": OptionSet(("Extras", "加料"), [
        (("Fried egg", "煎蛋"), 1), (("Tea egg", "卤蛋"), 1), (("Greens", "青菜"), 0.5)], True),
    "toppings": OptionSet(("Extras", "加料"), [
        (("Cheese", "芝士"), 1), (("Bacon", "培根"), 1.5), (("Avocado", "牛油果"), 2)], True),
    "inches": OptionSet(("Size", "尺寸"), [(("9 inch", "9寸"), 0), (("12 inch", "12寸"), 5)]),
    "cup": OptionSet(("Size", "杯型"), [(("Regular", "中杯"), 0), (("Large", "大杯"), 1)]),
    "heat": OptionSet(("Served", "温度"), [(("Hot", "热"), 0), (("Iced", "冰"), 0)]),
    "sugar": OptionSet(("Sugar", "甜度"), [
        (("Full sugar", "全糖"), 0), (("Half sugar", "半糖"), 0), (("No sugar", "无糖"), 0)]),
}  # fmt: skip

SECTIONS: dict[str, Words] = {
    "main": ("Mains", "招牌"),
    "drink": ("Drinks", "饮品"),
    "side": ("Sides", "小食"),
}

# Name, what is in it, section, icon, dollars, option sets.
Dish = tuple[Words, Words, str, str, float, str]
_COLA: Dish = (("Cola", "可乐"), ("330 ml can", "330毫升罐装"), "drink", "bottle_soda", 2, "")
_BOWL = "size spice extras"
MENUS: dict[str, list[Dish]] = {
    "noodles": [
        (("Beef Noodles", "牛肉面"), ("Beef shank, radish", "牛腱、白萝卜"), "main", "noodles", 11, _BOWL),
        (("Beef Brisket Noodles", "牛腩面"), ("Brisket, tomato", "牛腩、番茄"), "main", "noodles", 13, _BOWL),
        (("Dan Dan Noodles", "担担面"), ("Pork, peanuts", "猪肉末、花生碎"), "main", "noodles", 9, _BOWL),
        (("Mushroom Noodles", "菌菇面"), ("Shiitake, tofu", "香菇、豆腐"), "main", "mushroom", 9.5, _BOWL),
        (("Pork Dumplings", "猪肉水饺"), ("Pork, cabbage", "猪肉、白菜"), "side", "pot_steam", 7, ""),
        (("Smashed Cucumber", "拍黄瓜"), ("Garlic, vinegar", "蒜末、香醋"), "side", "leaf", 4, ""),
        (("Soy Milk", "豆浆"), ("Ground today", "当日现磨"), "drink", "cup", 2.5, ""),
        _COLA,
    ],
    "sichuan": [
        (("Kung Pao Chicken", "宫保鸡丁"), ("Chicken, peanuts", "鸡肉、花生"), "main", "food_drumstick", 14, "spice"),
        (("Mapo Tofu", "麻婆豆腐"), ("Tofu, minced beef", "豆腐、牛肉末"), "main", "bowl_mix", 10, "spice"),
        (("Boiled Fish", "水煮鱼"), ("Carp, bean sprouts", "草鱼、豆芽"), "main", "fish", 22, "spice"),
        (("Twice-Cooked Pork", "回锅肉"), ("Pork belly, leek", "五花肉、蒜苗"), "main", "food_steak", 16, "spice"),
        (("Garlic Greens", "蒜蓉时蔬"), ("Bok choy, garlic", "小白菜、蒜"), "side", "leaf", 8, ""),
        (("Steamed Rice", "米饭"), ("One bowl", "一碗"), "side", "rice", 1.5, ""),
        (("Plum Juice", "酸梅汤"), ("500 ml", "500毫升"), "drink", "cup", 3, ""),
        _COLA,
    ],
    "burgers": [
        (("Classic Burger", "经典牛肉堡"), ("Beef, pickles", "牛肉饼、酸黄瓜"), "main", "hamburger", 9, "toppings"),
        (("Double Classic Burger", "双层经典牛肉堡"), ("Two beef patties", "双层牛肉饼"), "main", "hamburger", 12.5, "toppings"),
        (("Chicken Burger", "脆鸡堡"), ("Chicken, lettuce", "鸡腿肉、生菜"), "main", "hamburger", 8.5, "toppings"),
        (("Garden Burger", "田园堡"), ("Black beans, corn", "黑豆饼、玉米"), "main", "hamburger", 8, "toppings"),
        (("Fries", "薯条"), ("Sea salt", "海盐味"), "side", "french_fries", 3.5, "size"),
        (("Chicken Wings", "炸鸡翅"), ("Four pieces", "四只装"), "side", "food_drumstick", 6, ""),
        (("Milkshake", "奶昔"), ("Vanilla", "香草味"), "drink", "cup", 4.5, ""),
        _COLA,
    ],
    "pizza": [
        (("Margherita", "玛格丽特披萨"), ("Tomato, basil", "番茄、罗勒"), "main", "pizza", 13, "inches"),
        (("Pepperoni", "意式香肠披萨"), ("Pork sausage", "猪肉香肠"), "main", "pizza", 15, "inches"),
        (("Hawaiian", "夏威夷披萨"), ("Ham, pineapple", "火腿、菠萝"), "main", "pizza", 14.5, "inches"),
        (("Seafood Pizza", "海鲜披萨"), ("Shrimp, squid", "虾仁、鱿鱼"), "main", "pizza", 18, "inches"),
        (("Garlic Bread", "蒜香面包"), ("Four slices", "四片装"), "side", "baguette", 4.5, ""),
        (("Tiramisu", "提拉米苏"), ("Coffee, cream", "咖啡、奶油"), "side", "cake_variant", 6, ""),
        (("Lemonade", "柠檬水"), ("500 ml", "500毫升"), "drink", "cup", 3, ""),
        _COLA,
    ],
    "coffee": [
        (("Latte", "拿铁"), ("Espresso, milk", "浓缩咖啡、牛奶"), "drink", "coffee", 5, "cup heat"),
        (("Oat Latte", "燕麦拿铁"), ("Espresso, oat drink", "浓缩咖啡、燕麦奶"), "drink", "coffee", 6, "cup heat"),
        (("Americano", "美式咖啡"), ("Espresso, water", "浓缩咖啡、水"), "drink", "coffee", 4, "cup heat"),
        (("Mocha", "摩卡"), ("Chocolate, milk", "巧克力、牛奶"), "drink", "coffee", 6.5, "cup heat"),
        (("Croissant", "可颂"), ("Butter", "黄油"), "side", "food_croissant", 3.5, ""),
        (("Almond Croissant", "杏仁可颂"), ("Butter, almonds", "黄油、杏仁"), "side", "food_croissant", 4.5, ""),
        (("Blueberry Muffin", "蓝莓麦芬"), ("Blueberries, egg", "蓝莓、鸡蛋"), "side", "muffin", 4, ""),
        (("Cheesecake", "芝士蛋糕"), ("One slice", "单片装"), "side", "cake_variant", 5.5, ""),
    ],
    "tea": [
        (("Pearl Milk Tea", "珍珠奶茶"), ("Black tea, tapioca", "红茶、珍珠"), "drink", "cup", 6, "cup heat sugar"),
        (("Brown Sugar Pearl Tea", "黑糖珍珠奶茶"), ("Syrup, tapioca", "黑糖浆、珍珠"), "drink", "cup", 7.5, "cup heat sugar"),
        (("Jasmine Tea", "茉莉绿茶"), ("Green tea", "绿茶"), "drink", "tea", 4.5, "cup heat sugar"),
        (("Taro Milk Tea", "芋泥奶茶"), ("Taro, milk", "芋泥、牛奶"), "drink", "cup", 7, "cup heat sugar"),
        (("Lemon Tea", "柠檬茶"), ("Black tea, lemon", "红茶、柠檬"), "drink", "fruit_citrus", 5.5, "cup heat sugar"),
        (("Egg Tart", "蛋挞"), ("Two pieces", "两只装"), "side", "cupcake", 3, ""),
        (("Mochi", "麻薯"), ("Sesame", "芝麻味"), "side", "cookie", 3.5, ""),
        (("Mango Pudding", "芒果布丁"), ("Mango, milk", "芒果、牛奶"), "side", "ice_cream", 4, ""),
    ],
    "salads": [
        (("Caesar Salad", "凯撒沙拉"), ("Chicken, 520 kcal", "鸡胸肉，520千卡"), "main", "bowl_mix", 11, ""),
        (("Salmon Bowl", "三文鱼碗"), ("Salmon, 610 kcal", "三文鱼，610千卡"), "main", "fish", 16, ""),
        (("Quinoa Bowl", "藜麦碗"), ("Chickpeas, 430 kcal", "鹰嘴豆，430千卡"), "main", "bowl_mix", 12, ""),
        (("Shrimp Salad", "鲜虾沙拉"), ("Shrimp, 340 kcal", "虾仁，340千卡"), "main", "bowl_mix", 14, ""),
        (("Pumpkin Soup", "南瓜汤"), ("Cream, 180 kcal", "淡奶油，180千卡"), "side", "pot_steam", 5, ""),
        (("Fruit Cup", "水果杯"), ("Melon, 120 kcal", "蜜瓜，120千卡"), "side", "fruit_watermelon", 4.5, ""),
        (("Orange Juice", "橙汁"), ("160 kcal", "160千卡"), "drink", "fruit_citrus", 4, ""),
        (("Sparkling Water", "气泡水"), ("0 kcal", "0千卡"), "drink", "bottle_soda", 2.5, ""),
    ],
    "sushi": [
        (("Salmon Roll", "三文鱼卷"), ("Eight pieces", "八枚"), "main", "fish", 12, ""),
        (("Tuna Roll", "金枪鱼卷"), ("Eight pieces", "八枚"), "main", "fish", 13, ""),
        (("Eel Rice", "鳗鱼饭"), ("Grilled eel", "蒲烧鳗鱼"), "main", "rice", 19, "size"),
        (("Cucumber Roll", "黄瓜卷"), ("Six pieces", "六枚"), "main", "leaf", 7, ""),
        (("Miso Soup", "味噌汤"), ("Tofu, seaweed", "豆腐、海带"), "side", "pot_steam", 3, ""),
        (("Edamame", "盐水毛豆"), ("Sea salt", "海盐"), "side", "leaf", 4, ""),
        (("Barley Tea", "大麦茶"), ("500 ml", "500毫升"), "drink", "tea", 2.5, ""),
        _COLA,
    ],
}  # fmt: skip

# A dish's id is 100 times its restaurant's, plus its place on the menu. Both count from 1.
SOLD_OUT = (102, 206, 403, 604, 702, 908, 1002, 1103)

# Name, code, dollars off, least spend, claimed, expired.
COUPONS = [
    (("Welcome back", "回归红包"), "BACK2", 2, 10, True, False),
    (("Lunch deal", "午餐红包"), "LUNCH4", 4, 25, True, False),
    (("Feast", "聚餐红包"), "FEAST9", 9, 60, True, False),
    (("May special", "五月特惠"), "MAY6", 6, 15, True, True),
    (("Friend's gift", "好友赠券"), "PAL5", 5, 20, False, False),
]

_AT_DOOR: Words = ("Left at your door.", "已放在门口。")
ORDERS = [
    PastOrder(19, "12:10", DELIVERED, [(401, 1), (402, 1), (406, 2)], _AT_DOOR),
    PastOrder(14, "18:45", DELIVERED, [(101, 1), (106, 1)], _AT_DOOR),
    PastOrder(10, "08:20", DELIVERED, [(901, 2), (905, 1)], _AT_DOOR),
    PastOrder(8, "19:05", DELIVERED, [(201, 2), (205, 1), (208, 2)], _AT_DOOR),
    PastOrder(6, "12:30", DELIVERED, [(103, 1), (105, 1), (107, 1)], _AT_DOOR),
    PastOrder(4, "12:02", CANCELLED, [(101, 2)]),
    PastOrder(3, "15:15", DELIVERED, [(601, 2), (606, 1)], _AT_DOOR),
    PastOrder(1, "12:20", DELIVERED, [(504, 1), (508, 1)], _AT_DOOR),
]
