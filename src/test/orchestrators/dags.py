"""The DAGs of the tests' Airflow. A task ends when the test writes its outcome into a file."""

import json
import os
import time
from pathlib import Path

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


PARAMS = {"epochs": Param(1, type="integer")}

with DAG("work", schedule=None, params=PARAMS, is_paused_upon_creation=False):
    train()

with DAG("parked", schedule=None, params=PARAMS):
    train()

with DAG("scheduled_only", schedule="@yearly", allowed_run_types=["scheduled"]):
    train()
