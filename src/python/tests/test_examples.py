import json
import re
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from rig import TIMEOUT
from samples import EXAMPLES, SECRET, encode, event, health_document, signed


def test_the_retraining_consumer_publishes_one_model_for_the_newest_features(spawn, topic):
    topic.send(event(1), event(2), event(3, "executive-dashboard"))
    process = spawn(
        sys.executable,
        EXAMPLES / "retrain.py",
        KAFKA_BOOTSTRAP_SERVERS=topic.servers,
        KAFKA_TOPIC=topic.name,
        LANDED_LEDGER="ledger.db",
    )
    process.says("Finished")
    process.terminate()
    assert process.exit_code() == 0
    assert {model.name: json.loads(model.read_text()) for model in Path("models").iterdir()} == {
        f"{event(2).id}.json": {"features_at_least_as_of": {"ML.FEATURES.CUSTOMER_DAILY": "2026-05-07 10:02:00+00:00"}}
    }


def test_the_webhook_receiver_runs_each_signed_event_once(spawn):
    process = spawn(sys.executable, EXAMPLES / "webhook_receiver.py", WEBHOOK_SECRET=SECRET, PORT="0")
    port = int(process.reports(r"Listening on .*:(\d+)\n"))

    def post(body, headers=None):
        with closing(HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)) as connection:
            connection.request("POST", "/", body, headers or signed(body))
            return connection.getresponse().status

    assert post(event(9).raw, signed(b"another body")) == 401
    assert post(b"not an event") == 400
    assert post(encode(health_document())) == 204
    assert post(event(1).raw) == 204
    process.says(f"Running {event(1).id}")
    assert [post(event(1).raw), post(event(2).raw)] == [204, 204]
    process.says(f"Running {event(2).id}")
    assert re.findall(r"Running (\S+)", process.output()) == [event(1).id, event(2).id]
