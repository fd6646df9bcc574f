"""Depot's prices, by the ids of `commerce.goods`, and the user's account."""

from ..commerce.retail import Offer
from ..commerce.store import CANCELLED, DELIVERED, PREPARING, PastOrder

OFFERS = {
    1: Offer(24, 4.7, 2100), 2: Offer(28, 4.6, 1800), 3: Offer(57, 4.7, 620),
    4: Offer(23, 4.6, 1400), 5: Offer(14, 4.3, 3200), 6: Offer(8, 4.7, 2600),
    7: Offer(33, 4.2, 2800), 8: Offer(66, 4.8, 1900), 9: Offer(19, 4.3, 880),
    10: Offer(12, 3.5, 140), 11: Offer(22, 4.5, 2400), 12: Offer(41, 4.8, 1600),
    13: Offer(27, 4.6, 730), 14: Offer(14, 3.3, 90), 15: Offer(7, 4.6, 5100),
    16: Offer(70, 4.7, 540), 17: Offer(32, 4.4, 990), 18: Offer(20, 4.2, 350, stock=0),
    19: Offer(17, 3.6, 110), 20: Offer(30, 4.8, 670), 21: Offer(18, 4.6, 1700),
    23: Offer(49, 4.5, 810), 24: Offer(15, 4.1, 480), 25: Offer(16, 3.7, 70),
    26: Offer(21, 4.4, 1300), 27: Offer(17, 4.6, 1500, stock=4), 28: Offer(6, 4.8, 4400),
    29: Offer(6, 4.8, 4100), 30: Offer(75, 4.7, 260), 31: Offer(16, 4.6, 920),
    32: Offer(27, 4.5, 430), 33: Offer(119, 4.7, 190), 34: Offer(30, 4.4, 760),
    35: Offer(21, 4.5, 1200), 36: Offer(55, 4.6, 1100), 38: Offer(49, 4.5, 390),
    39: Offer(7, 4.7, 3000), 40: Offer(4, 4.6, 2200), 41: Offer(8, 4.4, 850),
}  # fmt: skip
WISHED = (12, 23, 33)

# Name, code, dollars off, least spend, claimed, expired.
COUPONS = [
    (("Member's coupon", "会员券"), "MEMBER4", 4, 35, True, False),
    (("Bulk order", "囤货券"), "BULK15", 15, 120, True, False),
    (("June code", "六月口令券"), "JUNE7", 7, 45, False, False),
    (("Summer code", "夏日口令券"), "SUN5", 5, 30, False, False),
    (("May code", "五月口令券"), "MAY9", 9, 30, False, True),
]

_LOCKER = ("Collected from the parcel locker.", "已从快递柜取出。")
ORDERS = [
    PastOrder(35, "10:15", DELIVERED, [(28, 2), (39, 1)], _LOCKER),
    PastOrder(20, "22:30", CANCELLED, [(23, 1)]),
    PastOrder(11, "09:05", DELIVERED, [(26, 1)], _LOCKER),
    PastOrder(5, "18:50", DELIVERED, [(6, 3), (40, 2)], _LOCKER),
    PastOrder(0, "08:10", PREPARING, [(41, 1)], ("We are packing it.", "仓库正在打包。")),
]
