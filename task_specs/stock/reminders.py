"""A reminder names its event only by id, which differs from phone to phone."""

from pytest_mobile_agent import Phone

CALENDAR = "content://com.android.calendar"


def of_fencing_drills(phone: Phone) -> list[str]:
    """The minutes of each reminder of the series."""
    series = "deleted = 0 AND title = 'Fencing drills' AND rrule LIKE '%WEEKLY%'"
    return [
        minutes
        for event in phone.content.ids(f"{CALENDAR}/events", series)
        for minutes in phone.content.rows(f"{CALENDAR}/reminders", f"event_id = {event}", "minutes")
    ]
