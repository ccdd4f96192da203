import os
import threading
import uuid

import psycopg
import pytest

from landed import JobFailed
from rig import Consuming, Process, Topic, provided

# Before any test module imports Dagster. Each instance switches it off in its settings as well.
os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
# Snowflake's connector would otherwise probe cloud metadata addresses at its first login, even to the simulator.
os.environ["SNOWFLAKE_DISABLE_PLATFORM_DETECTION"] = "true"
os.environ["SNOWFLAKE_DISABLE_MINICORE"] = "true"
os.environ.pop("LANDED_LEDGER", None)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    caplog.set_level("DEBUG", "landed")


@pytest.fixture
def absent_topic():
    return Topic(f"test-{uuid.uuid4().hex}")


@pytest.fixture
def topic(absent_topic):
    return absent_topic.create()


@pytest.fixture
def postgres():
    """The URL of an empty schema, which is also the name of its sessions."""
    url, schema = provided("LANDED_TEST_POSTGRES"), f"test_{uuid.uuid4().hex}"
    with psycopg.connect(url) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
    return f"{url}&application_name={schema}&options=-csearch_path%3D{schema}"


@pytest.fixture(params=["sqlite", "postgres"])
def ledger(request, tmp_path):
    return request.getfixturevalue("postgres") if request.param == "postgres" else str(tmp_path / "shared.db")


@pytest.fixture
def gate():
    """Holds a job until the test sets it."""
    return threading.Event()


@pytest.fixture
def consuming(gate):
    workers = []

    def start(*arguments, **options):
        workers.append(Consuming(*arguments, **options))
        return workers[-1]

    yield start
    gate.set()
    for worker in workers:
        error = worker.stop()
        assert error is None or isinstance(error, JobFailed), error


@pytest.fixture
def spawn(tmp_path):
    processes = []

    def start(*command, **environment):
        processes.append(Process(command, tmp_path / f"process-{len(processes)}.log", environment))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        print(process.output())


def pytest_collection_modifyitems(items):
    """Each process starts with an equal slice of the tests. Two long ones must not share a slice."""
    long = [item for item in items if item.get_closest_marker("long")]
    items[:] = [item for item in items if item not in long]
    for number, item in enumerate(long):
        items.insert(number * (len(items) + len(long)) // len(long), item)
