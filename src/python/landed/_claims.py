"""A worker that takes its work from the daemon: claim an attempt, confirm it, run it under a lease, and report."""

import logging
import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from landed._daemon import DaemonError, Outage, Refused
from landed._handler import Call
from landed._runs import Attempt, Report, Runs
from landed._signals import Cancelled, Signals

log = logging.getLogger("landed")

# A stop waits for the claim that is under way, so this is well below the 30 seconds that the daemon allows.
_CLAIM_SECONDS = 3
_RETRY_SECONDS = 1.0
# A renewal is also how a worker learns of a cancel, so there are more than the lease needs.
_RENEWALS_PER_LEASE = 12


class ClaimingWorker:
    def __init__(self, call: Call, runs: Runs, signals: Signals, stop: threading.Event) -> None:
        self._call = call
        self._runs = runs
        self._signals = signals
        self._stop = stop
        # The daemon tells workers apart by it, and containers can share both a host name and a process id.
        self._name = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(3)}"

    def run(self) -> None:
        log.info("Waiting for runs of %s from %s", self._runs.job, self._runs.daemon.url)
        outage = Outage("The worker keeps trying")
        accepted = False
        while not self._stop.is_set():
            try:
                # The first claim does not wait, so that the worker soon knows that its job and token are right.
                attempt = self._runs.claim(self._name, _CLAIM_SECONDS if accepted else 0)
            except DaemonError as error:
                # A refusal at the start is the user's mistake. A later one may be an edit that will be undone.
                if isinstance(error, Refused) and not accepted:
                    raise
                outage.note(error)
                time.sleep(_RETRY_SECONDS)
                continue
            accepted = True
            outage.end()
            # A claim that is never confirmed goes back to the daemon's queue, and spends no attempt.
            if attempt and not self._stop.is_set() and self._confirm(attempt):
                self._report_end(attempt, self._outcome(attempt))

    def _confirm(self, attempt: Attempt) -> bool:
        outage = Outage(f"The worker keeps trying to start {attempt.event.id}")
        while (taken := self._try(attempt, Report(attempt.event.id, "running"), outage)) is None:
            if self._stop.is_set():
                # The daemon may have taken a confirmation whose answer was lost, and would then keep the slot for us.
                self._report_end(attempt, Report(attempt.event.id, "failed", "The worker stopped before the job began"))
                return False
        return taken

    def _outcome(self, attempt: Attempt) -> Report:
        event = attempt.event
        log.info("Starting %s of %s, attempt %d", event.id, event.subject, attempt.number)
        started = time.monotonic()
        try:
            with self._renewing(attempt):
                failure = self._call(event)
        except Cancelled:
            log.warning("Stopped %s of %s", event.id, event.subject)
            return Report(event.id, "failed", "The worker stopped the job, as the daemon asked")
        except KeyboardInterrupt:
            self._report_end(attempt, Report(event.id, "failed", "The worker was interrupted"))
            raise
        if failure is None:
            log.info("Finished %s of %s in %.1f s", event.id, event.subject, time.monotonic() - started)
            return Report(event.id, "succeeded")
        verb = "was rejected" if failure.rejected else "failed"
        log.error("%s of %s %s (%s)", event.id, event.subject, verb, failure.summary, exc_info=failure.trace)
        return Report(event.id, "failed", failure.summary, retry=not failure.rejected)

    def _report_end(self, attempt: Attempt, report: Report) -> None:
        """Repeats it until the daemon answers, even after a stop, since the run keeps its slot until then."""
        outage = Outage(f"The worker keeps trying to report {report.state} for {report.event_id}")
        told = False
        try:
            while self._try(attempt, report, outage) is None:
                if self._stop.is_set() and not told:
                    log.warning("The worker stops once the daemon has its report. A further signal ends it now")
                    told = True
        except KeyboardInterrupt:
            log.error(
                "The daemon may not have heard %s for %s. Look at: landed runs --job %s",
                report.state,
                report.event_id,
                self._runs.job,
            )
            raise

    def _try(self, attempt: Attempt, report: Report, outage: Outage) -> bool | None:
        """Whether the daemon took the report. None, after a pause, if it should be asked again."""
        try:
            taken = self._runs.deliver(report, attempt)
        except DaemonError as error:
            outage.note(error)
            time.sleep(_RETRY_SECONDS)
            return None
        outage.end()
        return taken

    @contextmanager
    def _renewing(self, attempt: Attempt) -> Iterator[None]:
        """Keeps the attempt's lease, and raises `Cancelled` if the daemon takes the attempt away."""
        ended, interrupted = threading.Event(), threading.Event()
        threading.Thread(
            target=self._renew, args=(attempt, ended, interrupted), name="landed-lease", daemon=True
        ).start()
        try:
            yield
        finally:
            ended.set()
        if interrupted.is_set():
            # A training loop may catch the interrupt and return, with half a model.
            raise Cancelled

    def _renew(self, attempt: Attempt, ended: threading.Event, interrupted: threading.Event) -> None:
        outage = Outage("The job goes on")
        while not ended.wait(attempt.lease_seconds / _RENEWALS_PER_LEASE):
            try:
                self._runs.report(Report(attempt.event.id, "running"), attempt)
                outage.end()
            except DaemonError as error:
                if ended.is_set():
                    return
                if isinstance(error, Refused) and error.status == 409:
                    log.warning("The daemon asks to stop %s: %s", attempt.event.id, error)
                    if self._signals.active:
                        interrupted.set()
                        self._signals.cancel(ended)
                    else:
                        log.warning("A handler can be interrupted only on the main thread, so it runs to its end")
                    return
                outage.note(error)
