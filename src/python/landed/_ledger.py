"""What a group of workers remembers and shares."""

import hashlib
from contextlib import AbstractContextManager
from typing import Protocol


class LedgerError(Exception):
    """The ledger cannot be opened, read or written."""


class Ledger(Protocol):
    """The ids whose jobs have finished, and a lock for each subject. Groups do not see each other's."""

    def claim(self, subject: str) -> AbstractContextManager[bool]:
        """Holds the subject, or gives False if another worker does. A claim ends with its process: none expires."""

    def has(self, event_id: str) -> bool: ...

    def add(self, event_id: str) -> None: ...

    def close(self) -> None: ...


CREATE_TABLE = """
    CREATE TABLE IF NOT EXISTS landed_finished (
        consumer_group TEXT NOT NULL,
        event_id TEXT NOT NULL,
        finished_at TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT CURRENT_TIMESTAMP,
        PRIMARY KEY (consumer_group, event_id)
    )"""


def lock_key(group: str, subject: str) -> int:
    """63 bits, which fit an advisory lock and a file's name."""
    return int.from_bytes(hashlib.sha256(f"{group}\0{subject}".encode()).digest()[:8]) >> 1
