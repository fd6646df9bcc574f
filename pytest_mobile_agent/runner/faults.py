"""After an error: is the phone to blame, and is it safe to try the task again?"""

from ..device.capture import SecureScreen
from ..device.lease import Lease
from ..device.phone import Phone
from ..device.pool import SickList
from ..errors import HarnessError, PhoneError, PhoneUnusable
from ..record.models import Episode, Step
from ..specs.moves import Move, OpenMove, WaitMove
from ..specs.task import Task
from .accounts import AppUnwell

_NO_INPUT = ("open", "wait", "note", "ask_user", "invalid", "finish", "answer", "give_up")
# Nothing in these sends a message or spends money.
_HARMLESS_APPS = (
    "com.android.settings",
    "com.android.deskclock",
    "com.google.android.deskclock",
    "com.android.launcher3",
    "com.google.android.apps.nexuslauncher",
    "com.android.launcher",
    "com.bbk.launcher2",
    "com.huawei.android.launcher",
    "com.miui.home",
    "com.oppo.launcher",
    "com.sec.android.app.launcher",
)


def boot_mark(phone: Phone) -> str:
    """Changes when the phone, or only Android on it, starts again."""
    command = "cat /proc/sys/kernel/random/boot_id; pidof system_server"
    return phone.system.run(command, repeatable=True).stdout


def set_aside_if_sick(fault: BaseException, lease: Lease, sick: SickList) -> bool:
    """Whether the phone, or an app on it, has been given up on."""
    phone = lease.phone
    if isinstance(fault, AppUnwell):
        sick.add(phone, str(fault), fault.package)
    elif isinstance(fault, PhoneUnusable):
        sick.add(phone, str(fault))
    elif isinstance(fault, PhoneError) and not isinstance(fault, SecureScreen):
        lease.lost = not phone.link.answers()
        if not lease.lost and _still_works(lease):
            return False
        sick.add(phone, str(fault))
    else:
        return False
    return True


def _still_works(lease: Lease) -> bool:
    """A phone that answers but cannot be reset would make an error of every task in the queue."""
    try:
        if lease.reset_failed:
            lease.reset()
        lease.phone.screenshot()
    except HarnessError as error:
        return isinstance(error, SecureScreen)
    return True


def safe_to_repeat(episode: Episode, task: Task | None, fault: BaseException) -> bool:
    """Not if a real account may have sent or paid. We cannot tell, so any touch in an app may."""
    if episode.phone is None or episode.phone.kind == "virtual":
        return True
    if any(each.risk and each.outcome == "allowed" for each in episode.interventions):
        return False
    moves = [step for step in task.setup if isinstance(step, Move)] if task else []
    never_set_up = not episode.phone.android or (isinstance(fault, AppUnwell) and not episode.steps)
    if not never_set_up and not all(isinstance(move, OpenMove | WaitMove) for move in moves):
        return False
    return all(map(_harmless, episode.steps))


def _harmless(step: Step) -> bool:
    kind = step.action["type"]
    # Text may be a reply in the notification shade, behind which any app can be in front.
    return kind in _NO_INPUT or (step.app in _HARMLESS_APPS and kind != "type")
