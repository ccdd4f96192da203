"""Runs one job at a time: claim the subject, ask the ledger, run, write the ledger, let the offset go."""

import asyncio
import inspect
import logging
import math
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

from landed._backlog import Record
from landed._event import Event
from landed._feed import Feed
from landed._ledger import Ledger, LedgerError

Handler = Callable[[Event], object]
GiveUp = Literal["stop", "skip"]

log = logging.getLogger("landed")

_CLAIM_SECONDS = 1.0
_LEDGER_SECONDS = 2.0
_LONGEST_DELAY = 600.0


class JobFailed(Exception):
    """A job failed its last attempt. Its event is not committed, so the next worker starts with it."""

    def __init__(self, event: Event, attempts: int) -> None:
        super().__init__(f"The job for {event.subject} failed on attempt {attempts} of {attempts}, at event {event.id}")
        self.event = event


class CommandFailed(Exception):
    """A job that ran as a process failed. It has told its own story, so no traceback of ours is logged."""


@dataclass(frozen=True)
class Retries:
    attempts: int
    delay: float
    give_up: GiveUp

    def __post_init__(self) -> None:
        if self.attempts < 1:
            raise ValueError(f"attempts must be at least 1, not {self.attempts}")
        if not (isinstance(self.delay, int | float) and 0 <= self.delay < math.inf):
            raise ValueError(f"retry_delay must be zero or more seconds, as a number, not {self.delay!r}")
        if self.give_up not in get_args(GiveUp):
            raise ValueError(f"give_up must be 'stop' or 'skip', not {self.give_up!r}")

    def delay_after(self, failures: int) -> float:
        return min(self.delay * 2.0 ** min(failures - 1, 30), max(self.delay, _LONGEST_DELAY))


class Worker:
    def __init__(self, handler: Handler, ledger: Ledger, retries: Retries, stop: threading.Event) -> None:
        self._handler = handler
        self._ledger = ledger
        self._retries = retries
        self._stop = stop
        # By subject, not by id: skipping ahead must not give a broken job fresh attempts for ever.
        self._failures: Counter[str] = Counter()
        self._not_before: dict[str, float] = {}
        self._elsewhere: set[str] = set()

    def run(self, feed: Feed) -> None:
        while not self._stop.is_set():
            if record := feed.take(self._is_due):
                try:
                    feed.settle(done=self._offer(record.event))
                except LedgerError as error:
                    log.warning("No job starts until the ledger answers. %s", error)
                    feed.settle(done=False)
                    time.sleep(_LEDGER_SECONDS)

    def _is_due(self, record: Record) -> bool:
        return self._not_before.get(record.event.subject, 0) <= time.monotonic()

    def _offer(self, event: Event) -> bool:
        """Whether the event needs no further run."""
        with self._ledger.claim(event.subject) as claimed:
            if not claimed:
                if event.subject not in self._elsewhere:
                    log.info("Another worker is running %s, so %s waits for it", event.subject, event.id)
                self._elsewhere.add(event.subject)
                self._not_before[event.subject] = time.monotonic() + _CLAIM_SECONDS
                return False
            self._elsewhere.discard(event.subject)
            if self._ledger.has(event.id):
                log.info("Dropping %s of %s: its job has already finished", event.id, event.subject)
                return True
            log.info("Starting %s of %s", event.id, event.subject)
            started = time.monotonic()
            try:
                _call(self._handler, event)
            except (Exception, SystemExit) as error:
                return self._failed(event, error)
            self._remember(event)
            del self._failures[event.subject]
            log.info("Finished %s of %s in %.1f s", event.id, event.subject, time.monotonic() - started)
            return True

    def _failed(self, event: Event, error: BaseException) -> bool:
        trace = None if isinstance(error, CommandFailed) else error
        cause = f"{event.id} of {event.subject} failed ({error if trace is None else type(error).__name__})"
        if self._stop.is_set():
            # The signal that stops us may be what ended the job, so this is no reason to give it up.
            log.warning("%s while stopping. It stays uncommitted and will run again", cause, exc_info=trace)
            return False
        self._failures[event.subject] += 1
        failures, attempts = self._failures[event.subject], self._retries.attempts
        if failures < attempts:
            delay = self._retries.delay_after(failures)
            log.warning("%s on attempt %d of %d. The next is in %g s", cause, failures, attempts, delay, exc_info=trace)
            self._not_before[event.subject] = time.monotonic() + delay
            return False
        if self._retries.give_up == "stop":
            raise JobFailed(event, attempts) from error
        again = f"landed redeliver {event.id} --to SUBSCRIBER"
        log.error("%s on its last attempt and is skipped. To run it again: %s", cause, again, exc_info=trace)
        del self._failures[event.subject]
        return True

    def _remember(self, event: Event) -> None:
        """A finished job is not run again because the ledger was away when it ended."""
        last_try = False
        while True:
            try:
                return self._ledger.add(event.id)
            except LedgerError as error:
                if last_try:
                    log.error("%s finished but is not in the ledger, so a repeat would run. %s", event.id, error)
                    return None
                log.warning("%s finished and is waiting to be written to the ledger. %s", event.id, error)
                last_try = self._stop.is_set()
                time.sleep(_LEDGER_SECONDS)


def _call(handler: Handler, event: Event) -> None:
    try:
        result = handler(event)
        if inspect.iscoroutine(result):
            asyncio.run(result)
        elif inspect.isgenerator(result) or inspect.isasyncgen(result):
            raise TypeError("The handler is a generator, so calling it ran nothing")
    except SystemExit as ended:
        # A script's main() often ends in sys.exit(0).
        if ended.code not in (0, None):
            raise
