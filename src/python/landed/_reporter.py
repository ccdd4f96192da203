"""Tells the daemon how an `external` job's runs went. Reports wait in the ledger, so no job waits for the daemon."""

import logging
import threading
from collections import deque
from dataclasses import replace
from typing import Self

from landed._daemon import DaemonError, Outage
from landed._ledger import Ledger, LedgerError
from landed._runs import Report, Runs

log = logging.getLogger("landed")

_RETRY_SECONDS = 2
# For the reports that another worker of the group left in a shared ledger.
_IDLE_SECONDS = 30
_LEAVE_SECONDS = 10
# The lock that keeps a group's reports in order. No subject holds a NUL.
_SENDER = "\0reports"


class Reporter:
    def __init__(self, runs: Runs, ledger: Ledger, same_ledger: Ledger) -> None:
        ledger.prepare_reports()
        self._runs = runs
        self._ledger = ledger
        # The thread's own, since a PostgreSQL ledger that fails drops its connection, and a job's lock with it.
        self._for_sending = same_ledger
        self._thread = threading.Thread(target=self._run, name="landed-reports", daemon=True)
        self._wake = threading.Event()
        self._closing = False
        # A shared ledger also holds other workers' reports, which must not link to this one's log.
        self._started_here: deque[str] = deque(maxlen=1000)
        self._outage = Outage("Reports wait in the ledger, and jobs go on")

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        self._wake.set()
        self._thread.join(_LEAVE_SECONDS)

    def report(self, report: Report) -> None:
        if report.state == "running":
            self._started_here.append(report.event_id)
        self._ledger.keep_report(self._runs.job, report)
        self._wake.set()

    def _run(self) -> None:
        while True:
            self._wake.clear()
            last = self._closing
            sent = self._send_all()
            if last:
                self._for_sending.close()
                if not sent:
                    log.warning("Any reports that are left in the ledger will be sent by the next worker")
                return
            self._wake.wait(_IDLE_SECONDS if sent else _RETRY_SECONDS)

    def _send_all(self) -> bool:
        ledger = self._for_sending
        try:
            with ledger.claim(_SENDER) as claimed:
                while claimed and (waiting := ledger.reports(self._runs.job)):
                    for kept_at, report in waiting:
                        self._runs.deliver(self._with_link(report))
                        self._outage.end()
                        ledger.drop_report(self._runs.job, report.event_id, kept_at)
                return claimed
        except (DaemonError, LedgerError) as error:
            self._outage.note(error)
            return False

    def _with_link(self, report: Report) -> Report:
        ours = report.event_id in self._started_here.copy()
        return replace(report, url=self._runs.log_of(report.event_id)) if ours else report
