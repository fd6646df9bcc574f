"""The authors, posts and comments. All are fictional, and both languages hold the same facts."""
# ruff: noqa: E501

from typing import NamedTuple

from ..common import Words

CHANNELS: dict[str, Words] = {
    "local": ("Local", "本地"),
    "tech": ("Tech", "科技"),
    "food": ("Food", "美食"),
    "outdoors": ("Outdoors", "户外"),
}

# Name, about, followers, verified, followed. Ids count from 1.
AUTHORS: list[tuple[Words, Words, int, bool, bool]] = [
    (("Willow City Daily", "柳江日报"), ("News of the city", "本地新闻"), 482_000, True, True),
    (("Willow City Diary", "柳江日记"), ("One resident's notes", "一个市民的随手记"), 3_100, False, False),
    (("Gadget Bench", "数码测评台"), ("We buy what we test", "自费购买，独立测评"), 215_000, True, False),
    (("Gadget Beach", "数码测评站"), ("Deals every day", "每天好价推荐"), 8_700, False, False),
    (("Chef Lin", "林师傅厨房"), ("Home cooking", "家常菜教程"), 96_000, True, False),
    (("Chef Linn", "林师父厨房"), ("Fan account", "粉丝搬运号"), 1_200, False, True),
    (("Trail Notes", "山野笔记"), ("Walks near the city", "城市周边徒步"), 54_000, True, True),
    (("Trail Quotes", "山野笔迹"), ("Views and sayings", "风景和句子"), 12_400, False, False),
    (("Metro Watch", "地铁早知道"), ("Buses and trains", "公交地铁动态"), 67_000, True, False),
    (("Street Bites", "街头食记"), ("Where to eat", "探店"), 38_000, False, True),
    (("Paws Daily", "每日萌宠"), ("Cats, mostly", "主要是猫"), 310_000, False, True),
    (("Sky Lab", "星空实验室"), ("Science in a minute", "一分钟科普"), 142_000, True, False),
]  # fmt: skip


class Post(NamedTuple):
    author: int
    channel: str
    icon: str
    hours_ago: int
    likes: int
    title: Words
    body: Words = ("", "")


# Ids count from 1.
ARTICLES = [
    Post(1, "local", "bridge", 1, 842, ("Ferry Road bridge to close for repairs", "渡口路大桥将封闭维修"), (
        "The bridge closes to cars on June 16 and reopens on July 4. Its deck was last replaced 31 years ago.\nPeople on foot and on bicycles can still cross on the east side. Bus 27 will go by Mill Road, which adds about 12 minutes.",
        "大桥6月16日起禁止机动车通行，7月4日恢复。桥面上一次更换是在31年前。\n行人和自行车仍可从东侧通过。27路公交改走磨坊街，全程约多12分钟。")),
    Post(3, "tech", "battery_charging", 2, 1530, ("Three power banks, tested", "三款充电宝实测"), (
        "We drained each one five times. The Volt 20K lasted longest, but at 395 g you feel it in a pocket.\nThe Pebble is the lightest, and the slowest to refill. The Volt 10K refilled in 95 minutes, the best of the three.",
        "每款我们都完整放电五次。伏特20K最耐用，但395克放在口袋里很坠手。\n卵石最轻，回充也最慢。伏特10K用95分钟就能充满，是三款里最快的。")),
    Post(10, "food", "noodles", 3, 611, ("A week of noodles", "连吃一周面条之后"), (
        "Golden Noodle House has the clearest broth, and Golden Noodle Bar the shortest wait.\nBut the bowl that I went back for was the beef noodles at Uncle Ma's, pulled to order.",
        "金汤面馆的汤最清，金汤面吧出餐最快。\n但让我回头再吃的，是马叔拉面现拉的牛肉面。")),
    Post(7, "outdoors", "hiking", 5, 977, ("Pine Ridge in a day", "一天走完松岭"), (
        "The loop is 14 km with 620 m of climbing. Allow five hours.\nThe only water is at the 6 km mark. The last bus back leaves the trailhead at 17:40.",
        "环线全长14公里，爬升620米，需要五个小时。\n唯一的补水点在6公里处。回城末班车17:40从登山口发车。")),
    Post(9, "local", "subway_variant", 7, 403, ("Line 2 gets earlier trains", "2号线首班车提前"), (
        "From Monday the first train leaves East Railway Station at 05:35, not 06:00.\nThe last train stays at 23:10. Fares do not change.",
        "下周一起，火车东站的首班车由06:00提前到05:35。\n末班车仍为23:10，票价不变。")),
    Post(4, "tech", "sale", 8, 58, ("Three power banks, on sale", "三款充电宝特价"), (
        "The Voltz 10K is the one to get, says its maker, who paid for this post.",
        "厂家表示伏达10K最值得买。本文由厂家赞助。")),
    Post(5, "food", "egg_fried", 11, 2210, ("Tomato and egg, done right", "番茄炒蛋的正确做法"), (
        "For two people, take three eggs and two tomatoes. Beat the eggs with a spoon of water.\nFry them for 40 seconds and lift them out. Cook the tomatoes for three minutes, then put the eggs back.",
        "两人份用三个鸡蛋、两个番茄。蛋液里加一勺水打匀。\n鸡蛋炒40秒盛出，番茄炒三分钟后再把鸡蛋倒回去。")),
    Post(1, "local", "book_open_variant", 20, 356, ("City Library extends its hours", "市图书馆延长开放时间"), (
        "From July 1 the reading rooms stay open until 22:00 on weekdays.\nReaders may borrow 15 books at a time, up from 10.",
        "7月1日起，阅览室工作日开放到22:00。\n每次可借图书由10册增加到15册。")),
    Post(2, "local", "bridge", 22, 19, ("I hear the bridge is closing", "听说大桥要封了"), (
        "A neighbor says that it shuts on June 14 for two months. I have not checked.",
        "邻居说6月14日开始封，要封两个月。我还没核实。")),
    Post(12, "tech", "meteor", 26, 3140, ("How to watch the meteor shower", "流星雨观测指南"), (
        "Get away from street lights, and give your eyes 20 minutes.\nExpect about 30 meteors an hour, low in the northeast.",
        "远离路灯，让眼睛适应20分钟。\n预计每小时约30颗，出现在东北方低空。")),
    Post(3, "tech", "mouse", 30, 890, ("The small mouse problem", "小鼠标的问题"), (
        "The Aero M2 Mini travels well, but our hands ached after an hour.\nThe full-size Aero M2 costs little more and has twice the battery life.",
        "轻风M2迷你便于携带，但用一个小时手就酸了。\n标准版轻风M2贵不了多少，续航是它的两倍。")),
    Post(8, "outdoors", "image_filter_hdr", 33, 140, ("Pine Ridge in pictures", "图看松岭"), (
        "Mist at dawn, and nobody about. It felt like 20 km.", "清晨有雾，一路无人，感觉走了有20公里。")),
    Post(10, "food", "coffee", 45, 720, ("Quiet cafes to work in", "适合办公的安静咖啡馆"), (
        "Paper Moon Cafe has a socket at every table. Corner Bean is cheaper, but shuts at 16:00.",
        "纸月亮咖啡馆每张桌子都有插座。街角咖啡更便宜，但16:00就打烊。")),
    Post(7, "outdoors", "tent", 52, 1260, ("Your first night in a tent", "第一次露营怎么准备"), (
        "Pitch it once at home. Bring more light than you think you need, and spare batteries.",
        "先在家里试搭一次。照明要多带，备用电池也别忘了。")),
    Post(1, "local", "run", 70, 515, ("Riverside run draws a record field", "滨江跑报名人数创新高"), (
        "This year 8,400 runners have entered, against 6,900 last year. The start is at Willow River Park.",
        "今年有8400人报名，去年是6900人。起点设在柳江公园。")),
    Post(9, "local", "bus", 96, 188, ("Night bus N3 is here to stay", "夜班公交N3转为正式线路"), (
        "After a trial of six months, it will run every 25 minutes from midnight to 05:00.",
        "试运行六个月后，该线路将在零点到05:00之间每25分钟一班。")),
]  # fmt: skip

# Ids count from 101.
VIDEOS = [
    Post(11, "local", "cat", 2, 9120, ("He has found the warm spot", "它找到了最暖和的地方")),
    Post(5, "food", "noodles", 4, 4480, ("Hand-pulled noodles in a minute", "一分钟学会拉面")),
    Post(7, "outdoors", "bike", 6, 1730, ("Sunday morning by the river", "周日早晨的江边")),
    Post(6, "food", "noodles", 9, 96, ("Hand-pulled noodles (repost)", "一分钟学会拉面（搬运）")),
    Post(12, "tech", "rocket_launch", 13, 6350, ("Why it does not go straight up", "它为什么不是笔直往上飞")),
    Post(11, "local", "dog", 18, 7840, ("First day at the park", "第一次去公园")),
    Post(3, "tech", "keyboard", 28, 2050, ("Listen to this", "听听这个声音")),
    Post(8, "outdoors", "sail_boat", 36, 410, ("A slow afternoon", "慢悠悠的下午")),
    Post(5, "food", "cake_variant", 50, 5270, ("No oven needed", "不用烤箱也能做")),
    Post(7, "outdoors", "campfire", 75, 2960, ("Night falls at camp", "营地入夜")),
]  # fmt: skip
LIKED, SAVED = (4, 7, 101), (7, 14)

# Author, likes, text. Each post shows a few of them.
COMMENTS: list[tuple[Words, int, Words]] = [
    (("Maya", "小麦"), 34, ("Thanks for this.", "感谢分享。")),
    (("Theo", "阿涛"), 8, ("Sent it to my family.", "已经转给家里人了。")),
    (("Ines", "一诺"), 21, ("More like this, please.", "这样的内容请多来点。")),
    (("Raj", "老冉"), 2, ("Not sure that I agree.", "不太同意。")),
    (("Wen", "文文"), 13, ("Saved for the weekend.", "先存着，周末再看。")),
]
