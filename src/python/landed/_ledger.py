"""What a group of workers remembers and shares."""

import hashlib
import time
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any

from landed._event import Event
from landed._fields import InvalidEvent
from landed._runs import Report, printable
from landed._success import Success

_FINISHED = """(
    consumer_group TEXT NOT NULL,
    event_id TEXT NOT NULL,
    finished_at TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (consumer_group, event_id))"""
# A subject has a row for each interval, and one with an empty interval_end for its last live success. The key is a
# digest of the account and the subject, which can be too long for an index. The subject is there for people.
_SUCCESSES = """(
    consumer_group TEXT NOT NULL,
    subject_key BIGINT NOT NULL,
    interval_end TEXT NOT NULL,
    subject TEXT NOT NULL,
    success TEXT NOT NULL,
    PRIMARY KEY (consumer_group, subject_key, interval_end))"""
_REPORTS = """(
    consumer_group TEXT NOT NULL,
    job TEXT NOT NULL,
    event_id TEXT NOT NULL,
    state TEXT NOT NULL,
    message TEXT,
    retry BOOLEAN NOT NULL,
    kept_at_ns BIGINT NOT NULL,
    PRIMARY KEY (consumer_group, job, event_id))"""


class LedgerError(Exception):
    """The ledger cannot be opened, read or written."""


class Ledger(ABC):
    """The ids that have finished, each subject's lock and newest successes, and reports that wait for the daemon.

    Groups do not see each other's.
    """

    def __init__(self, group: str) -> None:
        self._group = group
        self._create("landed_finished", _FINISHED)
        self._create("landed_successes", _SUCCESSES)

    @abstractmethod
    def claim(self, subject: str) -> AbstractContextManager[bool]:
        """Holds the subject, or gives False if another worker does. A claim ends with its process: none expires."""

    def has(self, event_id: str) -> bool:
        sql = "SELECT 1 FROM landed_finished WHERE consumer_group = ? AND event_id = ?"
        return bool(self._execute(sql, self._group, event_id))

    def add(self, event_id: str) -> None:
        sql = "INSERT INTO landed_finished (consumer_group, event_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._execute(sql, self._group, event_id)

    def success(self, event: Event, interval_end: datetime | None) -> Success | None:
        """The newest for an interval of the event's subject or, with None, the subject's newest live one."""
        sql = "SELECT success FROM landed_successes WHERE consumer_group = ? AND subject_key = ? AND interval_end = ?"
        rows = self._execute(sql, *self._success_key(event, interval_end))
        try:
            return Success.parse(rows[0][0]) if rows else None
        except InvalidEvent as error:
            raise LedgerError(f"A row of landed_successes for {event.subject} is damaged. Delete it: {error}") from None

    def keep_success(self, event: Event, interval_end: datetime | None, success: Success) -> None:
        sql = """
            INSERT INTO landed_successes (consumer_group, subject_key, interval_end, subject, success)
            VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (consumer_group, subject_key, interval_end) DO UPDATE SET success = excluded.success"""
        self._execute(sql, *self._success_key(event, interval_end), event.subject, success.text())

    def _success_key(self, event: Event, interval_end: datetime | None) -> tuple[str, int, str]:
        return self._group, short_hash(event.source, event.subject), interval_end.isoformat() if interval_end else ""

    def prepare_reports(self) -> None:
        """A step of its own, so that a worker that reports nothing needs no right to create this table."""
        self._create("landed_reports", _REPORTS)

    def keep_report(self, job: str, report: Report) -> None:
        """It replaces an earlier report on the same event that has not been sent."""
        sql = """
            INSERT INTO landed_reports (consumer_group, job, event_id, state, message, retry, kept_at_ns)
            VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (consumer_group, job, event_id) DO UPDATE
            SET state = excluded.state, message = excluded.message, retry = excluded.retry,
                kept_at_ns = excluded.kept_at_ns"""
        message = report.message and printable(report.message)
        self._execute(sql, self._group, job, report.event_id, report.state, message, report.retry, time.time_ns())

    def reports(self, job: str) -> list[tuple[int, Report]]:
        """The oldest reports, each with the time that `drop_report` needs."""
        sql = """
            SELECT kept_at_ns, event_id, state, message, retry FROM landed_reports
            WHERE consumer_group = ? AND job = ? ORDER BY kept_at_ns LIMIT 100"""
        rows = self._execute(sql, self._group, job)
        return [(kept, Report(event_id, state, message, bool(retry))) for kept, event_id, state, message, retry in rows]

    def drop_report(self, job: str, event_id: str, kept_at_ns: int) -> None:
        """A report that has replaced it in the meantime stays."""
        sql = "DELETE FROM landed_reports WHERE consumer_group = ? AND job = ? AND event_id = ? AND kept_at_ns = ?"
        self._execute(sql, self._group, job, event_id, kept_at_ns)

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _create(self, table: str, columns: str) -> None: ...

    @abstractmethod
    def _execute(self, sql: str, *values: object) -> list[Any]:
        """Runs and commits a statement that has a ? for each value, and gives its rows."""


def short_hash(scope: str, name: str) -> int:
    """63 bits, which fit an advisory lock, a column and a file's name."""
    return int.from_bytes(hashlib.sha256(f"{scope}\0{name}".encode(errors="surrogatepass")).digest()[:8]) >> 1
