"""What a group of workers remembers and shares."""

import hashlib
import time
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from typing import Any

from landed._runs import Report, printable

_FINISHED = """(
    consumer_group TEXT NOT NULL,
    event_id TEXT NOT NULL,
    finished_at TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (consumer_group, event_id))"""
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
    """The ids whose jobs have finished, a lock for each subject, and the reports that the daemon has yet to hear.

    Groups do not see each other's.
    """

    def __init__(self, group: str) -> None:
        self._group = group
        self._create("landed_finished", _FINISHED)

    @abstractmethod
    def claim(self, subject: str) -> AbstractContextManager[bool]:
        """Holds the subject, or gives False if another worker does. A claim ends with its process: none expires."""

    def has(self, event_id: str) -> bool:
        sql = "SELECT 1 FROM landed_finished WHERE consumer_group = ? AND event_id = ?"
        return bool(self._execute(sql, self._group, event_id))

    def add(self, event_id: str) -> None:
        sql = "INSERT INTO landed_finished (consumer_group, event_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._execute(sql, self._group, event_id)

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


def lock_key(group: str, subject: str) -> int:
    """63 bits, which fit an advisory lock and a file's name."""
    return int.from_bytes(hashlib.sha256(f"{group}\0{subject}".encode()).digest()[:8]) >> 1
