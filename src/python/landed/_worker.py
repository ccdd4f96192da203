"""Runs one job at a time: claim the subject, ask the ledger, run, write the ledger, let the offset go."""

import logging
import math
import threading
import time
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, get_args

from landed._backlog import Record
from landed._catch_up import CatchUp, work_of
from landed._event import Event
from landed._handler import Call, Failure
from landed._ledger import Ledger, LedgerError
from landed._progress import Progress
from landed._reporter import Reporter
from landed._runs import Report
from landed._topic_reader import TopicReader

GiveUp = Literal["stop", "skip"]
# A subject, and one of its pieces of work.
_Work = tuple[str, datetime | None]

log = logging.getLogger("landed")

_CLAIM_SECONDS = 1.0
_LEDGER_SECONDS = 2.0
_LONGEST_DELAY = 600.0


class JobFailed(Exception):
    """A job failed its last attempt. Its event is not committed, so the next worker starts with it."""

    def __init__(self, event: Event, attempts: int) -> None:
        super().__init__(f"The job for {event.subject} failed on attempt {attempts} of {attempts}, at event {event.id}")
        self.event = event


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
    def __init__(
        self,
        call: Call,
        ledger: Ledger,
        catch_up: CatchUp | None,
        retries: Retries,
        stop: threading.Event,
        reporter: Reporter | None,
    ) -> None:
        self._call = call
        self._ledger = ledger
        self._catch_up = catch_up
        self._retries = retries
        self._stop = stop
        self._reporter = reporter
        # By piece of work, not by id: skipping ahead must not give a broken job fresh attempts for ever.
        self._failures: Counter[_Work] = Counter()
        self._not_before: dict[_Work, float] = {}
        self._elsewhere: set[str] = set()
        # For each piece that waits for another attempt, what to report if that never comes.
        self._to_retry: dict[_Work, Report] = {}

    def run(self, reader: TopicReader) -> None:
        try:
            self._work(reader)
        finally:
            for report in self._to_retry.values():
                self._report_failure(report)

    def _work(self, reader: TopicReader) -> None:
        while not self._stop.is_set():
            if record := reader.take(self._is_due):
                try:
                    reader.settle(done=self._offer(record.event))
                except LedgerError as error:
                    log.warning("No job starts until the ledger answers. %s", error)
                    reader.settle(done=False)
                    time.sleep(_LEDGER_SECONDS)

    def _is_due(self, record: Record) -> bool:
        return self._not_before.get(self._work_of(record.event), 0) <= time.monotonic()

    def _work_of(self, event: Event) -> _Work:
        return event.subject, work_of(event, self._catch_up)

    def _offer(self, event: Event) -> bool:
        """Whether the event needs no further run."""
        work = self._work_of(event)
        self._not_before.pop(work, None)
        with self._ledger.claim(event.subject) as claimed:
            if not claimed:
                if event.subject not in self._elsewhere:
                    log.info("Another worker is running %s, so %s waits for it", event.subject, event.id)
                self._elsewhere.add(event.subject)
                self._not_before[work] = time.monotonic() + _CLAIM_SECONDS
                return False
            self._elsewhere.discard(event.subject)
            progress = Progress(self._ledger, event)
            if self._ledger.has(event.id):
                log.info("Dropping %s of %s: its job has already finished", event.id, event.subject)
                # The worker that ran it may have died between its two writes.
                progress.note_success()
                # The daemon may have lost its store since, or have been told of this job only now.
                self._report(Report(event.id, "succeeded"))
                return True
            if progress.overtaken(self._catch_up):
                log.info("Skipping %s of %s: the job has finished for a newer event", event.id, event.subject)
                return True
            self._starting(event)
            started = time.monotonic()
            try:
                failure = self._call(replace(event, last_success=progress.last_success()))
            except KeyboardInterrupt:
                self._report_failure(Report(event.id, "failed", "The worker was interrupted"))
                raise
            if failure:
                return self._failed(event, failure)
            self._remember(event, progress)
            del self._failures[work]
            log.info("Finished %s of %s in %.1f s", event.id, event.subject, time.monotonic() - started)
            return True

    def _starting(self, event: Event) -> None:
        earlier = self._to_retry.get(self._work_of(event))
        if earlier and earlier.event_id != event.id:
            # Its retry has given way to this event.
            self._report(earlier)
        self._report(Report(event.id, "running"))
        self._to_retry.pop(self._work_of(event), None)
        log.info("Starting %s of %s", event.id, event.subject)

    def _failed(self, event: Event, failure: Failure) -> bool:
        work = self._work_of(event)
        cause, trace = f"{event.id} of {event.subject} failed ({failure.summary})", failure.trace
        report = Report(event.id, "failed", failure.summary)
        again = f"landed redeliver {event.id} --to SUBSCRIBER"
        if failure.rejected and self._reporter:
            log.error("%s and asks for no retry. To run it again: %s", cause, again, exc_info=trace)
            self._report_failure(replace(report, retry=False))
            del self._failures[work]
            return True
        if self._stop.is_set():
            # The signal that stops us may be what ended the job, so this is no reason to give it up.
            log.warning("%s while stopping. It stays uncommitted and will run again", cause, exc_info=trace)
            self._report_failure(report)
            return False
        self._failures[work] += 1
        failures, attempts = self._failures[work], self._retries.attempts
        if failures < attempts:
            delay = self._retries.delay_after(failures)
            log.warning("%s on attempt %d of %d. The next is in %g s", cause, failures, attempts, delay, exc_info=trace)
            self._not_before[work] = time.monotonic() + delay
            # The daemon alerts on `failed`, so a run that will be tried again is still `running`.
            self._to_retry[work] = report
            so_far = f"Attempt {failures} of {attempts} failed ({failure.summary}), and another follows"
            self._report_failure(Report(event.id, "running", so_far))
            return False
        self._report_failure(report)
        if self._retries.give_up == "stop":
            raise JobFailed(event, attempts) from failure.error
        log.error("%s on its last attempt and is skipped. To run it again: %s", cause, again, exc_info=trace)
        del self._failures[work]
        return True

    def _remember(self, event: Event, progress: Progress) -> None:
        """A finished job is not run again because the ledger was away when it ended."""
        last_try = False
        while True:
            try:
                # The id goes first. Otherwise a repeat could be told to start from where it ended itself.
                self._ledger.add(event.id)
                progress.note_success()
                return self._report(Report(event.id, "succeeded"))
            except LedgerError as error:
                if last_try:
                    log.error("%s finished but is not in the ledger, so a repeat would run. %s", event.id, error)
                    return None
                log.warning("%s finished and is waiting to be written to the ledger. %s", event.id, error)
                last_try = self._stop.is_set()
                time.sleep(_LEDGER_SECONDS)

    def _report(self, report: Report) -> None:
        if self._reporter:
            self._reporter.report(report)

    def _report_failure(self, report: Report) -> None:
        """What follows a failure must not depend on the ledger: the event would run again, past its attempts."""
        try:
            self._report(report)
        except LedgerError as error:
            log.error("The daemon will not hear that %s failed. %s", report.event_id, error)
