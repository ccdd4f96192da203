"""Writes each day's orders to a file of its own, from the rows that Landed checked.

    triggers:
      orders: {tables: [shop.gold.orders], timezone: Europe/Berlin, cutoff: "00:00", snapshot: true}
    jobs:
      export: {triggers: [orders], worker: {}}

It needs snowflake-connector-python, and logs in with the default connection of Snowflake's connections.toml.

    python daily_export.py
"""

import csv
import logging
from pathlib import Path

import snowflake.connector

import landed


def export(event: landed.Event) -> None:
    day = event.interval
    if day is None:
        raise landed.Reject("This job needs an interval. Give its trigger a cutoff")
    orders = event.table("shop.gold.orders")

    # A day runs again when it is retried, backfilled or restated, so its file is replaced whole, in one step.
    draft = Path("orders", f"{day.date}.draft")
    draft.parent.mkdir(exist_ok=True)
    with snowflake.connector.connect() as connection, draft.open("w", newline="", encoding="utf-8") as file:
        # `snapshot` is the table at the event's as_of. ordered_at is a TIMESTAMP_TZ or a TIMESTAMP_LTZ.
        cursor = connection.cursor()
        cursor.execute(
            f"""SELECT id, amount FROM {orders.snapshot}
                WHERE ordered_at >= %s::TIMESTAMP_TZ AND ordered_at < %s::TIMESTAMP_TZ ORDER BY id""",
            (day.start.isoformat(), day.end.isoformat()),
        )
        writer = csv.writer(file)
        writer.writerow(["id", "amount"])
        writer.writerows(cursor)
    draft.replace(draft.with_suffix(".csv"))


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO)
    landed.consume(export, job="export")
