"""Verifies a webhook, queues it on disk and answers at once; the job runs afterwards.

WEBHOOK_SECRET=whsec_... PORT=8000 python webhook_receiver.py
"""

import logging
import os
import sqlite3
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import landed

log = logging.getLogger("receiver")

SECRET = os.environ.get("WEBHOOK_SECRET", "")
LARGEST_BODY = 1 << 20


def job(event: landed.Event) -> None:
    log.info("Running %s for %s", event.id, ", ".join(table.name for table in event.tables))


def inbox(sql: str, *values: object) -> list[Any]:
    with closing(sqlite3.connect("inbox.db", isolation_level=None)) as connection:
        return connection.execute(sql, values).fetchall()


class Receiver(BaseHTTPRequestHandler):
    timeout = 10

    def do_POST(self) -> None:
        self.send_response(self.accept())
        self.end_headers()

    def accept(self) -> int:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > LARGEST_BODY:
            return 400
        try:
            event = landed.verify(self.headers, self.rfile.read(int(length)), SECRET)
        except landed.InvalidSignature as error:
            log.warning("Refused: %s. Is WEBHOOK_SECRET one of the subscriber's secrets?", error)
            return 401
        except landed.InvalidEvent:
            return 400
        if isinstance(event, landed.Event):
            # Landed stops retrying at a 2xx, so the event is on disk first. The key drops repeats.
            inbox("INSERT OR IGNORE INTO inbox (id, body) VALUES (?, ?)", event.id, event.raw)
        return 204


def work() -> None:
    while True:
        for event_id, body in inbox("SELECT id, body FROM inbox WHERE state = 'waiting' ORDER BY rowid"):
            try:
                job(landed.Event.parse(body))
                inbox("UPDATE inbox SET state = 'finished' WHERE id = ?", event_id)
            except Exception:
                log.exception("%s failed. `landed redeliver` runs it again", event_id)
                inbox("DELETE FROM inbox WHERE id = ?", event_id)
        time.sleep(0.5)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO)
    with suppress(landed.InvalidSignature):
        landed.verify({}, b"", SECRET)  # An unusable secret fails here, and not at the first event.
    inbox("CREATE TABLE IF NOT EXISTS inbox (id TEXT PRIMARY KEY, body BLOB, state TEXT DEFAULT 'waiting')")
    server = ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("PORT", "8000"))), Receiver)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    log.info("Listening on http://127.0.0.1:%d", server.server_port)
    work()
