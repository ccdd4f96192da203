"""Events as the daemon writes them."""

import hashlib
import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

from jsonschema import Draft202012Validator
from standardwebhooks import Webhook

from landed import Event

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "src/python/examples"
SCHEMA = Draft202012Validator(json.loads((ROOT / "config/event.schema.json").read_text()))
SECRET = "whsec_" + "bGFuZGVk" * 4
OTHER_TYPES = ["run.succeeded.v1", "run.failed.v1", "trigger.unhealthy.v1", "trigger.recovered.v1", "later.kind.v1"]


def document(sequence=1, subject="churn-retrain", *, minute=None, reason="advanced"):
    """The event of the refresh at `minute`, which is the sequence unless a store was lost."""
    minute = sequence if minute is None else minute
    time = (datetime(2026, 5, 7, 10, tzinfo=UTC) + timedelta(minutes=minute)).strftime("%Y-%m-%dT%H:%M:%S.000Z")
    key = "r-" + hashlib.sha256(f"{subject} {minute} {reason}".encode()).hexdigest()[:32]
    table = {
        "name": "ML.FEATURES.CUSTOMER_DAILY",
        "created_on": "2026-01-02T08:00:00.250Z",
        "data_timestamp": time,
        "previous_data_timestamp": None,
        "advanced": True,
        "replaced": False,
        "changed": None,
        "rows": 120345,
    }
    data = {"trigger": subject.split("/")[0], "run_key": key, "reason": reason, "labels": {"team": "growth"}}
    return {
        "specversion": "1.0",
        "id": key,
        "source": f"landed://myorg-myaccount/{subject}",
        "type": "refresh.landed.v1",
        "subject": subject,
        "time": time,
        "sequence": f"{sequence:020}",
        "datacontenttype": "application/json",
        "data": data | {"tables": [table]} | ({"rerun_of": "r-" + "0" * 32} if reason == "rerun" else {}),
    }


def checked_document():
    sample = document()
    sample["data"]["tables"][0]["previous_rows"] = 120000
    sample["data"] |= {
        "as_of": "2026-05-07T10:01:02.300Z",
        "cutoff": "2026-05-07T10:00:00.000Z",
        "checks": [{"name": "unique-id", "outcome": "warned", "failures": 3}],
    }
    return sample


def day_document(number, sequence, subject="churn-retrain", *, as_of=None, **options):
    """An event for that day of April in Berlin. It reads the rows of the minute `as_of`, by default its own."""
    sample = document(sequence, subject, **options)
    start, end = (f"{datetime(2026, 3, 30, tzinfo=UTC) + timedelta(days=number + n):%F}T22:00:00.000Z" for n in (0, 1))
    sample["data"] |= {
        "cutoff": end,
        "interval": {"start": start, "end": end, "date": f"2026-04-{number:02}"},
        "as_of": (sample if as_of is None else document(as_of))["time"],
    }
    return sample


def health_document():
    return document() | {
        "id": "h-" + "1" * 32,
        "type": "table.unhealthy.v1",
        "subject": "scopes/ML.FEATURES",
        "data": {
            "table": None,
            "problem": "unreachable",
            "since": "2026-05-07T09:58:00.000Z",
            "data_timestamp": None,
            "triggers": ["churn-retrain"],
            "detail": "No answer in 60s",
        },
    }


def encode(value):
    return json.dumps(value).encode()


def event(*arguments, **options):
    return Event.parse(encode(document(*arguments, **options)))


def day(*arguments, **options):
    return Event.parse(encode(day_document(*arguments, **options)))


def signed(body, secret=SECRET, age=timedelta()):
    time = datetime.now(UTC) - age
    return {
        "Webhook-Id": "r-1",
        "Webhook-Timestamp": str(int(time.timestamp())),
        "Webhook-Signature": Webhook(secret).sign("r-1", time, body),
    }
