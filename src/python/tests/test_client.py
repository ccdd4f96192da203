"""`landed.Client` against two packaged daemons on one PostgreSQL store, behind one address."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psycopg
import pytest

import landed
from rig import TIMEOUT, Service, free_port, provided, until

TABLE = "shop.gold.orders"


@pytest.fixture
def service():
    with Service(free_port(), free_port()) as server:
        yield server


@pytest.mark.long
def test_it_follows_events_across_a_takeover_and_a_restart_with_no_gap(spawn, service):
    launcher = provided("LANDED_TEST_LAUNCHER")
    Path("scenario.yaml").write_text(json.dumps({"tables": [{"name": TABLE, "filled": True}]}))
    snowflake = json.loads(spawn(launcher, "simulate", "scenario.yaml", "--json").reports(r'(\{"url".*\})\n'))
    configuration = {
        "snowflake": {"url": snowflake["url"], "account": "simulated", "user": "LANDED", "token": "simulated"},
        "poll": {"interval": "200ms", "mode": "fixed"},
        "store": {"url": f"jdbc:{provided('LANDED_TEST_POSTGRES')}", "schema": f"test_{uuid.uuid4().hex}"},
        "http": {"port": "${PORT}"},
        "triggers": {"orders": {"tables": [TABLE]}},
        "subscribers": {"console": {"stdout": {}}},
    }
    Path("landed.yaml").write_text(json.dumps(configuration))
    client = landed.Client(service.url)
    seen = []

    def start(replica, role):
        daemon = spawn(launcher, "run", "--json", PORT=service.ports[replica])
        daemon.says(role)
        return daemon

    def refresh():
        body = json.dumps({"do": "refresh", "table": TABLE}).encode()
        build_opener(ProxyHandler({})).open(snowflake["control"], body, TIMEOUT).close()

    def await_event(count):
        until(lambda: len(seen) >= count or (following.done() and following.result()))

    with pytest.raises(landed.DaemonError, match="does not answer"):
        client.follow()
    leader = start(0, " leads.")
    standby = start(1, "is a standby")
    events = client.follow("orders", after=0, timeout=4 * TIMEOUT)
    following = ThreadPoolExecutor(1).submit(lambda: [seen.append(stored) for stored in islice(events, 4)])
    await_event(1)
    refresh()
    await_event(2)

    leader.kill()
    refresh()
    await_event(3)

    standby.terminate()
    assert standby.exit_code() == 0
    before = datetime.now(UTC)
    refresh()
    start(0, " leads.")
    await_event(4)

    assert [stored.event.sequence for stored in seen] == [1, 2, 3, 4]
    assert seen[0].event.raw.decode() in leader.output()
    assert client.wait_for_table(TABLE, before, timeout=TIMEOUT) == seen[3].event.table(TABLE).data_timestamp
    with pytest.raises(TimeoutError, match=f"{TABLE} has no data as of"):
        client.wait_for_table(TABLE, timeout=0)
    with pytest.raises(landed.DaemonError, match="Did you mean orders"):
        client.follow("oders")

    assert list(client.follow(after=seen[1].position, after_time=seen[1].event.time, timeout=0)) == seen[2:]
    assert list(client.follow(timeout=0)) == []
    with pytest.raises(landed.EventGap, match="restored"):
        next(client.follow(after=10**9))
    gaps = []
    assert list(client.follow(after=10**9, on_gap=gaps.append, timeout=0)) == seen
    assert [gap.reason for gap in gaps] == ["restored"]

    with psycopg.connect(provided("LANDED_TEST_POSTGRES")) as store:
        schema = configuration["store"]["schema"]
        store.execute(f"UPDATE {schema}.daemon_state SET events_removed_through = %s", [seen[1].position])
    assert list(client.follow(after=0, timeout=0)) == seen
    with pytest.raises(landed.EventGap):
        next(client.follow(after=seen[0].position))

    lines = [json.loads(line) for line in leader.output().splitlines() if '"loggerName"' in line]
    fired = next(line for line in lines if " fired " in line["message"])
    assert fired["mdc"] == {"trigger": "orders", "subject": "orders", "event": seen[0].event.id}
