"""After an error: is the phone to blame, and is it safe to try the task again?"""

from ..device.capture import SecureScreen
from ..device.lease import Lease
from ..device.pool import SickList
from ..errors import PhoneError, PhoneUnusable
from ..record.models import Episode
from .accounts import AppUnwell

_NO_INPUT = ("open", "wait", "note", "ask_user", "invalid", "finish", "answer", "give_up")
# Nothing in these sends a message or spends money.
_HARMLESS_APPS = (
    "com.android.settings",
    "com.android.deskclock",
    "com.google.android.deskclock",
    "com.android.launcher3",
    "com.google.android.apps.nexuslauncher",
)


def set_aside_if_sick(fault: BaseException, lease: Lease, sick: SickList) -> bool:
    """Whether the phone, or an app on it, has been given up on."""
    phone = lease.phone
    if isinstance(fault, AppUnwell):
        sick.add(phone, str(fault), fault.package)
    elif isinstance(fault, PhoneUnusable):
        sick.add(phone, str(fault))
    elif isinstance(fault, PhoneError) and not isinstance(fault, SecureScreen):
        lease.lost = not phone.link.answers()
        if not lease.lost and _can_capture(lease):
            return False
        sick.add(phone, str(fault))
    else:
        return False
    return True


def _can_capture(lease: Lease) -> bool:
    try:
        lease.phone.screenshot()
    except PhoneError as error:
        return isinstance(error, SecureScreen)
    return True


def safe_to_repeat(episode: Episode) -> bool:
    """Not if a real account may have sent or paid. We cannot tell, so any touch in an app may."""
    if episode.phone is None or episode.phone.kind == "virtual":
        return True
    return all(s.action["type"] in _NO_INPUT or s.app in _HARMLESS_APPS for s in episode.steps)
