"""Which event's run makes another's needless. The daemon has the same rule for its own jobs."""

from datetime import datetime
from typing import Literal

from landed._event import Event
from landed._success import Success

# Where none is given, every interval runs, and of the events without one the latest.
CatchUp = Literal["latest", "all"]

# Neither has a rerun, which is a new event with old versions, nor a reason that a later daemon may add.
LIVE = frozenset({"first-run", "advanced", "restored", "manual"})
PAST = frozenset({"backfill", "restated"})


def work_of(event: Event, catch_up: CatchUp | None) -> datetime | None:
    """Tells a subject's pieces of work apart. An event can stand in only for another of the same piece."""
    return None if catch_up == "latest" else event.cutoff


def can_skip(event: Event | Success, catch_up: CatchUp | None) -> bool:
    """Whether it may supersede another event, or be superseded."""
    if catch_up == "latest":
        return event.reason in LIVE or event.reason == "restated"
    return catch_up is None and (event.reason in LIVE or event.reason in PAST)


def supersedes(new: Event | Success, old: Event, catch_up: CatchUp | None) -> bool:
    """Whether a job run for `new` makes one for `old` needless."""
    if new.source != old.source or not (can_skip(new, catch_up) and can_skip(old, catch_up)):
        return False
    if catch_up is None:
        return new.cutoff == old.cutoff and is_newer(new, old)
    if new.reason in PAST:
        return old.reason in PAST and is_newer(new, old)
    # The intervals that a tick restates come after its own event, and have the same rows.
    return is_newer(new, old) or (old.reason in PAST and old.as_of is not None and old.as_of == new.as_of)


def is_newer(new: Event | Success, old: Event | Success) -> bool:
    """Whether `new` was certainly made after `old`.

    No single sign can be trusted: a redelivery puts an old event last on the topic, a lost store restarts
    `sequence`, a clock can step back, and a restored table's versions go down. So `sequence` and `time`
    must agree. When they do not, both jobs run: a spare run is better than a lost one.
    """
    return new.sequence > old.sequence and new.time >= old.time
