"""A ledger for the workers of one machine: a SQLite file, and a folder of lock files beside it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from landed._ledger import Ledger, LedgerError, short_hash


class SqliteLedger(Ledger):
    def __init__(self, path: Path, group: str) -> None:
        # Resolved now, since a job may change the working directory.
        self._path = path.resolve()
        super().__init__(group)

    @contextmanager
    def claim(self, subject: str) -> Iterator[bool]:
        lock = FileLock(f"{self._path}.locks/{short_hash(self._group, subject):016x}")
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

    def close(self) -> None:
        """Nothing stays open: a SQLite connection must not cross a fork, and jobs fork."""

    def _create(self, table: str, columns: str) -> None:
        self._execute(f"CREATE TABLE IF NOT EXISTS {table} {columns}")

    def _execute(self, sql: str, *values: object) -> list[Any]:
        try:
            with closing(sqlite3.connect(self._path, timeout=30, isolation_level=None)) as connection:
                return connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise LedgerError(f"Cannot use the ledger {self._path}: {error}") from error
