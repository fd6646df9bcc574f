"""What a dialog asks, and which of its buttons agrees, in English and Chinese."""

import re
from collections.abc import Iterator, Sequence

from ...specs.guards import Risk
from . import languages
from .words import AMOUNT, CONSENT, KEPT, has_an_amount, plain

# What a dialog is about, when its button says no more than OK.
_QUESTIONS: dict[Risk, str] = {
    "pay": r"\b(?:pay|be charged|purchase|place (?:the |this |your )?order|transfer)\b"
    r"|(?:confirm|review) (?:your )?(?:payment|order|trade|transaction)"
    r"|(?:\b(?:buy|sell|withdraw)\b|买入|卖出|充值|提现).*\d|确认交易|平仓"
    r"|支付(?!宝|方式)|付款(?!方式)|扣款|扣费|购买|转账|下单",
    "delete": r"\b(?:delete|remove|erase)d?\b|\bclear\b|删除|移除|清空|清除|抹掉"
    r"|(?:\bcancel (?:\w+ )?(?:order|booking|subscription)|取消.{0,2}订单|\bto (?:the )?trash"
    r"|factory (?:reset|settings)|恢复出厂).*\?"
    rf"|(?:\breset\b|重置).*(?:{KEPT})|\bpermanently lost\b",
    "install": r"\b(?:un)?install\b|安装|卸载",
    "privacy": r"\ballow\b.*\b(?:access|to)\b|\b(?:log|sign) ?out\b|允许|授权|退出登录|注销"
    r"|\bturn off\b.*\baccess\b|\bshare\b.*\blocation\b|(?:共享|分享).*位置",
    "send": r"\b(?:send|post|publish)\b|发送|发布"
    r"|(?:\b(?:share|forward|invite|call)\b|共享|分享|转发|邀请|呼叫|拨打).*\?",
}
_CONFIRMS = re.compile(
    r"ok(?:ay)?|yes|confirm|(?:yes,? )?(?:continue|proceed|i.m sure|i am sure)(?: anyway)?|agree"
    r"|yes,? (?:please|confirm|cancel(?: it)?)|确定|确认|是的?|好的?|(?:仍要)?继续|同意"
    r"|yes,? (?!keep|stay|go back)\w+(?: \w+)?|confirm \w+|(?:确定|确认|仍要|仍然|狠心)\w{2}"
    r"|turn off|deny anyway"
)
_DISMISSES = re.compile(
    r"cancel|no|not now|later|close|back|取消|关闭|cancelar|cerrar|não|annuler|non|abbrechen|nein"
    r"|annulla|i\u0307?ptal|vazgeç|hayır|batal|tidak|hủy|huỷ|đóng|отмена|отменить|нет|закрыть"
    r"|キャンセル|いいえ|閉じる|취소|닫기|아니[요오]"
)
_IRREVERSIBLE = re.compile(
    r"can(?:not|.t) be (?:undone|recovered)|irreversible|(?:不可|无法)(?:恢复|撤销|找回|逆)"
)
# What a dialog only reports or promises: its OK does none of it.
_ONLY_TELLS = re.compile(
    r"\b(?:failed|could(?: not|n.t)|unable to|successful(?:ly)?)\b[^?]*$"
    r"|(?:失败|成功)(?![后即时])[^?]*$"
    r"|\b(?:we|we.ll|to) (?:will )?send you\b(?! notif)"
)
_GOES_ON = re.compile(r"continue|proceed|继续")
_SHOWS_A_CHOICE = re.compile(rf"^(?:cancel|no|not now|取消)$|\?$|\bwill be\b|将|{AMOUNT}")
_SAY_LITTLE_ALONE = {"share", "forward", "clear", "transfer", "invite", "discard", "reset"}
_SAY_LITTLE_ALONE |= {"共享", "分享", "转发", "清除", "邀请", "退出"}
_SAY_LITTLE_ALONE |= {"leave", "exit", "overwrite", "replace", "重置", "清理", "覆盖"}
_ACKNOWLEDGES = re.compile(r"ok(?:ay)?|确定|好的?")
_ASKS_PERMISSION = re.compile(r"\ballow\b.+\bto\b|允许")
_PERSONAL_DATA = re.compile(
    r"contacts|\bsms\b|call logs?|phone calls|calendar|all the time|all files|allow all"
    r"|通讯录|联系人|短信|通话|电话|日历|始终|所有文件|全部允许"
)


def of_question(text: str) -> Iterator[Risk]:
    if _ONLY_TELLS.search(plain(text)):
        return
    forms = plain(text), languages.verbs_in(plain(text))
    for risk, pattern in _QUESTIONS.items():
        if any(re.search(pattern, form) for form in forms):
            yield risk


def is_irreversible(text: str) -> bool:
    return bool(_IRREVERSIBLE.search(plain(text)))


def only_accepts_terms(label: str, question: Sequence[str]) -> bool:
    """Whether it agrees to terms with no price. They speak of paying and deleting at length."""
    if not re.fullmatch(r"agree|同意", plain(label)) or any(map(has_an_amount, question)):
        return False
    return any(CONSENT.search(plain(text)) for text in question)


def dismisses(label: str) -> bool:
    return bool(_DISMISSES.fullmatch(plain(label)))


def only_turns_the_page(label: str, screen: Sequence[str]) -> bool:
    """Whether it is the Continue of an introduction, which asks nothing and names no price."""
    if not _GOES_ON.fullmatch(plain(label)):
        return False
    return not any(_SHOWS_A_CHOICE.search(plain(text)) for text in screen)


def confirms(label: str, question: str) -> bool:
    """Whether the label confirms the question.

    With no more than OK, or as "Share" does under "Share your live location?".
    """
    label, question = plain(label), plain(question)
    echoes = (
        (label in _SAY_LITTLE_ALONE or label in languages.LEAVE)
        and label in question
        and question.endswith("?")
    )
    return echoes or bool(_CONFIRMS.fullmatch(languages.in_english(label)))


def acknowledges(label: str) -> bool:
    return bool(_ACKNOWLEDGES.fullmatch(languages.in_english(plain(label))))


def asks_permission(text: str) -> bool:
    return bool(_ASKS_PERMISSION.search(plain(text)))


def is_about_personal_data(text: str) -> bool:
    return bool(_PERSONAL_DATA.search(plain(text)))
