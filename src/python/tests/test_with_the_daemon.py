"""The packaged daemon reads the simulator, and the three examples act on what it sends."""

import json
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import dagster as dg
import pytest
from cloudevents.core.bindings.kafka import KafkaMessage, from_kafka_event

from landed import Event, HealthEvent
from rig import PROGRAMS, TIMEOUT, free_port, provided, until
from samples import EXAMPLES, SCHEMA, SECRET

SCENARIO = """
tables:
  - {name: ml.features.customer_daily, filled: true}
  - {name: ml.features.labels, kind: table}
  - {name: ecommerce.analytics.customer_lifetime_value, filled: true}
  - {name: ecommerce.analytics.daily_revenue_rollup}
steps:
  - {do: write, table: ml.features.labels}
  - {do: enable, quirks: [nanosecond-timestamps]}
"""
CONFIGURATION = """
snowflake: {url: "${SNOWFLAKE}", account: simulated, user: LANDED, token: simulated}
poll: {interval: 500ms}
http: {port: "${PORT}"}
kafka: {bootstrap.servers: "${KAFKA_BOOTSTRAP_SERVERS}"}
triggers:
  churn-retrain:
    tables: [ml.features.customer_daily, {name: ml.features.labels, signal: commit}]
  executive-dashboard:
    tables: [ecommerce.analytics.customer_lifetime_value, ecommerce.analytics.daily_revenue_rollup]
jobs:
  dashboard: {triggers: [executive-dashboard], external: {}}
subscribers:
  bus:
    events: [landed, health]
    kafka: {topic: "${KAFKA_TOPIC}"}
  receiver:
    webhook: {url: "${RECEIVER}", secrets: ["${SECRET}"]}
"""


@pytest.mark.long
def test_refreshes_reach_a_consumer_a_webhook_and_dagster(spawn, topic, tmp_path):
    landed = provided("LANDED_TEST_LAUNCHER")
    kafka = {"KAFKA_BOOTSTRAP_SERVERS": topic.servers, "KAFKA_TOPIC": topic.name}
    Path("scenario.yaml").write_text(SCENARIO)
    Path("landed.yaml").write_text(CONFIGURATION)
    Path("dagster.yaml").write_text("telemetry: {enabled: false}\n")

    simulator = spawn(landed, "simulate", "scenario.yaml", "--json")
    receiver = spawn(sys.executable, EXAMPLES / "webhook_receiver.py", WEBHOOK_SECRET=SECRET, PORT="0")
    trainer = spawn(sys.executable, EXAMPLES / "retrain.py", LANDED_LEDGER="ledger.db", **kafka)
    snowflake = json.loads(simulator.reports(r'(\{"url".*\})\n'))
    hook = receiver.reports(r"Listening on (\S+)\n")
    settings = kafka | {"SNOWFLAKE": snowflake["url"], "PORT": free_port(), "RECEIVER": hook, "SECRET": SECRET}
    daemon = spawn(landed, "run", **settings)

    def play(step, table):
        body = json.dumps({"do": step, "table": table}).encode()
        build_opener(ProxyHandler({})).open(snowflake["control"], body, TIMEOUT).close()

    def succeeded():
        with build_opener(ProxyHandler({})).open(f"{url}/api/v1/runs?state=succeeded", timeout=TIMEOUT) as answer:
            return [run["event"] for run in json.load(answer)["runs"]]

    def arrived(count):
        return until(lambda: topic.messages()[count - 1 :])[0].value()

    trained = trainer.reports(r"Finished (\S+)")
    first = Event.parse(arrived(1))
    assert (first.id, first.trigger, first.reason) == (trained, "churn-retrain", "first-run")

    play("refresh", "ecommerce.analytics.daily_revenue_rollup")
    dashboard = Event.parse(arrived(2))
    example = EXAMPLES / "dagster_dashboard.py"
    url = f"http://127.0.0.1:{settings['PORT']}"
    for_dagster = kafka | {"DAGSTER_HOME": str(tmp_path), "LANDED_URL": url, "LANDED_JOB": "dashboard"}
    spawn(PROGRAMS / "dagster-daemon", "run", "-f", example, **for_dagster).says("Checking for")

    play("refresh", "ml.features.customer_daily")
    second = Event.parse(arrived(3))
    features, labels = second.tables
    assert features.data_timestamp > features.previous_data_timestamp == first.tables[0].data_timestamp
    assert (labels.advanced, labels.commit_token) == (False, first.tables[1].commit_token)
    trainer.says(f"Finished {second.id}")

    play("suspend", "ml.features.customer_daily")
    health = HealthEvent.parse(arrived(4))
    assert (health.problem, health.table, health.triggers) == ("suspended", features.name, ("churn-retrain",))

    assert {model.stem for model in Path("models").iterdir()} == {first.id, second.id}
    for event in (first, dashboard, second):
        receiver.says(f"Running {event.id}")
    assert_reported_by_dagster(dashboard, tmp_path)
    assert until(succeeded) == [dashboard.id]
    for message, ours in zip(topic.messages(), [first, dashboard, second, health], strict=True):
        assert_standard(message, ours)
    daemon.terminate()
    daemon.exit_code()


def assert_reported_by_dagster(event, home):
    with dg.DagsterInstance.from_config(str(home)) as instance:
        (run,) = until(lambda: [run for run in instance.get_runs() if run.is_finished])
        report = instance.get_latest_materialization_event(dg.AssetKey("executive_dashboard_report"))
    assert (run.is_success, run.tags["dagster/run_key"]) == (True, event.id)
    oldest = event.tables[0].data_timestamp
    assert report.asset_materialization.metadata["at_least_as_of"].value == oldest.isoformat()


def assert_standard(message, ours):
    document = json.loads(message.value())
    SCHEMA.validate(document)
    read = from_kafka_event(KafkaMessage(headers=dict(message.headers()), key=message.key(), value=message.value()))
    assert (read.get_id(), read.get_subject(), read.get_time()) == (ours.id, ours.subject, ours.time)
    assert (read.get_data(), message.key().decode()) == (document["data"], ours.subject)
