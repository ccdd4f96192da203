"""How far a Kafka consumer's job has come with an event's subject, by its ledger."""

from landed._catch_up import LIVE, PAST, CatchUp, is_newer, supersedes
from landed._event import Event, LastSuccess
from landed._ledger import Ledger
from landed._success import Success


class Progress:
    """To be used while the subject is claimed."""

    def __init__(self, ledger: Ledger, event: Event) -> None:
        self._ledger = ledger
        self._event = event
        self._ours = Success.of(event)
        self._live = ledger.success(event, None)
        self._of_interval = ledger.success(event, event.cutoff) if event.cutoff else None

    def overtaken(self, catch_up: CatchUp | None) -> bool:
        """Whether a run for the event would put an older result over a newer one."""
        return any(done and supersedes(done, self._event, catch_up) for done in (self._live, self._of_interval))

    def last_success(self) -> LastSuccess | None:
        # Once a table has been replaced, what the job had of it says nothing of what it lacks.
        return self._live.as_last_success() if self._live and self._live.tables == self._ours.tables else None

    def note_success(self) -> None:
        event = self._event
        if event.reason in LIVE and self._follows(self._live):
            self._ledger.keep_success(event, None, self._ours)
        if event.cutoff and event.reason in LIVE | PAST and self._follows(self._of_interval):
            self._ledger.keep_success(event, event.cutoff, self._ours)

    def _follows(self, kept: Success | None) -> bool:
        # The data decides as well, since a lost store or a clock that stepped back leaves the order unknown.
        return kept is None or not (is_newer(kept, self._ours) or self._ours.has_older_data_than(kept))
