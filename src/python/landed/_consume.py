"""Puts a subscription, a ledger and a worker together."""

import logging
import os
import signal
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from landed._backlog import CatchUp
from landed._feed import Feed
from landed._ledger import Ledger, LedgerError
from landed._sqlite import SqliteLedger
from landed._subscription import Subscription
from landed._worker import GiveUp, Handler, Retries, Worker

log = logging.getLogger("landed")

DEFAULT_LEDGER = "landed-ledger.db"
_ECHO_SECONDS = 1


def consume(
    handler: Handler,
    *,
    bootstrap_servers: str | Iterable[str] | None = None,
    topic: str,
    group: str | None = None,
    triggers: str | Iterable[str] = "*",
    source: str | None = None,
    catch_up: CatchUp = "latest",
    ledger: str | os.PathLike[str] = DEFAULT_LEDGER,
    attempts: int = 3,
    retry_delay: float = 30,
    give_up: GiveUp = "stop",
    kafka: Mapping[str, Any] | None = None,
    stop: threading.Event | None = None,
) -> None:
    """Calls `handler` for each event, on this thread and one at a time, until it is stopped.

    The handler may take hours. Its event is committed only after it returns.

    Args:
        group: The Kafka consumer group. Give each job its own.
        triggers: Names of the triggers to run for; `*` matches any text.
        catch_up: `latest` skips ahead to each subject's newest waiting event, `all` runs every one.
        ledger: Where finished ids are kept: a SQLite file, or a `postgresql://` URL for several machines.
        attempts: How many times in a row a subject's job may fail.
        retry_delay: Seconds before the second attempt. It doubles, up to ten minutes.
        give_up: After the last attempt, `stop` raises `JobFailed` and `skip` logs it and goes on.
        kafka: Further librdkafka properties, such as TLS and SASL.
        stop: Set it to return once the running job ends. On the main thread, SIGTERM and SIGINT set it.
    """
    if not callable(handler):
        raise TypeError(f"The handler must be a function of the event, not {type(handler).__name__}")
    subscription = Subscription(
        bootstrap_servers=bootstrap_servers,
        topic=topic,
        group=group,
        triggers=triggers,
        source=source,
        catch_up=catch_up,
        kafka=kafka,
    )
    retries = Retries(attempts, retry_delay, give_up)
    stop = stop or threading.Event()
    with (
        closing(open_ledger(ledger, subscription.group)) as finished,
        _stopping_on_signal(stop),
        Feed(subscription) as feed,
    ):
        Worker(handler, finished, retries, stop).run(feed)


def open_ledger(location: str | os.PathLike[str], group: str) -> Ledger:
    text = os.fspath(location)
    if text.startswith(("postgresql://", "postgres://")):
        try:
            from landed._postgres import PostgresLedger
        except ImportError as error:
            raise LedgerError("A PostgreSQL ledger needs the package's [postgres] extra") from error
        return PostgresLedger(text, group)
    if "://" in text or text.startswith("jdbc:") or text in ("", ":memory:"):
        raise ValueError("The ledger must be a file's path or a postgresql:// URL")
    return SqliteLedger(Path(text), group)


@contextmanager
def _stopping_on_signal(stop: threading.Event) -> Iterator[None]:
    """The first signal lets the job end; a second interrupts it."""
    owner = os.getpid()
    heard: list[float] = []

    def handle(number: int, _: object) -> None:
        if os.getpid() != owner:
            # A process that the job forked inherits this handler, and its pool ends it with SIGTERM.
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        now = time.monotonic()
        # Wrappers such as `timeout` deliver one signal twice: to their child, and to its process group.
        if heard and now - heard[-1] < _ECHO_SECONDS:
            return
        heard.append(now)
        if len(heard) > 1:
            raise KeyboardInterrupt
        stop.set()
        log.info("Stopping once no job is running. A second signal interrupts the job")

    on_main_thread = threading.current_thread() is threading.main_thread()
    previous = {number: signal.signal(number, handle) for number in (signal.SIGTERM, signal.SIGINT) if on_main_thread}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler or signal.SIG_DFL)
