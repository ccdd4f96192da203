"""The DAGs of the tests' Airflow servers, 2 and 3. The tests talk to their tasks through files."""

import json
import os
import time
from datetime import UTC, datetime
from pathlib import Path

import airflow

IS_TWO = airflow.__version__.startswith("2.")
if IS_TWO:
    from airflow.decorators import task
    from airflow.models import DAG, Param
    from airflow.operators.python import get_current_context
else:
    from airflow.sdk import DAG, Param, get_current_context, task


@task
def train():
    run = get_current_context()["dag_run"]
    folder = Path(os.environ["AIRFLOW_HOME"])
    (folder / f"{run.run_id}.conf").write_text(json.dumps(run.conf))
    outcome = folder / f"{run.run_id}.outcome"
    deadline = time.monotonic() + 120
    while not (outcome.exists() and outcome.read_text()) and time.monotonic() < deadline:
        time.sleep(0.2)
    if outcome.read_text() != "success":
        raise RuntimeError("The test asked for a failure")


@task
def export():
    """Notes its day, and fails as many times as that day has files that ask for it."""
    context = get_current_context()
    folder = Path(os.environ["AIRFLOW_HOME"])
    start, end = context["data_interval_start"], context["data_interval_end"]
    with (folder / "days").open("a") as days:
        print(context["ds"], start.isoformat(), end.isoformat(), file=days)
    for failure in folder.glob(f"{context['ds']}.failure*"):
        failure.unlink()
        raise RuntimeError("The test asked for a failure")


@task
def nothing():
    pass


PARAMS = {"epochs": Param(1, type="integer")}

with DAG("work", schedule=None, params=PARAMS, is_paused_upon_creation=False):
    train()

with DAG("parked", schedule=None, params=PARAMS):
    train()

with DAG("daily", schedule=None, start_date=datetime(2026, 5, 7, tzinfo=UTC), is_paused_upon_creation=False):
    export()

# No such pool exists, so the first task waits until the run is stopped.
with DAG("tidy", schedule=None, is_paused_upon_creation=False):
    nothing.override(pool="absent")() >> nothing().as_teardown()

if not IS_TWO:
    with DAG("scheduled_only", schedule="@yearly", allowed_run_types=["scheduled"]):
        train()
