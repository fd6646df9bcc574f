"""Bazaar's prices, by the ids of `commerce.goods`, and the user's account."""

from ..commerce.retail import Offer
from ..commerce.store import DELIVERED, ON_THE_WAY, PastOrder

OFFERS = {
    1: Offer(22, 4.6, 5200, 4), 2: Offer(31, 4.7, 3100), 3: Offer(54, 4.8, 940, 6),
    4: Offer(27, 4.5, 2300, 3), 5: Offer(12, 4.4, 8800), 6: Offer(7, 4.8, 6100, 2),
    7: Offer(35, 4.3, 7400), 8: Offer(62, 4.7, 2900), 9: Offer(17, 4.4, 1900, 4),
    10: Offer(13, 3.6, 310), 11: Offer(24, 4.6, 4300), 12: Offer(38, 4.7, 2700),
    13: Offer(26, 4.4, 1500, 2), 14: Offer(15, 3.4, 220, 5), 15: Offer(6, 4.5, 9600),
    16: Offer(68, 4.6, 830, 5), 17: Offer(29, 4.2, 1700, 0, 0), 18: Offer(21, 4.1, 760, 3),
    19: Offer(18, 3.7, 180, 4), 20: Offer(26, 4.5, 1200, 7), 21: Offer(16, 4.7, 3900),
    22: Offer(9, 4.6, 2500, 3), 24: Offer(14, 4.2, 1100), 25: Offer(19, 3.8, 150),
    26: Offer(23, 4.3, 2000, 4), 27: Offer(15, 4.5, 3300), 28: Offer(5, 4.7, 7000, 2),
    29: Offer(5, 4.7, 6500, 2), 30: Offer(72, 4.6, 410, 6, 3), 31: Offer(18, 4.5, 1300),
    32: Offer(25, 4.4, 690, 4), 34: Offer(28, 4.3, 1400, 8), 35: Offer(19, 4.6, 2800),
    36: Offer(58, 4.5, 3600), 37: Offer(11, 4.2, 1600, 2), 38: Offer(46, 4.4, 970),
    39: Offer(6, 4.6, 5800), 40: Offer(3, 4.5, 4700, 2), 42: Offer(17, 4.9, 520, 3),
}  # fmt: skip
WISHED = (3, 8, 16, 35, 42)

# Name, code, dollars off, least spend, claimed, expired.
COUPONS = [
    (("Everyday saver", "天天省"), "DAY3", 3, 20, True, False),
    (("Midyear sale", "年中大促"), "MID8", 8, 60, True, False),
    (("Big basket", "大额满减"), "BIG20", 20, 150, True, False),
    (("Spring sale", "春季特惠"), "SPRING10", 10, 30, True, True),
    (("Viewer's gift", "粉丝专享"), "FAN6", 6, 25, False, False),
]

_SIGNED = ("Signed for at the door.", "已由本人签收。")
ORDERS = [
    PastOrder(41, "21:10", DELIVERED, [(5, 2)], _SIGNED),
    PastOrder(23, "13:05", DELIVERED, [(15, 1), (11, 1)], _SIGNED),
    PastOrder(9, "20:40", DELIVERED, [(22, 4)], _SIGNED),
    PastOrder(2, "19:25", ON_THE_WAY, [(27, 1)], ("It has left the warehouse.", "包裹已出库。")),
]
