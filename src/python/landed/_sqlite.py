"""A ledger for the workers of one machine: a SQLite file, and a folder of lock files beside it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from landed._ledger import CREATE_TABLE, LedgerError, lock_key


class SqliteLedger:
    def __init__(self, path: Path, group: str) -> None:
        # Resolved now, since a job may change the working directory.
        self._path = path.resolve()
        self._group = group
        self._execute(CREATE_TABLE)

    @contextmanager
    def claim(self, subject: str) -> Iterator[bool]:
        lock = FileLock(f"{self._path}.locks/{lock_key(self._group, subject):016x}")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            pass
        except OSError as error:
            raise LedgerError(f"Cannot take a lock beside the ledger {self._path}: {error}") from error
        try:
            yield lock.is_locked
        finally:
            lock.release()

    def has(self, event_id: str) -> bool:
        sql = "SELECT 1 FROM landed_finished WHERE consumer_group = ? AND event_id = ?"
        return self._execute(sql, self._group, event_id)

    def add(self, event_id: str) -> None:
        sql = "INSERT INTO landed_finished (consumer_group, event_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._execute(sql, self._group, event_id)

    def close(self) -> None:
        """Nothing stays open: a SQLite connection must not cross a fork, and jobs fork."""

    def _execute(self, sql: str, *values: str) -> bool:
        try:
            with closing(sqlite3.connect(self._path, timeout=30, isolation_level=None)) as connection:
                return connection.execute(sql, values).fetchone() is not None
        except sqlite3.Error as error:
            raise LedgerError(f"Cannot use the ledger {self._path}: {error}") from error
