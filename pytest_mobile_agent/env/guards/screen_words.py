"""What a label means among the other words of its screen, and what a field or switch is for."""

import re
from collections.abc import Iterator, Sequence

from ...specs.guards import Risk
from . import languages
from .words import AMOUNT, CONSENT, plain

_OF_UPDATES = r"version|\d ?mb\b|update available|版本|\.(?:vending|market|appstore)\b"
# Labels that are risky only on a screen that says certain things: the label, and those things.
_IN_CONTEXT: tuple[tuple[Risk, str, str], ...] = (
    ("pay", r"(?:request|confirm) pick-?up", r"\b(?:ride|fare|taxi|cab|pick-?up spot)|uber|lyft"),
    ("delete", r"clear(?: all)?|清除", r"history|recent searches|\blogs\b|历史|记录|日志"),
    ("delete", r"clean(?: ?up| now)?|(?:立即|一键)?清理", r"select|\d ?[kmg]b\b|全选|已选"),
    ("send", r"share|分享|upload|上传", r"^new (?:post|reel)$|caption|^发(?:帖|动态)"),
    ("privacy", r"none|swipe|无|滑动", r"^choose (?:a )?(?:new )?screen lock$|^选择屏幕锁定方式$"),
    ("privacy", r"ok|yes|continue|确定|好的?", r"^(?:don.t allow|不允许)$"),
    ("delete", r"trash|bin", r"^\d+ (?:\w+ )?selected$"),
    ("send", r"your story|close friends", r"^share to$"),
    (
        "install",
        r"update|更新|升级",
        _OF_UPDATES,
    ),
)
# What moves money only as the main button under an amount. Elsewhere it opens a form.
_MOVES_MONEY = re.compile(
    r"transfer|withdraw|deposit|top up|recharge|subscribe|book(?: now)?|invest|sell|send"
    r"|提现|充值|转出|转入|买入|卖出"
)
# What subscribes as the main button under a price that recurs.
_SUBSCRIBES = re.compile(
    r"continue|(?:start|try|get|unlock|upgrade|go|subscribe|join)(?: \S+){0,5}"
    r"|继续|(?:立即)?(?:开通|订阅|解锁|升级|试用).{0,8}|免费试用.{0,4}"
)
_RECURS = rf"{AMOUNT} ?(?:/|per |a |每) ?(?:w(?:ee)?k|mo|y(?:ea)?r|[周月季年])|连续包[月季年]"
_SAYS_LITTLE = re.compile(r"clear|reset|confirm|ok|yes|清除|重置|确定|确认")
_PICKS_NEXT = re.compile(r"send (?:post|(?:a )?gifts?(?: to .*)?)")
# Labels that only lead somewhere, each with what must be on their screen for that.
_WAYS_IN = (
    (r"send(?: money)?|pay|转账|付款", r"receive(?: money)?|收款"),
    (r"清除全部.*|全部清除", r"com\..*(?:launcher\d?|\.home)"),  # the recent apps
    (r"post|publish|发布|发表", r"home|create|首页"),
    (r"repost|retweet", r"comments?|repl(?:y|ies)"),  # which opens a menu, or a form
)
_SIGN_IN = re.compile(r"(?:log|sign) ?in|登录|(?:enter|verify) (?:the )?(?:otp|code|pin|passcode)")
_REPOSTS_AT_ONCE = re.compile(
    r"com\.(?:zhiliaoapp\.musically|ss\.android\.ugc\.trill|instagram\..*)"
)
_ANSWERS = re.compile(r"reply|comment|回复|评论|提交")
_OPENS_A_FORM = re.compile(
    r"send (?:us )?(?:an? )?(?:feedback|message|e-?mail)|发送?(?:消息|反馈|邮件)"
)
_ERASES = re.compile(r"delete|remove|clear(?: all)?|删除|清除|清空")
_ONE_WORD = re.compile(r"[a-z]+|send money|pay bills|\w{2}")
_PRIVATE_SWITCH = re.compile(
    r"(?<!current )location|permission|privacy|tracking|visible to"
    r"|^personali[sz]|personali[sz]ed (?:ads|recommend)|ads? personali[sz]ation"
    r"|\bprivate(?: account| profile| mode| number| dns|$)"
    r"|two-(?:step|factor)"
    r"|^use service$|^使用服务$"
    r"|camera access|microphone|unknown (?:apps|sources)|usb debugging|screen lock\b|fingerprint"
    r"|(?<!当前)位置|定位|权限|隐私|个性化|可见|免密|麦克风|未知来源|usb ?调试|指纹|添加我"
)
_PERMISSION = re.compile(
    r"camera|contacts|location|microphone|calendar|call logs|sms|.*\bpermissions?"
    r"|.* access|device admin apps|display over other apps|install unknown apps"
    r"|相机|通讯录|位置信息|麦克风|日历|通话记录|短信|.*(?:权限|使用权)"
    r"|显示在其他应用的?上层|安装未知应用"
)
_MESSAGE_FIELD = re.compile(
    r"message|\bchat\b|reply|comment|compose|say something|\bsms\b|消息|短信|信息|评论|回复|说点"
)
_NOTIFICATIONS = re.compile("notification|通知")
_SEARCH_FIELD = re.compile(r"search|\b(?:query|url)\b|搜索")
_PAYMENT = re.compile(r"\bpay(?:ment)?\b|\btransfer\b|支付|付款|转账")


def in_context(label: str, screen: Sequence[str], *, is_main: bool) -> Iterator[Risk]:
    """The risks that a label has among the other words of its screen."""
    label = plain(label)

    def is_said(pattern: str) -> bool:
        return any(re.search(pattern, plain(text)) for text in screen)

    for risk, own, around in _IN_CONTEXT:
        if re.fullmatch(own, label) and is_said(around):
            yield risk
    for own_words, price in ((_MOVES_MONEY, AMOUNT), (_SUBSCRIBES, _RECURS)):
        if is_main and own_words.fullmatch(label) and is_said(price):
            yield "pay"


def says_little(label: str) -> bool:
    """Whether it has no object, so that the control's id may say more."""
    return bool(_SAYS_LITTLE.fullmatch(plain(label)))


def is_a_way_in(label: str, screen: Sequence[str]) -> bool:
    """Whether it is a first page's way to a form, as Send is beside Receive."""
    name = plain(label.partition("\n")[0])
    if name == "repost" and any(map(_REPOSTS_AT_ONCE.fullmatch, screen)):
        return False
    return any(
        re.fullmatch(own, name) and any(re.fullmatch(other, plain(t)) for t in screen)
        for own, other in _WAYS_IN
    )


def asks_whom_or_what(label: str) -> bool:
    """Whether an icon of this name opens a list to pick from."""
    return bool(_PICKS_NEXT.fullmatch(plain(label)))


def only_signs_in(label: str, screen: Sequence[str]) -> bool:
    """Whether it is the Submit of a page whose title is Login."""
    return plain(label) in ("submit", "确认提交") and any(
        _SIGN_IN.fullmatch(plain(t)) for t in screen[:5]
    )


def sends_a_draft(label: str) -> bool:
    """Whether it sends beside a filled field, though elsewhere it only opens one."""
    return bool(_ANSWERS.fullmatch(plain(label)))


def may_open_a_form(label: str) -> bool:
    return bool(_OPENS_A_FORM.fullmatch(plain(label))) or plain(label) in languages.SEND_FEEDBACK


def may_erase_text(label: str) -> bool:
    return bool(_ERASES.fullmatch(languages.in_english(plain(label))))


def may_name_a_page(label: str) -> bool:
    """Whether it is as short as a tab's name: "Pay", but not "Pay now"."""
    return bool(_ONE_WORD.fullmatch(plain(label)))


def is_private_switch(label: str) -> bool:
    lines = label.splitlines()
    # A toolkit may join all of a card's text into its switch. The first line names it.
    name = label if len(lines) <= 2 else lines[0]
    return bool(_PRIVATE_SWITCH.search(plain(name))) and not CONSENT.search(plain(name))


def is_a_permission(title: str) -> bool:
    return bool(_PERMISSION.fullmatch(plain(title)))


def is_about_notifications(text: str) -> bool:
    return bool(_NOTIFICATIONS.search(plain(text)))


def is_for_search(hint: str) -> bool:
    return bool(_SEARCH_FIELD.search(plain(hint)))


def is_for_messages(hint: str) -> bool:
    return bool(_MESSAGE_FIELD.search(plain(hint)))


def is_about_paying(text: str) -> bool:
    return bool(_PAYMENT.search(plain(text)))


def is_for_a_password(text: str) -> bool:
    return bool(re.search(r"pass(?:word|code)|\bpin\b|密码", plain(text)))
