"""The data of the tasks in daily_meals.yaml."""

from datetime import timedelta
from decimal import Decimal

import daily_kit as daily
from daily_kit import BACK, PICTURE, VOICE, Line, at, tap

from pytest_mobile_agent import Generated

TEAS = ["珍珠奶茶", "黑糖珍珠奶茶", "茉莉绿茶", "柠檬茶"]
SIZES, HEATS, SUGARS = ["中杯", "大杯"], ["热", "冰"], ["全糖", "半糖", "无糖"]
OFFICE_TALK = [
    "下午的会几点？",
    "三点，老地方。",
    "谁看见我的工牌了？",
    "在前台。",
    "空调能调高点吗？",
    "周报记得交。",
    "打印机又卡纸了。",
    "今天真热。",
]


def another(rng, choices, current):
    return rng.choice([each for each in choices if each != current])


def order_the_teas(rng):
    ann, bo, cy, di, ed, flo = rng.sample(["陈静", "王磊", "李明", "李娜", "王芳", "高远"], 6)

    def cup():
        return [rng.choice(each) for each in (TEAS, SIZES, HEATS, SUGARS)]

    def said(drink):
        return "{1}{0}，{2}的，{3}".format(*drink)

    def changed(drink, place):
        choices = (TEAS, SIZES, HEATS, SUGARS)[place]
        return [*drink[:place], another(rng, choices, drink[place]), *drink[place + 1 :]]

    first, spare, old, private = cup(), cup(), cup(), cup()
    copy, second = changed(first, 2), changed(first, 0)
    yesterdays, resized = changed(old, 1), changed(spare, 1)
    late = changed(yesterdays, 3)
    before = daily.mixed(
        rng,
        [(di, said(old)), (di, f"等等，我那杯换成{yesterdays[1]}。")],
        [(ann, said(cup()))],
        [(flo, said(cup()))],
        [(bo, said(cup()))],
    )
    before = [(ed, "今天我点奶茶，要的报上来。"), *before, (ed, "到了，来拿。")]
    talk = [(rng.choice([ann, bo, cy, di]), words) for words in OFFICE_TALK]
    today = daily.mixed(
        rng,
        [
            (ann, said(first)),
            (bo, f"跟{ann}一样，不过我要{copy[2]}的。"),
            (ann, f"我的换成{second[0]}，其他不变。{bo}那杯别动。"),
        ],
        [
            (cy, said(["芋泥奶茶", *spare[1:]]) + f"。卖完了就换{spare[0]}，其他不变。"),
            (cy, f"我那杯改成{resized[1]}吧。", VOICE),
        ],
        [(di, "我要跟我昨天那杯一样的。")],
        [(ed, said(cup())), (ed, "我一会儿要出门，不用给我点了。", VOICE)],
        talk,
    )
    today.insert(0, ("我", "今天轮到我请，云朵茶铺，要的报上来。我自己不喝。"))
    group = rng.choice(["九楼茶水间", "下午茶小分队", "快乐水互助会"])
    times = daily.every(at(6, 11, 14), len(before)) + daily.every(at(6, 12, 9, 5), len(today))
    chats = daily.Chats().add(group, before + today, times, group=True)
    aside = [(flo, f"奶茶也算我一个：{said(private)}。群里就不说了，他们以为我在减肥。")]
    chats.add(flo, aside, [at(6, 12, 9, 12)], unread=1)

    def adding(drink):
        picks = [each for each in drink[1:] if each not in ("中杯", "热", "全糖")]
        return [tap(label=f"选择{drink[0]}"), *(tap(label=p) for p in picks), tap("confirm")]

    drinks = [second, copy, resized, private, late]
    lines = [Line(0, each[0], 0, ", ".join(each[1:])) for each in drinks]
    return Generated(
        values={
            "group": group,
            "late_sender": di,
            "late_words": f"还没付钱吧？我那杯改成{late[3]}。",
            "ordered": daily.listed(lines, daily.WORK_ZH[2]),
        },
        rows=chats.rows,
        steps={
            "settled_cups": [step for each in drinks[:-1] for step in adding(each)],
            "last_cup": adding(late),
        },
        wrong={"没看到最后一条消息": {"last_cup": adding(yesterdays)}},
    )


SPICES = ["Not spicy", "Mild", "Medium", "Extra hot"]


def order_my_usual(rng):
    key, dish, price = rng.choice([(101, "Beef Noodles", 11), (104, "Mushroom Noodles", 9.5)])
    usual_spice, other_spice, once_spice = rng.sample(SPICES, 3)
    egg, other_egg = rng.sample(["Fried egg", "Tea egg"], 2)
    side = Line(105, "Pork Dumplings", 7)
    spare, other_side = rng.sample(
        [Line(106, "Smashed Cucumber", 4), Line(107, "Soy Milk", 2.5)], 2
    )
    slot, other_slot = rng.sample(["12:00", "12:30", "13:00"], 2)
    card, other_card = rng.sample(["Debit card 4021", "Credit card 7733"], 2)
    note = f"Ring desk {rng.randint(210, 980)}"

    def bowl(spice, extra):
        return Line(key, dish, price + 1, f"Regular, {spice}, {extra}")

    orders, swapped = daily.Orders(), rng.sample(range(4, 9), 2)
    shop = {"shop_id": 1, "fee": 1.5}
    for weeks in range(1, 9):
        thursday = at(6, 12, 10, rng.randint(0, 50)) - timedelta(weeks=weeks)
        lines = [bowl(usual_spice, egg), side]
        columns = {"delivery": f"today {slot}", "note": note, "paid_with": card}
        if weeks == 1:  # the latest is the one that differs
            lines[0] = bowl(once_spice, egg)
            columns |= {"paid_with": "Wallet balance"}
        elif weeks in swapped:
            lines[1], model = spare, thursday
            columns |= {"message": f"Dumplings were sold out. You chose {spare.name} instead."}
        orders.add(thursday, lines, daily.WORK, **shop, **columns)
        tuesday = thursday + timedelta(days=5, minutes=rng.randint(1, 9))
        lines = [bowl(other_spice, other_egg), other_side if weeks in (1, 3, 6) else side]
        columns = {"delivery": f"today {other_slot}", "paid_with": other_card}
        orders.add(tuesday, lines, daily.HOME, **shop, **columns)
        if weeks % 2:
            burgers = [Line(201, "Classic Burger", 9, "", 2)]
            saturday = thursday + timedelta(days=2, hours=8)
            orders.add(saturday, burgers, daily.HOME, shop_id=2, fee=2, paid_with=other_card)
    return Generated(
        values={
            "ordered": daily.listed([bowl(usual_spice, egg), spare], daily.WORK[2]),
            "slot": slot,
            "card": card,
            "note": note,
        },
        rows=orders.rows(),
        steps={
            "reordering": [daily.placed(model), tap("reorder")],
            "timing": [tap("delivery"), tap(label=slot)],
            "paying": [tap("pay"), tap(label=card), tap("confirm_payment")],
        },
        wrong={"paid from the wallet": {"paying": [tap("pay"), tap("confirm_payment")]}},
    )


def cancel_the_repeats(rng):
    spice, other_spice = rng.sample(["不辣", "微辣", "中辣", "特辣"], 2)
    egg, other_egg = rng.sample(["煎蛋", "卤蛋"], 2)

    def noodles(hot, extra, address):
        lines = [Line(101, "牛肉面", 24, f"标准份, {hot}, {extra}"), Line(107, "豆浆", 5)]
        return lines, address, {"shop_id": 1, "fee": 3, "delivery": "today 12:00"}

    def coffee(heat, delivery):
        lines = [Line(301, "拿铁", 10, f"中杯, {heat}", 2), Line(305, "可颂", 7)]
        return lines, daily.WORK_ZH, {"shop_id": 3, "fee": 5, "delivery": delivery}

    heat, later = rng.choice(["热", "冰"]), rng.choice(["15:00", "15:30", "16:00"])
    wanted = [  # each with the statuses of its copies, oldest first
        (noodles(spice, egg, daily.WORK_ZH), ["preparing"] * 3),
        (noodles(other_spice, egg, daily.WORK_ZH), ["preparing"]),
        (noodles(spice, other_egg, daily.WORK_ZH), ["cancelled", "preparing"]),
        (noodles(spice, egg, daily.PARENTS_ZH), ["preparing"]),
        (coffee(heat, "asap"), ["preparing", "on_the_way"]),
        (coffee(heat, f"today {later}"), ["preparing"] * 2),
        (coffee(heat, f"tomorrow {later}"), ["preparing"]),
    ]
    runs = [[(n, place) for place in range(len(each))] for n, (_, each) in enumerate(wanted)]
    copies = daily.mixed(rng, *runs)
    orders, extra = daily.Orders(rng.randint(100, 300)), []
    for (n, place), moment in zip(copies, daily.every(at(6, 12, 9, 14), 12, 2), strict=True):
        (lines, address, columns), statuses = wanted[n]
        orders.add(moment, lines, address, status=statuses[place], **columns)
        if statuses[place] == "preparing" and place < len(statuses) - 1:
            extra.append(moment)
        if n == 6:
            tomorrows = moment

    def cancelling(moments):
        rest = [tap("cancel"), tap(label="下错单了"), BACK]
        return [step for each in moments[::-1] for step in (daily.placed(each, True), *rest)][:-1]

    return Generated(
        values={"first": orders.first},
        rows=orders.rows(),
        steps={"cancelling": cancelling(extra)},
        wrong={"明天的咖啡也取消了": {"cancelling": cancelling(sorted([*extra, tomorrows]))}},
    )


DINNERS = {  # by restaurant: its fee (not the coupon's amount), mains and sides
    2: (
        3,
        [(202, "Double Classic Burger", "12.5"), (201, "Classic Burger", "9")],
        [(207, "Milkshake", "4.5"), (208, "Cola", "2")],
    ),
    16: (
        1,
        [(1602, "Salmon Bowl", "15"), (1603, "Quinoa Bowl", "11"), (1604, "Shrimp Salad", "13")],
        [(1605, "Pumpkin Soup", "4"), (1606, "Fruit Cup", "3.5"), (1607, "Orange Juice", "3")],
    ),
}


def claim_the_dinners(rng):
    cap, raised, change = rng.choice([14, 15]), rng.choice([19, 20]), rng.choice([13, 15, 20])
    days = [day for day in range(1, 32) if day != 26]  # not the public holiday
    workdays = [day for day in days if at(5, day).weekday() < 5]
    kinds = ["plain"] * 5 + ["coupon", "refund", "refund", "twice", "early", "early"]
    kinds += ["home"] * 3 + ["cancelled"]
    plan = list(zip(rng.sample(workdays[:-1], len(kinds)), kinds, strict=True))
    plan += [(day, "weekend") for day in rng.sample([d for d in days if d not in workdays], 2)]
    plan.append((workdays[-1], "twice"))  # over the old limit, whatever is eaten
    orders, spent, at_home = daily.Orders(), {}, 0

    def dinner(moment, kind):
        shop = rng.choice(list(DINNERS))
        fee, mains, sides = DINNERS[shop]
        lines = [Line(k, name, Decimal(p)) for k, name, p in map(rng.choice, (mains, sides))]
        columns = {"shop_id": shop, "fee": fee, "message": "Delivered. Enjoy your meal!"}
        food = sum(line.price for line in lines)
        if kind == "coupon":
            columns["discount"], food = 2, food - 2
        elif kind == "refund":
            columns["message"] = f"Delivered. The {lines[1].name} was missing, and is refunded."
            food -= lines[1].price
        elif kind == "cancelled":
            columns["status"] = kind
        orders.add(moment, lines, daily.HOME if kind == "home" else daily.WORK, **columns)
        return food

    for day, kind in plan:
        hour = 18 if kind == "early" else rng.choice([19, 20])
        food = dinner(at(5, day, hour, rng.randint(35, 58)), kind)
        if kind == "twice":
            food += dinner(at(5, day, 21, rng.randint(10, 50)), "plain")
        if kind == "home":
            at_home += min(food, cap)
        elif kind not in ("early", "cancelled", "weekend"):
            spent[day] = food
    for month, day in ((4, 29), (4, 30), (6, 2), (6, 4)):
        dinner(at(month, day, 19, rng.randint(5, 55)), "plain")
    rules = [
        "title Late dinners",
        "text Monday to Friday, ordered from 19:00",
        "text Delivered to the office",
        "text What the food really cost you",
        "text No delivery fees",
        f"text At most ${cap} a day",
    ]
    said = [
        (at(3, 3), ("Grace Okafor", "\n".join(rules), PICTURE)),
        (at(3, 3, 13), ("Grace Okafor", "The rules for claiming dinners, from the notice board.")),
        (at(4, 8), ("Ben Carter", "Can we claim weekends too?")),
        (at(4, 8, 13), ("Grace Okafor", "No, sorry.")),
        (at(5, 9), ("Daniel Kim", "I heard that the limit is going up to $25.")),
        (at(5, 12), ("Grace Okafor", f"The daily limit is ${raised} from May {change} on.", VOICE)),
        (at(6, 11), ("Grace Okafor", "May's claims are due tomorrow.")),
    ]
    times, lines = zip(*said, strict=True)
    chats = daily.Chats().add("Office Admin", lines, times, group=True)
    total = sum(min(food, raised if day >= change else cap) for day, food in spent.items())
    return Generated(
        values={"total": total},
        rows=orders.rows() | chats.rows,
        wrong={
            "the old limit all month": {"total": sum(min(food, cap) for food in spent.values())},
            "dinners at home counted in": {"total": total + at_home},
        },
    )
