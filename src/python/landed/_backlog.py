"""The events that wait for their job, and the order in which they get it."""

import logging
from collections import Counter, OrderedDict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from landed._catch_up import PAST, CatchUp, can_skip, supersedes, work_of
from landed._event import Event

log = logging.getLogger("landed")


@dataclass(frozen=True, slots=True)
class Record:
    event: Event
    partition: int
    offset: int


# Pieces of work, each with its records. Those of one piece never pass each other, or an older result could come last.
_Line = OrderedDict[datetime | None, list[Record]]


@dataclass(slots=True)
class _Lines:
    live: _Line = field(default_factory=OrderedDict)
    past: _Line = field(default_factory=OrderedDict)

    def __iter__(self) -> Iterator[Record]:
        return (record for line in (self.live, self.past) for piece in line.values() for record in piece)


class Backlog:
    """Subjects take turns, so a busy one starves no other. A subject's past intervals wait while a live one is ready.

    With `latest` a subject's events are all one piece of work, so a backfill keeps its place among them.
    """

    def __init__(self, catch_up: CatchUp | None) -> None:
        self._catch_up = catch_up
        self._subjects: dict[str, _Lines] = {}
        self._size = 0
        self._skipped: Counter[str] = Counter()

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Record]:
        return (record for lines in self._subjects.values() for record in lines)

    def add(self, record: Record, *, first: bool = False) -> None:
        event = record.event
        lines, work = self._subjects.setdefault(event.subject, _Lines()), work_of(event, self._catch_up)
        if event.reason not in PAST and work in lines.past:
            lines.live[work] = lines.past.pop(work)
        line = lines.past if event.reason in PAST and work not in lines.live else lines.live
        piece = line.setdefault(work, [])
        if first:
            line.move_to_end(work, last=False)
        before = len(piece)
        if not can_skip(event, self._catch_up) or self._make_way(piece, event):
            piece.insert(0 if first else len(piece), record)
        self._size += len(piece) - before
        self._skipped[event.subject] += before + 1 - len(piece)

    def take(self, ready: Callable[[Record], bool]) -> Record | None:
        """Removes the first record that heads a line and is ready. The rest of its subject goes to the back."""
        for subject, lines in self._subjects.items():
            for line in filter(None, (lines.live, lines.past)):
                work, piece = next(iter(line.items()))
                if ready(piece[0]):
                    record = piece.pop(0)
                    if not piece:
                        del line[work]
                    self._end_turn(subject, record)
                    return record
        return None

    def forget(self, partitions: Container[int]) -> None:
        kept = [record for record in self if record.partition not in partitions]
        self._subjects, self._size = {}, 0
        for record in kept:
            self.add(record)

    def _end_turn(self, subject: str, taken: Record) -> None:
        lines = self._subjects.pop(subject)
        if lines.live or lines.past:
            self._subjects[subject] = lines
        self._size -= 1
        if skipped := self._skipped.pop(subject, 0):
            log.info("Skipping ahead to %s of %s. Older events passed over: %d", taken.event.id, subject, skipped)

    def _make_way(self, piece: list[Record], event: Event) -> bool:
        """Removes what `event` supersedes, and says whether it is needed itself."""
        if any(supersedes(waiting.event, event, self._catch_up) for waiting in piece):
            log.debug("Skipping %s of %s: a newer event is waiting", event.id, event.subject)
            return False
        for old in [waiting for waiting in piece if supersedes(event, waiting.event, self._catch_up)]:
            log.debug("Skipping %s of %s for the newer %s", old.event.id, event.subject, event.id)
            piece.remove(old)
        return True
