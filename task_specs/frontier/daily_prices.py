"""The data of the tasks in daily_prices.yaml."""

from decimal import Decimal
from itertools import product

import daily_kit as daily
import frontier_kit as kit
from daily_kit import Line, ago

from pytest_mobile_agent import Generated

CAMPING = {  # id: name, and its rough price in yuan
    11: ("伏特10K充电宝", 115),
    24: ("光环夹式台灯", 70),
    26: ("微风桌面风扇", 105),
    28: ("5号电池8节装", 28),
    31: ("萤火虫头灯", 85),
    32: ("灯塔露营灯", 125),
    34: ("折叠露营椅", 140),
    35: ("莲花瑜伽垫", 95),
}
DEPOT_SHIPPING, DEPOT_FREE_FROM = 25, 200


def coupon(name, code, amount, minimum, claimed=1, expired=0):
    row = {"name": name, "code": code, "amount": amount, "minimum": minimum}
    return row | {"claimed": claimed, "expired": expired}


def cost_of_split(at_bazaar, offers, coupons):
    """`offers` has each item's count, its price and shipping at Bazaar, and its price at Depot."""
    goods, total = [0, 0], 0
    for here, (count, price, shipping, other_price) in zip(at_bazaar, offers, strict=True):
        goods[0] += here * price
        goods[1] += (count - here) * other_price
        total += shipping if here else 0
    total += sum(goods)
    if 0 < goods[1] < DEPOT_FREE_FROM:
        total += DEPOT_SHIPPING
    for spent, held in zip(goods, coupons, strict=True):
        usable = [c["amount"] for c in held if spent >= c["minimum"] and not c["expired"]]
        total -= max(usable, default=0)
    return total


def split_the_basket(rng):
    code = f"HUI{rng.randint(100, 999)}"
    while True:  # until each shortcut costs more than the best split
        counts = {key: rng.choice([1, 1, 2]) for key in rng.sample(list(CAMPING), 6)}
        prices = {key: [CAMPING[key][1] + rng.randint(-12, 12) for _ in range(2)] for key in counts}
        shipping = {key: rng.choice([0, 0, 6, 8, 12]) for key in counts}
        offers = [(n, prices[k][0], shipping[k], prices[k][1]) for k, n in counts.items()]
        texted = coupon("老客回馈", code, rng.randint(42, 55), rng.randrange(300, 421, 10), 0)
        bazaar = [coupon("天天省", "DAY", 10, 100), coupon("年中大促", "MID", 28, 260)]
        bazaar.append(coupon("春季特惠", "SPRING", 70, 300, expired=1))
        depot = [coupon("会员券", "VIP", 15, 180)]
        depot.append(coupon("囤货券", "BULK", rng.randint(35, 48), rng.randrange(320, 461, 10)))
        depot.append(coupon("五月口令券", "WUYUE60", 60, 300, 0, 1))
        splits = list(product(*(range(n + 1) for n in counts.values())))  # a pair may be split too
        coupons = [*bazaar, texted], depot
        best = min(cost_of_split(each, offers, coupons) for each in splits)
        greedy = [n if n * here + fee < n * there else 0 for n, here, fee, there in offers]
        shortcuts = {
            "没用短信里的券": min(cost_of_split(each, offers, (bazaar, depot)) for each in splits),
            "每样都挑便宜的那家": cost_of_split(greedy, offers, coupons),
            "只在一家买": min(cost_of_split(splits[end], offers, coupons) for end in (0, -1)),
        }
        if best < min(shortcuts.values()):
            break
    gift = (
        f"【集市】送您一张满{texted['minimum']}减{texted['amount']}券，兑换码{code}，6月底前有效。"
    )
    return Generated(
        values={
            "basket": "、".join(f"{CAMPING[key][0]}×{count}" for key, count in counts.items()),
            "total": best,
        },
        rows={
            "bazaar_prices": [
                {"_id": key, "price": prices[key][0], "shipping": shipping[key]} for key in counts
            ],
            "depot_prices": [{"_id": key, "price": prices[key][1]} for key in counts],
            "bazaar_coupons": coupons[0],
            "depot_coupons": depot,
            "texts": [
                daily.sms("10690021", ago(1, 95), gift, read=0),
                daily.sms("10690022", ago(16), "【仓选】口令WUYUE60，满300减60，5月31日截止。"),
            ],
        },
        wrong={name: {"total": total} for name, total in shortcuts.items()},
    )


GOODS = {
    2: ("Brook Electric Kettle", 28),
    4: ("Halo Desk Lamp", 23),
    18: ("Brook Travel Kettle", 20),
    20: ("Hearth Glass Kettle", 30),
    23: ("Whirl Blender", 49),
    24: ("Halo Clip Lamp", 15),
    26: ("Breeze Table Fan", 21),
    31: ("Firefly Headlamp", 16),
    32: ("Beacon Camping Lantern", 27),
    34: ("Folding Camp Chair", 30),
    35: ("Lotus Yoga Mat", 21),
    41: ("Desk Stapler", 8),
}


def claim_the_price_drops(rng):
    window, most = rng.choice([21, 25, 28]), rng.choice([2, 3])
    cases = ["plain", "plain", "many", "part paid", "late", "too old", "coupon", "cancelled"]
    cases += ["sold out", "tiny", "dearer", "plain"]
    orders, today, worth = daily.Orders(), [], {}
    keys = rng.sample(list(GOODS), len(cases))
    for key, case in zip(keys, cases, strict=True):
        name, usual = GOODS[key]
        price = kit.money(rng, usual - 1, usual + 1)
        drop = {"tiny": Decimal(rng.randint(60, 95)) / 100, "dearer": -kit.money(rng, 1, 3)}.get(
            case, kit.money(rng, 2, 5)
        )
        count = most + 2 if case == "many" else rng.randint(1, 2)
        days = {"late": window + 4, "too old": window + 10}.get(case, rng.randint(3, window - 2))
        columns = {
            "part paid": {
                "message": "Delivered. Price promise: $1.25 has been paid on this order."
            },
            "coupon": {"discount": 4},
            "cancelled": {"status": "cancelled"},
        }.get(case, {})
        line = Line(key, name, price + drop, "", count)
        fee = 5 if line.price * count < 40 else 0
        orders.add(ago(days, -rng.randint(0, 500)), [line], daily.HOME, fee=fee, **columns)
        today.append({"_id": key, "price": price, "stock": 0 if case == "sold out" else 50})
        worth[case] = worth.get(case, 0) + drop * min(count, most)
    total = sum(worth[case] for case in ("plain", "many", "part paid", "late")) - Decimal("1.25")
    page = kit.page(
        "Depot price promise",
        f"<p>Has something that you ordered in the last {window} days got cheaper in our app? "
        "We pay you the difference for each unit.</p>"
        "<details><summary>What is left out</summary><ul><li>Cancelled orders</li>"
        "<li>Orders with a coupon or other discount</li><li>Goods that are out of stock today</li>"
        "<li>Drops of less than $1 a unit</li><li>Shipping</li></ul></details>"
        f"<details><summary>Limits</summary><p>We pay for at most {most} units of a product, less "
        "anything already paid under this promise. A price rise never counts against you.</p>"
        "</details><p><small>During June, the period is 7 days longer.</small></p>",
    )
    return Generated(
        values={"total": total},
        rows=orders.rows() | {"prices": today},
        files={"promise/index.html": page},
        wrong={
            "June's longer period missed": {"total": total - worth["late"]},
            "the order with a coupon counted in": {"total": total + worth["coupon"]},
            "the earlier payment missed": {"total": total + Decimal("1.25")},
        },
    )
