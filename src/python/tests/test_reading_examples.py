"""The examples that read rows, with Snowflake's own connector, the simulator and the packaged daemon."""

import json
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, time, timedelta, timezone
from pathlib import Path

import pytest

from installation import Installation
from rig import PROGRAMS, until
from samples import EXAMPLES

ORDERS = "shop.gold.orders"
AS_A_KAFKA_CONSUMER = """
import landed, logging, os, runpy, sys
example, servers, topic = sys.argv[1:]
logging.basicConfig(level=logging.INFO)
os.makedirs("kafka", exist_ok=True)
os.chdir("kafka")
kafka = {"bootstrap_servers": servers, "topic": topic, "group": topic, "ledger": "ledger.db"}
landed.consume(runpy.run_path(example)["copy"], job="kafka-copy", attempts=1, give_up="skip", **kafka)
"""


def rows(*columns, values):
    return {"columns": columns, "values": [[*others, at.isoformat()] for *others, at in values]}


def environment(daemon):
    """With a default connection to the simulator."""
    home = Path("snowflake").resolve()
    home.mkdir(mode=0o700)
    settings = {"account": "simulated", "user": "JOB", "password": "simulated", "warehouse": "JOBS"}
    settings |= {"protocol": "http", "host": "127.0.0.1", "port": daemon.simulator["port"]}
    lines = ["[default]", *(f"{name} = {json.dumps(value)}" for name, value in settings.items())]
    (home / "connections.toml").touch(mode=0o600)
    (home / "connections.toml").write_text("\n".join(lines))
    return daemon.environment | {"SNOWFLAKE_HOME": str(home)}


def stop(*workers):
    for worker in workers:
        worker.terminate()
    assert [worker.exit_code() for worker in workers] == [0] * len(workers)


@pytest.mark.long
def test_the_daily_job_reads_its_interval_at_as_of_and_a_backfill_brings_a_late_row(spawn, consuming, tmp_path):
    # A zone that is not UTC, and in which no day ends during the test.
    hours = 12 - datetime.now(UTC).hour or 1
    zone = timezone(timedelta(hours=hours))
    midnight = datetime.combine(datetime.now(zone).date(), time(), zone)
    yesterday, before = midnight - timedelta(days=1), midnight - timedelta(days=2)
    instant = timedelta(milliseconds=1)
    orders = [(1, 10, yesterday - instant), (2, 20, yesterday), (3, 30, midnight - instant), (4, 40, midnight)]
    trigger = {"tables": [ORDERS], "timezone": f"Etc/GMT{-hours:+}", "cutoff": "00:00", "snapshot": True}
    jobs = {"export": {"triggers": ["orders"], "worker": {}}, "shell": {"triggers": ["orders"], "worker": {}}}
    table = {"name": ORDERS, "rows": rows("id", "amount", "ordered_at", values=orders)}

    def exported():
        return {file.name: file.read_text().split()[1:] for file in Path("orders").iterdir()}

    with Installation(tmp_path, jobs, {"orders": trigger}, [table]) as daemon:
        daemon.runs("export", "waiting")
        late = [*orders, (5, 50, yesterday + timedelta(hours=9))]
        daemon.play("refresh", table=ORDERS, rows=rows("id", "amount", "ordered_at", values=late))
        spawn(sys.executable, EXAMPLES / "daily_export.py", **environment(daemon))
        command = ["sh", "-c", 'echo "$LANDED_REASON $LANDED_INTERVAL_DATE $LANDED_LAST_SUCCESS_CUTOFF" >> told']
        spawn(PROGRAMS / "landed-exec", "--job", "shell", "--", *command, **daemon.environment)
        consumer = consuming(daemon.topic)
        daemon.runs("export", "succeeded")
        assert exported() == {f"{yesterday:%F}.csv": ["2,20", "3,30"]}
        daemon.runs("shell", "succeeded")
        until(lambda: consumer.finished)

        daemon.call("backfill", subject="orders", **{"from": f"{before:%F}", "through": f"{yesterday:%F}"})
        daemon.runs("export", *["succeeded"] * 3)
        assert exported() == {f"{before:%F}.csv": ["1,10"], f"{yesterday:%F}.csv": ["2,20", "3,30", "5,50"]}

        daemon.runs("shell", *["succeeded"] * 3)
        cutoff = f"{midnight.astimezone(UTC):%FT%T}.000Z"
        assert Path("told").read_text().splitlines() == [
            f"first-run {yesterday:%F} ",
            f"backfill {before:%F} {cutoff}",
            f"backfill {yesterday:%F} {cutoff}",
        ]
        until(lambda: len(consumer.finished) == 3)
        assert [
            (each.interval.start, each.last_success and each.last_success.cutoff) for each in consumer.finished
        ] == [
            (yesterday, None),
            (before, midnight),
            (yesterday, midnight),
        ]
        logins = [login for login in daemon.logins() if login["user"] == "JOB"]
        assert [login["client_environment"]["PLATFORM"] for login in logins] == [["disabled"]] * 3


@pytest.mark.long
def test_the_incremental_job_misses_no_row_after_a_failed_and_a_superseded_run(spawn, tmp_path):
    """It runs as a worker and as a Kafka consumer, side by side."""
    start, orders = datetime.now(UTC) - timedelta(hours=12), []
    changes = {"triggers": ["order-changes"]}
    jobs = {"copy": changes | {"worker": {}, "attempts": 1}, "kafka-copy": changes | {"external": {}}}
    example = EXAMPLES / "incremental_copy.py"

    with Installation(
        tmp_path, jobs, {"order-changes": {"tables": [ORDERS], "snapshot": True}}, [{"name": ORDERS}]
    ) as daemon:
        variables = environment(daemon)

        def refresh(hour):
            """Brings two rows from half an hour earlier."""
            at = start + timedelta(hours=hour)
            orders.extend((2 * hour + n, "paid", at - timedelta(minutes=30)) for n in (-1, 0))
            contents = rows("id", "status", "updated_at", values=orders)
            daemon.play("refresh", table=ORDERS, rows=contents, **{"data-timestamp": at.isoformat()})

        def start_both():
            kafka = [AS_A_KAFKA_CONSUMER, example, daemon.topic.servers, daemon.topic.name]
            return spawn(sys.executable, example, **variables), spawn(sys.executable, "-c", *kafka, **variables)

        def both_have(*states):
            for job in jobs:
                daemon.runs(job, *states)

        def copies():
            for file in ("orders.db", "kafka/orders.db"):
                with closing(sqlite3.connect(file)) as local:
                    yield [key for (key,) in local.execute("SELECT id FROM orders ORDER BY id")]

        refresh(1)
        workers = start_both()
        both_have("succeeded")
        daemon.play("fail", code=2003, matching="SELECT id, status")
        refresh(2)
        both_have("succeeded", "failed")
        stop(*workers)
        refresh(3)
        both_have("succeeded", "failed", "waiting")
        refresh(4)
        until(lambda: sum(b"refresh.landed.v1" in message.value() for message in daemon.topic.messages()) == 4)
        assert list(copies()) == [[1, 2]] * 2

        # A job that read the whole table would bring this row back.
        for file in ("orders.db", "kafka/orders.db"):
            with closing(sqlite3.connect(file, isolation_level=None)) as local:
                local.execute("DELETE FROM orders WHERE id = 1")
        daemon.play("heal")
        start_both()
        both_have("succeeded", "failed", "superseded", "succeeded")
        assert list(copies()) == [[2, 3, 4, 5, 6, 7, 8]] * 2

        daemon.play("replace", table=ORDERS)
        orders[:] = [(100, "paid", start)]
        refresh(5)
        both_have("succeeded", "failed", "superseded", "succeeded", "succeeded")
        assert list(copies()) == [[9, 10, 100]] * 2
