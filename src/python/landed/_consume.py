"""Puts a worker together: one that reads Kafka and keeps a ledger, or one that claims from the daemon."""

import os
import threading
from collections.abc import Iterable, Mapping
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from landed._catch_up import CatchUp
from landed._claims import ClaimingWorker
from landed._daemon import Daemon
from landed._handler import Handler, call
from landed._ledger import Ledger, LedgerError
from landed._reporter import Reporter
from landed._runs import Runs
from landed._signals import Signals
from landed._sqlite import SqliteLedger
from landed._subscription import Subscription
from landed._topic_reader import TopicReader
from landed._worker import GiveUp, Retries, Worker


def consume(
    handler: Handler,
    *,
    job: str | None = None,
    url: str | None = None,
    token: str | None = None,
    ca_file: str | os.PathLike[str] | None = None,
    report_stderr: bool = False,
    log_url: str | None = None,
    bootstrap_servers: str | Iterable[str] | None = None,
    topic: str | None = None,
    group: str | None = None,
    triggers: str | Iterable[str] | None = None,
    source: str | None = None,
    catch_up: CatchUp | None = None,
    ledger: str | os.PathLike[str] | None = None,
    attempts: int | None = None,
    retry_delay: float | None = None,
    give_up: GiveUp | None = None,
    kafka: Mapping[str, Any] | None = None,
    stop: threading.Event | None = None,
) -> None:
    """Calls `handler` for each event, on this thread and one at a time, until it is stopped. It may take hours.

    With `job` alone, the events are the runs of a `worker` job, which the daemon hands out and retries.
    With `topic` they come from Kafka, and each is committed only after its handler returns. With both,
    they come from Kafka, and the outcomes are reported to an `external` job.

    Args:
        job: The name of a job in the daemon's configuration.
        url: The daemon's address. Default: LANDED_URL, or http://127.0.0.1:8080.
        token: One of the daemon's tokens. Default: LANDED_TOKEN.
        ca_file: PEM certificates to trust in place of the system's. Default: LANDED_CA_FILE.
        report_stderr: Tell the daemon the end of an exception's text, and not only its type. It may hold data.
        log_url: A link to this worker's log, shown with each run. `{event_id}` in it stands for the event's id.
        group: The Kafka consumer group. Give each job its own.
        triggers: Names of the triggers to run for; `*`, the default, matches any text.
        source: The Snowflake account whose events to run for, where several share the topic.
        catch_up: By default every interval runs, and of a subject's events without one the newest. `latest` skips
            ahead past intervals too, which suits a job that reads the whole table. `all` runs every event.
        ledger: Where finished events are kept: a SQLite file, or a `postgresql://` URL for several machines. All
            consumers of a group need the same one. Default: LANDED_LEDGER. A topic needs one of the two.
        attempts: How many times in a row a subject's job may fail. Default: 3.
        retry_delay: Seconds before the second attempt. It doubles, up to ten minutes. Default: 30.
        give_up: After the last attempt, `stop`, the default, raises `JobFailed`. `skip` logs it and goes on.
        kafka: Further Kafka properties, such as TLS and SASL.
        stop: Set it to return once the running job ends. On the main thread, SIGTERM and SIGINT set it.

    Raises:
        DaemonError: The daemon refused a worker's first claim, for its job's name or its token.
    """
    if not callable(handler):
        raise TypeError(f"The handler must be a function of the event, not {type(handler).__name__}")
    if job is None and (url or token or ca_file):
        raise ValueError("The daemon's URL, token and CA file are of use only with a job. Name one")
    if job is None:
        _refuse("needs a job to report to", report_stderr=report_stderr or None, log_url=log_url)
    runs = None if job is None else Runs(Daemon(url, token, ca_file), job, log_url)
    call_handler = partial(call, handler, with_text=report_stderr)
    stop = stop or threading.Event()

    if topic is None:
        if runs is None:
            raise ValueError("Name a job to take runs from the daemon, or a topic to take events from Kafka")
        _refuse("needs a topic", bootstrap_servers=bootstrap_servers, kafka=kafka, group=group, source=source)
        _refuse("is for Kafka. The daemon remembers a worker's runs", ledger=ledger, give_up=give_up)
        in_yaml = f"is for Kafka. For a worker, set it under jobs.{job} in landed.yaml"
        _refuse(in_yaml, triggers=triggers, catch_up=catch_up, attempts=attempts, retry_delay=retry_delay)
        with Signals(stop) as signals:
            ClaimingWorker(call_handler, runs, signals, stop).run()
        return

    subscription = Subscription(
        bootstrap_servers=bootstrap_servers,
        topic=topic,
        group=group,
        triggers="*" if triggers is None else triggers,
        source=source,
        catch_up=catch_up,
        kafka=kafka,
    )
    retries = Retries(
        3 if attempts is None else attempts, 30 if retry_delay is None else retry_delay, give_up or "stop"
    )
    if not (ledger := os.environ.get("LANDED_LEDGER") if ledger is None else ledger):
        raise ValueError(
            "A Kafka consumer needs a ledger that all of its group share, or a job could run twice. Give the option "
            "ledger or set LANDED_LEDGER: the full path of a SQLite file, or for several machines a postgresql:// URL"
        )
    opened = partial(open_ledger, ledger, subscription.group)
    with (
        closing(opened()) as finished,
        Signals(stop),
        Reporter(runs, finished, opened()) if runs else nullcontext() as reporter,
        TopicReader(subscription) as reader,
    ):
        Worker(call_handler, finished, catch_up, retries, stop, reporter).run(reader)


def _refuse(because: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise ValueError(f"The option {name} {because}")


def open_ledger(location: str | os.PathLike[str], group: str) -> Ledger:
    text = os.fspath(location)
    if text.startswith(("postgresql://", "postgres://")):
        try:
            from landed._postgres import PostgresLedger
        except ImportError as error:
            raise LedgerError("A PostgreSQL ledger needs the package's [postgres] extra") from error
        return PostgresLedger(text, group)
    if "://" in text or text.startswith("jdbc:") or text == ":memory:":
        raise ValueError("The ledger must be a file's path or a postgresql:// URL")
    return SqliteLedger(Path(text), group)
