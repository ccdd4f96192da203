"""A ledger for workers on several machines: a PostgreSQL table, and advisory locks."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from landed._ledger import Ledger, LedgerError, short_hash

# The connection that holds a claim is silent for as long as the job runs. It must outlive that, and
# each end must learn within about a minute that the other's machine is gone.
_CLIENT_SETTINGS = {"connect_timeout": 10, "keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
_SERVER_SETTINGS = """
    SELECT set_config(name, wanted, false)
    FROM (VALUES ('tcp_keepalives_idle', '30'), ('tcp_keepalives_interval', '10'), ('tcp_keepalives_count', '3'),
                 ('idle_session_timeout', '0')) AS settings (name, wanted)
    WHERE current_setting(name, true) IS NOT NULL"""


class PostgresLedger(Ledger):
    def __init__(self, url: str, group: str) -> None:
        self._settings: dict[str, Any] = _CLIENT_SETTINGS | _parse(url)
        self._connection: psycopg.Connection | None = None
        super().__init__(group)

    @contextmanager
    def claim(self, subject: str) -> Iterator[bool]:
        [(claimed,)] = self._execute("SELECT pg_try_advisory_lock(?)", short_hash(self._group, subject))
        try:
            yield claimed
        finally:
            if claimed:
                # A failure closes the connection, which releases the lock as well.
                with suppress(LedgerError):
                    self._execute("SELECT pg_advisory_unlock(?)", short_hash(self._group, subject))

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _create(self, table: str, columns: str) -> None:
        # CREATE needs its privilege even when the table exists, and fails if two sessions run it at once.
        if self._execute("SELECT 1 WHERE to_regclass(?) IS NULL", table):
            create = f"CREATE TABLE IF NOT EXISTS {table} {columns}"
            try:
                self._execute(f"DO $$ BEGIN PERFORM pg_advisory_xact_lock({short_hash('', '')}); {create}; END $$")
            except LedgerError as error:
                raise LedgerError(f"{error}\nIt needs a table that an owner can make with: {create}") from None

    def _execute(self, sql: str, *values: object) -> list[Any]:
        """On a new connection, if the last one failed."""
        try:
            if self._connection is None:
                self._connection = psycopg.connect(autocommit=True, **self._settings)
                self._connection.execute(_SERVER_SETTINGS)
            cursor = self._connection.execute(sql.replace("?", "%s"), values or None)
            return cursor.fetchall() if cursor.description else []
        except psycopg.Error as error:
            self.close()
            raise LedgerError(f"Cannot use the PostgreSQL ledger: {error}") from None


def _parse(url: str) -> dict[str, Any]:
    """libpq's own complaints quote the URL, and it takes what follows a password's bare @ for the host."""
    with suppress(psycopg.Error):
        settings = conninfo_to_dict(url)
        if "@" not in f"{settings.get('host')}{settings.get('port')}{settings.get('dbname')}":
            return settings
    raise ValueError("The ledger is not a valid PostgreSQL URL. Special characters in it must be percent-encoded")
