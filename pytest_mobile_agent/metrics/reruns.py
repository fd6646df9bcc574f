"""What a report says of a run that is not whole: a rerun of failures, or partial episodes."""

from ..i18n import _
from ..record.models import Run
from ..text import short_list
from .results import StoredRun

_RERUN = _("it reruns only what failed before, and is not a whole run")
_PARTIAL = _("it holds episodes that an agent took over part of the way, and is not a whole run")
_ALL = 1000  # a task that is not named would be dropped


def why_not_whole(stored: StoredRun) -> str | None:
    options = stored.run.stored_options
    if options.from_episode or any(each.from_step for each in stored.episodes):
        return _PARTIAL
    return _RERUN if options.rerun else None


def rerun_caveats(run: Run) -> list[str]:
    if not (notes := run.rerun):
        return []
    kinds = [
        (notes.missing, _("Failed before, and no longer found")),
        (notes.left_out, _("Failed before, and not selected now")),
        (notes.uncollected, _("Could not be collected before, so run these by themselves")),
        (notes.changed, _("Changed since they failed")),
        (notes.other_row, _("Played with other parameters, since their row is gone")),
    ]
    return [
        _("{subject}: {text}", subject=title, text=short_list(names, _ALL))
        for names, title in kinds
        if names
    ]
