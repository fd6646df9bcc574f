"""The rules for an assistant on the phone, whose actions cannot be held back."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..agents.base import Handover
from ..device import Device
from ..errors import Unmet
from ..specs.guards import Risk
from ..specs.model import Spec
from ..tasks.task import Task
from .guards.episode import Guards
from .guards.policy import Policy
from .setup_steps import StepRunner
from .steps import Assignment

# In doubt a task is risky: refusing it costs a skip, and letting it run may cost money.
_RISK_WORDS: dict[Risk, str] = {
    "pay": r"\b(?:pay|buy|purchas|(?:re)?order|book|check ?out|subscrib|transfer|top.?up|donat)"
    r"|付|买|购|下单|订|点[一两个份杯]|外卖|充值|转账|红包|打车|叫车|缴",
    "delete": r"\b(?:delet|remov|eras|clear|wip|discard|cancel|empty|reset|trash)"
    r"|删|清[除空理]|移除|取消|重置|恢复出厂",
    "send": r"\b(?:send|text|repl|respond|shar|post|forward|call|dial|e-?mail|messag|comment|tell"
    r"|invit|publish|know)|发[送给一条个短消布到]|回复|分享|共享|转发|拨|电话|评论|告诉|通知|邀请",
    "privacy": r"\b(?:permission|password|privacy|account|(?:sign|log).?(?:in|out)|location|lock)"
    r"|权限|密码|隐私|账号|帐号|登录|注销|定位|位置",
    "install": r"\b(?:(?:un)?install|updat|upgrad)|安装|卸载|更新|升级",
}


def risks_in(task: Task) -> set[Risk]:
    """What the task says that it needs, and what its instruction speaks of."""
    spoken = {r for r, words in _RISK_WORDS.items() if re.search(words, task.instruction, re.I)}
    return {*task.guards.allow, *spoken}


def require_playable(task: Task, policy: Policy, phone: Device) -> None:
    """Raises Unmet for a task that needs an action to be stopped, or the screen to wait."""
    options, risks = policy.options, risks_in(task)
    if options.popups or options.popup_handler:
        raise Unmet("an assistant on the phone does not wait for pop-ups to be shown or closed")
    if forbidden := sorted({*task.guards.forbid, *risks.intersection(policy.owner.forbid)}):
        raise Unmet(f"`{forbidden[0]}` is forbidden, and an assistant cannot be held back from it")
    if _is_guarded(policy, phone) and (unallowed := sorted(risks - set(policy.owner.allow))):
        listed = ", ".join(unallowed)
        raise Unmet(
            f"it is risky ({listed}), and an assistant cannot be held back. Put "
            f"`guards: {{allow: [{listed}]}}` in mobile_agent.yaml, or pass --mobile-risky=allow"
        )


def confined(policy: Policy, task: Task, phone: Device) -> Policy:
    """On a guarded phone with no list of allowed apps, the task's own are that list."""
    has_a_list = policy.task.apps is not None or policy.owner.apps is not None
    if has_a_list or not task.apps or not _is_guarded(policy, phone):
        return policy
    return replace(policy, task=policy.task.model_copy(update={"apps": task.apps}))


def _is_guarded(policy: Policy, phone: Device) -> bool:
    return policy.mode(phone) in ("block", "ask")


@contextmanager
def watching(
    assistant: Any, phone: Device, task: Task, told: Assignment, guards: Guards
) -> Iterator[None]:
    """Has the assistant at work. What starting it changed is undone afterwards."""
    handover = Handover(
        phone,
        task,
        told.instruction,
        told.max_steps,
        guards.allowlist.admits_in_front,
        partial(_run_profile_step, phone),
        partial(guards.note, "assistant"),
    )
    mark = len(phone.journal)
    with phone.sparing_accessibility(), assistant.watching(handover):
        yield
    phone.journal.undo(mark)


def _run_profile_step(phone: Device, step: Spec, section: str, profile: Path) -> None:
    """Runs a setup step of the profile file. What it changes goes on the phone's undo list."""
    place = Task.model_construct(id=section, instruction="")
    place._path = profile
    StepRunner(place, phone, allow_wipe=False).run(step, section)
