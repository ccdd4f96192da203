"""Keeps a copy of the orders in SQLite, and reads only the rows that have changed since this job last succeeded.

It does not notice a row that was deleted.

    triggers:
      order-changes: {tables: [shop.gold.orders], snapshot: true}
    jobs:
      copy: {triggers: [order-changes], worker: {}}

It needs snowflake-connector-python, and logs in with the default connection of Snowflake's connections.toml.

    python incremental_copy.py
"""

import logging
import sqlite3
from contextlib import closing
from datetime import timedelta

import snowflake.connector

import landed

# A row's updated_at is set before its transaction commits. This must be longer than any such transaction takes.
OVERLAP = timedelta(minutes=10)


def copy(event: landed.Event) -> None:
    # Not previous_data_timestamp: the previous event's run may have failed, or have been skipped.
    since = event.last_success.data_timestamp if event.last_success else None
    query = f"SELECT id, status FROM {event.table('shop.gold.orders').snapshot}"

    with snowflake.connector.connect() as connection, closing(sqlite3.connect("orders.db")) as local, local:
        local.execute("CREATE TABLE IF NOT EXISTS orders (id INTEGER PRIMARY KEY, status TEXT)")
        cursor = connection.cursor()
        if since is None:
            # This is a first run, or the table was replaced.
            local.execute("DELETE FROM orders")
            cursor.execute(query)
        else:
            cursor.execute(f"{query} WHERE updated_at >= %s::TIMESTAMP_TZ", ((since - OVERLAP).isoformat(),))
        # A row may come twice, so it replaces the one with its key.
        local.executemany("INSERT OR REPLACE INTO orders VALUES (?, ?)", cursor)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO)
    landed.consume(copy, job="copy")
