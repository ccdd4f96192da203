"""The events that wait for their job, and the rule for skipping ahead."""

import logging
from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from typing import Literal

from landed._event import Event

CatchUp = Literal["latest", "all"]

log = logging.getLogger("landed")

# Not a rerun, which is a new event with old versions, nor a reason that a later daemon may add.
_STATE_REASONS = frozenset({"first-run", "advanced", "restored", "manual"})


@dataclass(frozen=True, slots=True)
class Record:
    event: Event
    partition: int
    offset: int


def supersedes(new: Event, old: Event) -> bool:
    """Whether a job run for `new` makes one for `old` needless.

    No single sign can be trusted: a redelivery puts an old event last on the topic, a lost store restarts
    `sequence`, a clock can step back, and a restored table's versions go down. So `sequence` and `time`
    must agree. When they do not, both jobs run: a spare run is better than a lost one.
    """
    return (
        new.source == old.source
        and {new.reason, old.reason} <= _STATE_REASONS
        and new.sequence > old.sequence
        and new.time >= old.time
    )


class Backlog:
    """One line of records for each subject. The lines take turns, so a busy subject starves no other."""

    def __init__(self, catch_up: CatchUp) -> None:
        self._skip_ahead = catch_up == "latest"
        self._lines: dict[str, list[Record]] = {}
        self._size = 0
        self._skipped: Counter[str] = Counter()

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Record]:
        return (record for line in self._lines.values() for record in line)

    def add(self, record: Record, *, first: bool = False) -> None:
        line = self._lines.setdefault(record.event.subject, [])
        before = len(line)
        if not self._skip_ahead or _make_way(line, record.event):
            line.insert(0 if first else len(line), record)
        self._size += len(line) - before
        self._skipped[record.event.subject] += before + 1 - len(line)

    def take(self, ready: Callable[[Record], bool]) -> Record | None:
        """Removes the first record that heads its line and is ready. The rest of that line goes to the back."""
        subject = next((subject for subject, line in self._lines.items() if ready(line[0])), None)
        if subject is None:
            return None
        line = self._lines.pop(subject)
        record = line.pop(0)
        if line:
            self._lines[subject] = line
        self._size -= 1
        if skipped := self._skipped.pop(subject, 0):
            log.info("Skipping ahead to %s of %s. Older events passed over: %d", record.event.id, subject, skipped)
        return record

    def forget(self, partitions: Container[int]) -> None:
        lines = {subject: [r for r in line if r.partition not in partitions] for subject, line in self._lines.items()}
        self._lines = {subject: line for subject, line in lines.items() if line}
        self._size = sum(map(len, self._lines.values()))


def _make_way(line: list[Record], event: Event) -> bool:
    """Removes what `event` supersedes, and says whether it is needed itself."""
    if any(supersedes(waiting.event, event) for waiting in line):
        log.debug("Skipping %s of %s: a newer event is waiting", event.id, event.subject)
        return False
    for old in [waiting for waiting in line if supersedes(event, waiting.event)]:
        log.debug("Skipping %s of %s for the newer %s", old.event.id, event.subject, event.id)
        line.remove(old)
    return True
