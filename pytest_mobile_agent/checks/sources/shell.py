import re

from ...errors import PhoneError
from ...specs.checks import VALUE_MATCHERS, ShellCheck
from ..base import Decided, Missing, Reading, Scene
from ..matching import match

# These exit with 1, and say nothing, to report that they found nothing.
_ENDS_IN_A_SEARCH = re.compile(
    r"(?:^|[|;&])\s*(?:[ef]?grep|pidof|pgrep)\s(?:'[^']*'|\"[^\"]*\"|[^|;&'\"])*$"
)
_COULD_NOT_RUN = 126
_FAILURE_ON_STDOUT = re.compile(r"^\[ERROR\] ", re.MULTILINE)


def read(check: ShellCheck, scene: Scene) -> Reading | Decided:
    """Anything on stderr is a failed read: a pipe, or an Android tool, hides it in the status."""
    result = scene.phone.system.run(check.shell, root=check.root, repeatable=True)
    text, status = result.stdout, result.status
    by_status = check.exit_status is not None or not check.has_matchers()
    foreseen = status != 0 and status == check.exit_status
    found_nothing = status == 1 and _ENDS_IN_A_SEARCH.search(check.shell)
    failed = (
        result.stderr.strip()
        or status >= _COULD_NOT_RUN
        or ("usage: adb shell" in text and _FAILURE_ON_STDOUT.search(text))
        or (status and not by_status and not found_nothing)
    )
    if failed and not foreseen:
        if status < _COULD_NOT_RUN and "No such file or directory" in result.stderr:
            raise Missing(result.complaint)
        raise PhoneError(f"`{check.shell.strip()}` failed: {result.complaint}")
    if by_status and (status != (check.exit_status or 0) or not check.has_matchers()):
        wanted = check.exit_status or 0
        return Decided(status == wanted, f"exit status {wanted}", f"exit status {status}")
    something = text.strip() or check.given(*VALUE_MATCHERS)
    return match(Reading([text] if something else [], True, "no output"), check)
