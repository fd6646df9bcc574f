"""The places of the fictional city."""

from typing import NamedTuple

from ..common import Words


class Category(NamedTuple):
    icon: str
    colour: str
    chip: Words
    name: Words
    also_called: str = ""


CATEGORIES = {
    "restaurant": Category("silverware_fork_knife", "#e8710a", ("Restaurants", "美食"),
                           ("Restaurant", "餐厅"), "food 餐馆 饭店"),
    "cafe": Category("coffee", "#8d6e63", ("Cafes", "咖啡"), ("Cafe", "咖啡馆"),
                     "coffee shops café 咖啡店 咖啡厅"),
    "pharmacy": Category("pill", "#d01884", ("Pharmacies", "药店"), ("Pharmacy", "药房"),
                         "drugstores chemists"),
    "fuel": Category("gas_station", "#3949ab", ("Fuel", "加油站"), ("Fuel station", "加油站"),
                     "gas petrol stations"),
    "park": Category("tree", "#188038", ("Parks", "公园"), ("Park", "公园")),
    "supermarket": Category("cart", "#1a73e8", ("Groceries", "超市"), ("Supermarket", "超市"),
                            "grocery stores supermarkets"),
    "hotel": Category("bed", "#8430ce", ("Hotels", "酒店"), ("Hotel", "酒店"), "宾馆"),
    "station": Category("train", "#00838f", ("Stations", "车站"), ("Station", "车站"),
                        "train railway 火车站"),
}  # fmt: skip
OTHER = Category("map_marker", "#5f6368", ("Places", "地点"), ("Place", "地点"))

# Name, address; then category, km away, bearing, rating, opening hours. In order of relevance.
PLACES: list[tuple[Words, Words, str, float, int, float, str]] = [
    (("Shu Xiang Hot Pot (Central Plaza)", "蜀香火锅(中心广场店)"),
     ("88 Plaza Street", "广场路88号"), "restaurant", 2.5, 50, 4.8, "09:30-23:00"),
    (("Shu Xiang Hot Pot (University)", "蜀香火锅(大学城店)"),
     ("15 College Road", "学府路15号"), "restaurant", 4.2, 325, 4.6, "11:00-22:00"),
    (("Shu Xiang Hot Pot (Riverside)", "蜀香火锅(滨江店)"),
     ("206 Riverside Drive", "滨江路206号"), "restaurant", 1.7, 118, 4.5, "09:00-02:00"),
    (("Shu Xiang Hot Pot (East Station)", "蜀香火锅(东站店)"),
     ("3 Station Square", "站前街3号"), "restaurant", 5.6, 84, 4.3, "00:00-24:00"),
    (("Shu Xiang Hot Pot (Old Town)", "蜀香火锅(老城店)"),
     ("41 Bell Lane", "钟楼巷41号"), "restaurant", 3.1, 235, 4.7, "10:30-22:30"),
    (("Shu Xiang Yuan Hot Pot", "蜀香缘火锅"),
     ("9 Maple Street", "枫林路9号"), "restaurant", 0.8, 295, 3.9, "09:00-22:00"),
    (("Golden Noodle House", "金汤面馆"),
     ("72 Mill Road", "磨坊街72号"), "restaurant", 1.2, 25, 4.4, "07:00-21:00"),
    (("Trattoria Luna", "月光意式餐厅"),
     ("30 Orchard Street", "果园路30号"), "restaurant", 2.9, 170, 4.6, "17:00-23:00"),
    (("Bluebird Coffee (Central Plaza)", "青鸟咖啡(中心广场店)"),
     ("60 Plaza Street", "广场路60号"), "cafe", 2.3, 36, 4.5, "07:00-20:00"),
    (("Bluebird Coffee (Maple Street)", "青鸟咖啡(枫林路店)"),
     ("24 Maple Street", "枫林路24号"), "cafe", 0.6, 230, 4.2, "07:00-19:00"),
    (("Paper Moon Cafe", "纸月亮咖啡馆"),
     ("5 Library Walk", "书院街5号"), "cafe", 1.9, 285, 4.9, "10:00-22:00"),
    (("Corner Bean", "街角咖啡"),
     ("118 Central Avenue", "中央大道118号"), "cafe", 1.1, 80, 4.0, "06:30-16:00"),
    (("Evergreen Pharmacy (24 Hours)", "长青大药房(24小时店)"),
     ("150 North Avenue", "北环路150号"), "pharmacy", 2.1, 352, 4.4, "00:00-24:00"),
    (("Evergreen Pharmacy (Mill Road)", "长青大药房(磨坊街店)"),
     ("11 Mill Road", "磨坊街11号"), "pharmacy", 0.5, 35, 4.1, "10:00-20:00"),
    (("Wellspring Pharmacy", "康泉药店"),
     ("47 Ferry Road", "渡口路47号"), "pharmacy", 0.9, 160, 4.6, "08:00-21:00"),
    (("Comet Fuel (North Avenue)", "星驰加油站(北环路站)"),
     ("400 North Avenue", "北环路400号"), "fuel", 3.4, 55, 4.2, "00:00-24:00"),
    (("Comet Fuel (West Gate)", "星驰加油站(西门站)"),
     ("2 Central Avenue", "中央大道2号"), "fuel", 2.6, 268, 4.0, "00:00-24:00"),
    (("Harbor Fuel", "海港加油站"),
     ("77 Dock Road", "码头路77号"), "fuel", 2.2, 200, 3.8, "06:00-22:00"),
    (("Willow River Park", "柳江公园"),
     ("300 Riverside Drive", "滨江路300号"), "park", 3.5, 135, 4.7, "06:00-22:00"),
    (("Maple Park", "枫林公园"),
     ("100 Maple Street", "枫林路100号"), "park", 1.3, 337, 4.5, "00:00-24:00"),
    (("Botanic Garden", "市植物园"),
     ("1 College Road", "学府路1号"), "park", 3.9, 310, 4.8, "08:30-17:30"),
    (("Fresh Fields Market", "鲜禾超市"),
     ("210 Central Avenue", "中央大道210号"), "supermarket", 1.8, 86, 4.3, "08:00-22:00"),
    (("Fresh Fields Express", "鲜禾便利超市"),
     ("18 Ferry Road", "渡口路18号"), "supermarket", 1.4, 245, 4.0, "07:00-23:00"),
    (("Grand Willow Hotel", "柳江大酒店"),
     ("120 Riverside Drive", "滨江路120号"), "hotel", 2.0, 155, 4.6, "00:00-24:00"),
    (("Willow Inn", "柳江客栈"),
     ("8 Bell Lane", "钟楼巷8号"), "hotel", 3.3, 220, 4.1, "00:00-24:00"),
    (("East Railway Station", "火车东站"),
     ("1 Station Square", "站前街1号"), "station", 5.8, 90, 4.2, "05:00-24:00"),
    (("West Railway Station", "火车西站"),
     ("500 Foundry Road", "铸造路500号"), "station", 4.7, 262, 4.0, "05:00-24:00"),
    (("City Library", "市图书馆"),
     ("1 Library Walk", "书院街1号"), "library", 2.4, 300, 4.8, "09:00-20:00"),
]  # fmt: skip
