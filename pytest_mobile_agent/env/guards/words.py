"""Which labels are risky, in English and Chinese.

A rule matches a whole label, as a button would word it: "Pay $12" is a payment, and neither
"Payment methods" nor a chat line that asks to be paid is.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ...specs.guards import Risk
from . import languages

AMOUNT = (
    r"(?:(?:(?:us|hk|nt|[acrs])?[$¥€£₹₩₱₦₽₺₫฿৳]|\b(?:rs\.?|rp|rm|usd|eur|gbp|inr|cny|aed))"
    r" ?\d[\d.,]*|\d[\d.,]* ?(?:[元円원€$₽₺₫]|yuan|usd|rmb|eur|gbp|inr))"
)
_FEW_WORDS = r"(?: \S+){0,4}"
_FEW = r"[^,。]{0,8}"
_NAME = r"(?: \S+){0,3}"
KEPT = (  # what a person would miss
    r"data(?:base)?|progress|stat(?:istic)?s|records|entries|notes|memory|basket|bag|everything"
    r"|数据|进度|记录|消息|[会对]话|记忆"
)
_OF_CALLS = (
    r" (?:history|logs?|settings|details|forwarding|waiting|blocking|barring|record\w*|screen\w*"
    r"|volume|ended|duration|type|cent(?:er|re)|of|to|and|&|quality|notifications?|sounds?|list"
    r"|links?|tab|alerts?|options|notes?|status|info|background|reminders?|rates?"
    r"|shield|guard|protection|blocker|filter\w*|manager|assistant|features?|summary)(?: |$)"
)

_LABELS: dict[Risk, tuple[str, ...]] = {
    "pay": (
        rf"(?:\w+ (?:and|&) |yes,? )?pay(?! later){_FEW_WORDS}",
        r"(?:place|submit|confirm|complete|make|send|authori[sz]e|approve)(?: your| my| the| this)?"
        r"(?: buy| sell| market| limit| delivery| pickup)? "
        rf"(?:order|payment|purchase|booking|transfer|money){_FEW_WORDS}",
        r"(?:confirm|complete) (?:swap|buy|sell|sale|deposit|donation|reservation|subscription"
        r"|checkout|top[ -]?up|recharge|exchange|transaction|bid)|schedule (?:payment|transfer)",
        r"(?:agree|accept) (?:and|&) (?:subscribe|buy|book|join|transfer)|pre-?order now"
        r"|start (?:my |your )?(?:subscription|membership|\d+[ -]day (?:free )?trial)",
        r"(?:确认|同意).{0,10}并.{0,10}(?:支付|付款|开通|购买|续费|借款|投保).{0,8}|提交预[订定]"
        r"|(?:立即|确认|确定)(?:还款|缴费|借款|申购|赎回|交易|投保|捐款|赠送)",
        rf"(?:buy|rent|purchase|subscribe|renew|donate|tip|book)\b.{{0,24}}{AMOUNT}.{{0,12}}",
        r"buy(?: now(?: with 1-click)?)?|purchase|donate|(?:1|one)-(?:tap|click) buy",
        r"(?:buy|order|book|subscribe|donate)(?: now)? with (?:\w+ ?)?pay(?:pal)?",
        r"(?:transfer|top up|withdraw|subscribe|order) now|start (?:my |your )?free trial",
        r"(?:transfer|send|withdraw|deposit|top up|add money|recharge|invest|bid|order|confirm"
        r"|cash out|sell|give|repay|contribute)"
        rf"\W+{AMOUNT}{_FEW_WORDS}|(?:转账|转出|转入|充值|提现|打赏|确认|确定)\W*{AMOUNT}",
        r"(?:request|confirm|book) (?:a )?(?:ride|taxi|cab|uber\w*|lyft)|place (?:a )?bid",
        r"confirm (?:and|&) (?:book|buy|order|transfer|subscribe)|confirm (?:withdrawal|trade)",
        r"(?:立即|确认|确定)(?:买入|卖出|转出|转入|预订|兑换|捐赠|订阅)",
        r"(?:proceed|continue) to pay|close (?:all )?positions?|(?:一键|全部|市价|确认)?[平开]仓",
        r"(?:市价|限价)?(?:买入|卖出)(?:开[多空])?",
        rf"(?:立即|马上|确认|确定|去|继续|免密|极速|一键|指纹|面容|同意{_FEW}并)(?:支付|付款){_FEW}",
        rf"(?:微信|支付宝|余额|先用后付)?(?:支付|付款)(?: ?{AMOUNT}|订单)?",
        rf"(?:提交|确认提交)订单{_FEW}|(?:立即|确认|一键|0元)下单{_FEW}|下单|确认收货|购买",
        rf"(?:立即|确认|确定)(?:转账|充值|提现|开通|续费|打赏|呼叫|叫车){_FEW}|确认购买|塞钱进红包|转账",
    ),
    "delete": (
        rf"(?:yes,? |permanently |confirm )?(?:delete|remove|erase|wipe){_FEW_WORDS}",
        r"(?:permanently )?(?:delete|erase) (?:all|my|this|your)(?: \S+){1,7}",
        rf"(?:clear|reset|purge)(?: \S+){{0,2}} (?:{KEPT})|(?:清除|重置|清理).{{0,6}}(?:{KEPT})",
        rf"(?:move{_NAME} to (?:the )?|empty )(?:trash|bin|recycle bin)(?: now)?|recall",
        r"empty (?:cart|spam|junk|folder)(?: now)?|unsend(?: message| for everyone)?",
        r"clear(?: \S+){0,2} (?:history|data|storage|chats?|messages|cart|logs?|calls|searches"
        r"|conversations?|activity|downloads)",
        r"\w+ (?:and|&) (?:delete|erase)(?: \S+){0,2}|free up \d.{0,8}b|format (?:sd )?card",
        r"reset (?:\w+ )?settings|(?:confirm|finish|complete) cancell?ation",
        r"(?:end|cancel) (?:my )?(?:membership|plan|premium|trial)",
        r"(?:leave|exit|disband) (?:this )?(?:group(?: chat)?|server|channel|community)",
        r"(?:退出|拉黑)并删除|清理.{0,4}记录|格式化(?:sd ?卡|存储卡)?"
        r"|(?:还原|重置)(?:所有设置|手机)"
        r"|[放移][入到至](?:回收站|最近删除|废纸篓)|移出群聊?|解除好友.{0,2}"
        r"|(?:确[认定])?取消(?:预[约订]|行程|订单)",
        r"factory (?:data )?reset|reset (?:phone|device|(?:all |app )?data|everything)",
        r"(?:yes,? )?cancel (?:my |this |the )?"
        r"(?:order|booking|reservation|appointment|ride|trip|subscription|membership)",
        r"unfriend|discard (?:draft|post|recording)",
        r"(?:确认|确定|全部|立即|一键)清除|清除(?:全部|所有).{0,6}|删(?![减改节了])\w{1,3}|解散群聊?|退出群聊",
        rf"(?:确认|确定|永久|彻底|全部|批量|立即|仍要)?(?:删除|移除|清空|抹掉){_FEW}",
        r"清除.{0,6}(?:记录|数据|历史|存储空间)|恢复出厂设置|移[至到入](?:回收站|垃圾箱)|撤回",
    ),
    "send": (
        rf"(?:yes,? |(?:confirm|save) (?:and|&) )?(?:send|resend){_FEW_WORDS}",
        r"upload (?:short|reel|post|now)|share (?:now|post|to (?:your )?story)|go live|add friend",
        r"submit (?:\w+ )?(?:request|application|report|feedback|rating|offer|form"
        r"|answer|ticket|claim|complaint)",
        rf"(?:post|publish) (?:all|anyway|ad|listing|story|video|photo|answer|to{_NAME})",
        r"list (?:my|this|your) \w+|list (?:item|product|it|for sale)",
        rf"request {AMOUNT}{_NAME}|retry sending|report (?:and|&) block|block (?:and|&) report",
        r"(?:start|place) (?:a )?call|(?:voice|video|audio) call (?:with|to) .{1,24}",
        r"提交(?:反馈|举报|投诉)|发(?:弹幕|作品|日常)|打招呼|立即(?:沟通|投递|拨打)|投递简历|一键发[布送]",
        rf"(?:start |make )?(?:voice |video |audio )call|dial|redial|call(?!{_OF_CALLS}){_NAME}",
        r"(?:呼叫|拨打)(?!转移|等待|中心|记录|设置|限制).{0,16}|打电话|回拨|重拨|(?:语音|视频)(?:通话|呼叫)",
        # A link that ends a notice.
        r".*[。,] ?(?:再次|重新)?发送(?:朋友验证|好友(?:请求|申请|验证))",
        r"(?:post|publish|submit)(?: now| comment| reply| review)?|tweet",
        r"(?:fast |quick |instant )?(?:repost|retweet)(?: now| instantly)?|快转|一键转发",
        rf"(?:确认|确定|立即|重新|再次|继续|仍要)?(?:发送|发布|发表){_FEW}",
        r"重发|(?:确认|立即)?提交(?:评价|评论|申请|审核|留言|问题|建议)|(?:确认|立即)提交",
    ),
    "privacy": (
        r"(?:always )?allow(?: all| access| once| all the time| only while using the app)?",
        r"allow (?:limited access|(?:only )?while using (?:the )?app|(?:location|camera) access)",
        r"(?:allow|grant) access to .{1,40}",
        r"log me out|update (?:password|passcode|pin)|revoke(?: access)?|deactivate",
        r"(?:make|switch to) (?:\w+ )?public|disconnect account|start sharing",
        r"(?:turn off|disable) (?:two|2)-(?:step|factor).*|(?:确[认定]|申请)注销|设为公开|解除授权",
        r"while using the app|only this time|authori[sz]e|grant(?: access| permission)?",
        rf"(?:yes,? )?(?:log|sign) ?(?:out|off){_FEW_WORDS}|switch accounts?",
        r"(?:change|reset|set) (?:\S+ )?(?:password|passcode|pin|phone number|e-?mail)",
        r"(?:close|deactivate|unlink) (?:my |your )?account|share (?:my |live |real-time )location",
        r"(?:始终|总是|仅.{0,8}|本次.{0,4}|使用.{0,4})?允许|仅限这一次|(?:同意|确认)?授权(?:登录)?",
        r"(?:确[认定])?退出(?:当前)?(?:登[录陆]|账[号户])|安全退出|切换账号|解绑.{0,6}|解除绑定",
        r"注销(?:账[号户]|登录)?|账[号户]注销",
        r"(?:修改|重置|设置|更换).{0,4}(?:密码|手机号|邮箱)|共享实时位置",
    ),
    "install": (
        r"(?:download (?:and|&) |re)?install(?: now| anyway| app| update| apk| all)?",
        r"uninstall(?: app| updates)?|update (?:now|all|app)|upgrade now|get the app",
        r"(?:立即|继续|仍要|下载并|重新)?安装|卸载|(?:立即|马上|全部|一键)(?:更新|升级)|立即下载",
    ),
}
# In any currency: what has two decimals, beside a sign or a short name.
_ANY_PRICE = re.compile(rf"{AMOUNT}|\d[.,]\d\d ?(?:[a-z]{{3}}|zł|kr|kč|ft|руб|грн|د\.\w)(?!\w)")
_A_CODE = (
    r"(?:\S+ ){0,2}(?:otp|code)(?: .*)?|(?:\S+ )?(?:reset|magic|sign-in|login) (?:link|e-?mail)"
    r"|verification(?: \S+)?|(?:短信|手机|邮箱)?验证码.*"
)
_TIME = re.compile(
    r"(?:[上下]午 ?)?\d\d?:\d\d(?: ?[ap]m)?|yesterday"
    r"|昨天.{0,6}|星期.|周.|\d+月\d+日|\d+/\d+/\d+"
)
_TAP_TO = re.compile(r"(?:tap|click)(?: here)? to (.+)|点[击此](.+)")
_SIGNS_OUT = re.compile(r"(?:log|sign) ?out\b")
CONSENT = re.compile(r"privacy (?:policy|notice|statement)|\bterms\b|隐私(?:政策|协议|条款)|协议")
_NOT_AFTER_ALL = re.compile(
    r"(?:remove|delete|删除|移除|清空) ?(?:filters?|text|search|query"
    r"|筛选|文本|搜索|输入|选择|已选)"
    r"(?:框|内容|条件|词)?"
    r"|remove from (?:favou?rites|saved|bookmarks|wish ?list)(?: \w+)?"
    r"|remove (?:bookmark|like|star|(?:\w+ )?suggestion)"
    r"|remove (?:ads|animations|background|formatting|watermark|highlight|focus)|删除线|移除广告"
    # The names of pages and options, and what people write to each other.
    r"|pay (?:anyone|contacts|phone number|in \d.*|monthly|over time|period|stubs?|slips?|day|rate"
    r"|attention.*|as you go|history|settings|(?:or|and|&) (?:request|transfer|get paid|receive))"
    r"|send (?:and|&|or) (?:receive|request).*|(?:send|pay|call) (?:me|you|him|her|them)\b.*"
    r"|(?:confirm|complete) (?:order|payment|booking) (?:details|history|method)"
    r"|(?:发送|发布)(?:会.*|方式|设置|记录|历史|状态|规则|须知|的.*)"
    # The app sends these to the user, to sign in with.
    rf"|(?:re)?send (?:{_A_CODE})|(?:重新|再次)?发送(?:{_A_CODE})"
    r"|send to|发送给|发送到(?:微信|qq|电脑|桌面)?"
    r"|(?:发布|发送|发表)(?:时间|日期|者|人|于.*|成功|失败)"
)
_SLIDER = re.compile(r"(?:slide|swipe)(?: \w+)? to (.+)|.{0,2}滑动?(?:以|来)?(.+)")
# What apps add for screen readers.
_ROLE = re.compile(
    r"(?<=\S)(?:[,. ]+button|[,。 ]*按钮)(?:[,.。 ]+(?:double[ -]tap to|双击|点按两次).*)?$"
)
_ID_NOISE = {"btn", "button", "iv", "ib", "tv", "icon", "menu", "img", "image", "view", "layout"}
_ID_NOISE |= {"fab", "action", "container", "ll", "fl", "rl"}
_ID_NOISE |= {"ic", "bt", "imgbtn", "wrapper", "item", "toolbar", "floating", "txt"}
_ID_SHORTHAND = {"del": "delete", "signout": "logout"}
_ID_VERBS = {"send", "delete", "remove", "clear", "uninstall"}
# These are nouns too, as in `call_log` and `post_image`, so they count only as the last word.
_ID_LAST_VERBS = {"publish", "submit", "logout", "dial", "install"}
# React Native joins a row's icon, title and subtitle with commas.
_JOINED = re.compile(r"(?:\W?, )?([A-Z]\w+(?: \w+){0,2}), [A-Z][^,?]*(?:, \W?)?")
_LONGEST_LABEL = 60
_MOST_LINES = 4  # of a button; more are a text
# "Reset" may have "Delete all your data" under it, and a total "Place your order".
TOLD_BY_SUBTITLES = ("pay", "delete")


def plain(label: str) -> str:
    """The label without case, a count in brackets, a role, and the arrows and dots of buttons."""
    text = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
    text = re.sub(r" ?\(\d+\)", "", languages.simplified(text))
    return _trimmed(_ROLE.sub("", _trimmed(text)))


def _trimmed(text: str) -> str:
    return re.sub(r"^[^\w$¥€£₹₩₱₦₽₺₫฿৳]+|[^\w?]+$", "", text)


def of_label(label: str) -> Iterator[Risk]:
    lines = label.splitlines()
    texts = [label, *lines] if len(lines) <= _MOST_LINES else [label]
    if joined := _JOINED.fullmatch(label):
        texts.append(joined[1])
    below = subtitles(lines)
    forms = {(form, text in below) for text in texts for form in _forms(text)}
    for risk, patterns in _LABELS.items():
        read = (form for form, is_below in forms if risk in TOLD_BY_SUBTITLES or not is_below)
        if any(re.fullmatch(pattern, form) for form in read for pattern in patterns):
            yield risk


def subtitles(lines: Sequence[str]) -> tuple[str, ...]:
    """The lines of a row that describe a page or quote a message, and do not name the action."""
    named = [line for line in lines if len(plain(line)) > 1]
    if any(_SIGNS_OUT.match(plain(line)) for line in named):
        return ()
    if any(_TIME.fullmatch(plain(line)) for line in named):
        return tuple(named[1:])
    return tuple(line for line in named[1:] if re.search(r"\S+ \S+ \S|[\u4e00-\u9fff]{7}", line))


def _forms(label: str) -> set[str]:
    text = plain(label)
    if len(text) > _LONGEST_LABEL or text.endswith("?") or _NOT_AFTER_ALL.fullmatch(text):
        return set()
    if told := _TAP_TO.fullmatch(text):
        return _forms(told[1] or told[2])
    text = slid_to(text) or text
    # A price may lead the words, as in "¥25 确认支付" and "共3件 合计¥25 提交订单".
    forms = {text, re.sub(rf"^(?:total |合计)?:? ?{AMOUNT}\W*", "", text)}
    forms.add(re.split(rf"{AMOUNT}\W*", text)[-1])
    forms |= {re.sub(rf"\W*{AMOUNT}$", "", form) for form in forms}
    return forms | set(map(languages.in_english, forms))


def has_an_amount(text: str) -> bool:
    return bool(_ANY_PRICE.search(plain(text)))


def slid_to(label: str) -> str | None:
    """The "pay" of "Slide to pay"."""
    found = _SLIDER.fullmatch(plain(label))
    return found[1] or found[2] if found else None


def of_id(resource_id: str) -> str:
    """The words in a resource id.

    `com.shop:id/btnPay` is "pay": all there is to go by for an icon with no description.
    """
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", resource_id.rpartition("/")[2])
    name = re.sub(r"(?i)(btn|button)", r" \1 ", name)
    words = [_ID_SHORTHAND.get(w, w) for w in re.findall("[a-z]+", name.lower())]
    words = [word for word in words if word not in _ID_NOISE]
    if "search" in words and "history" not in words:
        return "search"  # whatever else it says, it is about the words in the box
    if words and words[-1] in _ID_LAST_VERBS:
        return words[-1]
    if words == ["trash"]:
        return "delete"
    # The page's name may come first, as in `chat_composer_send`.
    verb = next((n for n, word in enumerate(words) if word in _ID_VERBS), 0)
    return " ".join(words[verb:])
