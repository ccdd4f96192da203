"""Workers and external jobs, against the packaged daemon."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import dagster as dg
import pytest
from dagster._core.test_utils import create_run_for_test

import landed
from installation import WORKER_TOKEN, Installation
from landed import _claims, _runs
from landed._daemon import Unanswered
from rig import HELD_JOB, PROGRAMS, TIMEOUT, Service, free_port, no_job_runs, until
from ticking import Ticking

WORKER = {"worker": {}, "attempts": 3, "retry-delay": "1s"}
EXTERNAL = {"external": {}}
# As training loops often do.
SWALLOWS_CTRL_C = """
import landed, time
def train(event):
    try:
        print("job started", flush=True)
        time.sleep(600)
    except KeyboardInterrupt:
        print("checkpoint saved", flush=True)
landed.consume(train, job="swallows")
"""


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    jobs = dict.fromkeys(["flaky", "exits-65", "rejects", "cancelled", "swallows", "stopped", "interrupted"], WORKER)
    jobs |= dict.fromkeys(["kafka-flaky", "kafka-rejects", "kafka-stopped", "dagster", "kafka-tells"], EXTERNAL)
    jobs |= dict.fromkeys(
        ["silent", "tells", "raises", "cut-off", "cut-off-interrupted", "unconfirmed"], WORKER | {"attempts": 1}
    )
    with Installation(tmp_path_factory.mktemp("daemon"), jobs) as installation:
        yield installation


def landed_exec(spawn, daemon, job, script, *options):
    return spawn(
        PROGRAMS / "landed-exec", "--job", job, *options, "--", sys.executable, "-c", script, **daemon.environment
    )


def reporting(daemon, job):
    return {
        "job": job,
        "group": f"{daemon.topic.name}-{job}",
        "triggers": job,
        "url": daemon.url,
        "token": WORKER_TOKEN,
    }


def work(daemon, job, handler, calls, **options):
    """Runs a worker on a thread until its handler has been called so often, and returns the events."""
    events, stop = [], threading.Event()

    def counted(event):
        events.append(event)
        if len(events) == calls:
            stop.set()
        handler(len(events))

    with ThreadPoolExecutor(1) as pool:
        try:
            options = {"job": job, "url": daemon.url, "token": WORKER_TOKEN, "stop": stop} | options
            pool.submit(landed.consume, counted, **options).result(TIMEOUT)
        finally:
            stop.set()
    return events


@pytest.mark.long
def test_a_retrain_and_the_scoring_after_it_survive_a_restart_of_the_daemon(spawn, tmp_path):
    churn = {"triggers": ["churn"]}
    jobs = {"retrain": churn | WORKER, "score": churn | WORKER | {"after": ["retrain"]}, "export": churn | EXTERNAL}
    with Installation(tmp_path, jobs) as daemon:
        topic = daemon.topic
        kafka = ["--bootstrap-servers", topic.servers, "--topic", topic.name, "--group", topic.name, "--ledger", "l.db"]
        retrain = landed_exec(spawn, daemon, "retrain", HELD_JOB)
        score = landed_exec(spawn, daemon, "score", "import json, sys; print('scoring', json.load(sys.stdin)['id'])")
        export = landed_exec(spawn, daemon, "export", HELD_JOB.replace('"running"', '"exporting"'), *kafka)
        event_id = daemon.run("retrain", "running")["event"]
        daemon.run("export", "running")

        daemon.kill()
        retrain.says("The job goes on")
        Path("go").touch()
        retrain.says("keeps trying to report succeeded")
        export.says("Reports wait in the ledger")
        export.terminate()
        assert (export.exit_code(), "scoring" in score.output()) == (0, False)
        daemon.start()
        again = landed_exec(spawn, daemon, "export", "print('job started')", *kafka)

        runs = [daemon.run(job, "succeeded") for job in jobs]
        assert [(run["event"], run["attempt"]) for run in runs] == [(event_id, 1)] * 3
        assert [worker.output().count("job started") for worker in (retrain, export, again)] == [1, 1, 0]
        assert score.output().count(f"scoring {event_id}") == 1


def test_the_daemon_retries_a_failure_and_never_hears_an_exceptions_text(daemon):
    def fail_once(call):
        if call == 1:
            raise RuntimeError("password hunter2")

    first, second = work(daemon, "flaky", fail_once, calls=2)
    run = daemon.run("flaky", "succeeded")
    assert (first, run["event"], run["attempt"]) == (second, first.id, 2)
    assert ("RuntimeError" in str(run), "hunter2" in str(run)) == (True, False)


def test_a_commands_standard_error_is_reported_only_on_request(daemon, spawn):
    script = r"""
import os, subprocess, sys
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(20)"])
os.write(2, b"first line\n" + b"\xff noise\n" * 20000 + b"\x1b[31mValueError: no labels\x1b[0m\n\n")
exit(3)
"""
    landed_exec(spawn, daemon, "silent", "exit('ValueError: no labels')")
    link = "https://logs.example.com/?q={event_id}"
    worker = landed_exec(spawn, daemon, "tells", script, "--report-stderr", "--log-url", link)

    assert "no labels" not in str(daemon.run("silent", "failed"))
    run = daemon.run("tells", "failed")
    assert run["message"].startswith("exit code 3: ...")
    assert run["message"].endswith("noise | ValueError: no labels")
    assert run["url"] == f"https://logs.example.com/?q={run['event']}"
    assert "first line" in worker.output()


def test_a_handlers_exception_is_reported_with_its_text_on_request(daemon):
    def fail(_):
        raise RuntimeError("no labels")

    work(daemon, "raises", fail, calls=1, report_stderr=True)
    assert daemon.run("raises", "failed")["message"] == "RuntimeError: no labels"


def test_a_kafka_consumer_reports_the_text_and_the_link_on_request(daemon, consuming):
    telling = {"report_stderr": True, "log_url": "https://logs.example.com/a"}
    consuming(daemon.topic, lambda _: 1 / 0, attempts=1, **telling, **reporting(daemon, "kafka-tells"))
    run = daemon.run("kafka-tells", "failed")
    assert (run["message"], run["url"]) == ("ZeroDivisionError: division by zero", "https://logs.example.com/a")


def test_a_rejected_event_is_not_retried(daemon, spawn):
    def reject(_):
        raise landed.Reject("No labels yet")

    landed_exec(spawn, daemon, "exits-65", "exit(65)")
    work(daemon, "rejects", reject, calls=1)
    for job, message in [("rejects", "No labels yet"), ("exits-65", "exit code 65")]:
        run = daemon.run(job, "failed")
        assert (run["attempt"], message in run["message"]) == (1, True)


def test_a_cancel_ends_the_job_which_has_then_not_succeeded_and_the_worker_takes_the_next(daemon, spawn):
    function = spawn(sys.executable, "-c", SWALLOWS_CTRL_C, **daemon.environment)
    words = ["--job", "cancelled", "--", "sh", "-c", 'timeout 10m "$0" -c "$1"; exit', sys.executable, HELD_JOB]
    worker = spawn(PROGRAMS / "landed-exec", *words, **daemon.environment)
    worker.says("job started")
    function.says("job started")
    daemon.call("runs/cancel", job="cancelled")
    daemon.call("runs/cancel", job="swallows")
    function.says("checkpoint saved")
    daemon.run("swallows", "cancelled")
    daemon.run("cancelled", "cancelled")
    assert no_job_runs()
    Path("go").touch()
    daemon.call("runs/retry", job="cancelled")
    daemon.run("cancelled", "succeeded")
    assert worker.output().count("job finished") == 1


def test_a_worker_that_is_told_to_stop_lets_its_job_end_and_reports_it(daemon, spawn):
    worker = landed_exec(spawn, daemon, "stopped", HELD_JOB)
    worker.says("job started")
    worker.terminate()
    worker.says("Stopping")
    Path("go").touch()
    assert worker.exit_code() == 0
    assert daemon.run("stopped", "succeeded")["attempt"] == 1


def test_a_second_signal_fails_the_attempt_so_that_it_is_retried_and_not_lost(daemon, spawn):
    worker = landed_exec(spawn, daemon, "interrupted", HELD_JOB)
    worker.says("job started")
    until(lambda: "Interrupted" in worker.output() or worker.terminate())
    assert (worker.exit_code(), no_job_runs()) == (1, True)
    assert "The worker was interrupted" in str(daemon.run("interrupted", "waiting"))


def test_a_worker_that_is_cut_off_and_told_to_stop_reports_however_long_that_takes(daemon, monkeypatch):
    def sleep(_):
        if service.unanswered >= 10:
            service.ports = [daemon.port]

    def cut_off(_):
        service.ports = []

    with Service(daemon.port) as service:
        # Each try seems to take an hour.
        clock = SimpleNamespace(sleep=sleep, monotonic=lambda: time.monotonic() + 3600 * service.unanswered)
        monkeypatch.setattr(_claims, "time", clock)
        work(daemon, "cut-off", cut_off, calls=1, url=service.url)
    assert daemon.call("runs?job=cut-off")["runs"][0]["state"] == "succeeded"


def test_a_worker_that_is_cut_off_and_interrupted_still_frees_its_slot(daemon, spawn):
    script = """
import landed, sys, time, os
def job(event):
    print("job started", flush=True)
    while not os.path.exists("go"):
        time.sleep(0.02)
    raise KeyboardInterrupt
landed.consume(job, job="cut-off-interrupted", url=sys.argv[1])
"""
    with Service(daemon.port) as service:
        worker = spawn(sys.executable, "-c", script, service.url, **daemon.environment)
        worker.says("job started")
        service.ports = []
        Path("go").touch()
        worker.says("keeps trying to report failed")
        service.ports = [daemon.port]
        assert daemon.run("cut-off-interrupted", "failed")["message"] == "The worker was interrupted"


def test_a_worker_that_stops_after_the_answer_to_its_confirmation_was_lost_frees_its_slot(daemon, monkeypatch):
    stop, started, report = threading.Event(), [], _runs.Runs.report

    def lose_the_first_answer(*arguments):
        report(*arguments)
        if not stop.is_set():
            stop.set()
            raise Unanswered("The connection was reset")

    monkeypatch.setattr(_runs.Runs, "report", lose_the_first_answer)
    landed.consume(started.append, job="unconfirmed", url=daemon.url, token=WORKER_TOKEN, stop=stop)
    assert (started, daemon.call("runs?job=unconfirmed")["runs"][0]["state"]) == ([], "failed")


@pytest.mark.parametrize(
    ("job", "token", "complaint"),
    [
        ("flakey", WORKER_TOKEN, "flakey"),
        ("dagster", WORKER_TOKEN, "not a worker job"),
        ("flaky", "hunter2", "LANDED_TOKEN"),
    ],
)
def test_a_wrong_job_or_token_ends_the_worker_at_its_start(daemon, job, token, complaint):
    with pytest.raises(landed.DaemonError, match=complaint):
        landed.consume(print, job=job, url=daemon.url, token=token)


def test_a_kafka_consumer_reports_a_failure_only_when_it_gives_up(daemon, consuming, gate):
    def fail(_):
        if len(worker.started) == 2:
            gate.wait()
        raise RuntimeError

    worker = consuming(daemon.topic, fail, attempts=2, retry_delay=0, **reporting(daemon, "kafka-flaky"))
    until(lambda: len(worker.started) == 2)
    daemon.run("kafka-flaky", "running")
    gate.set()
    assert isinstance(worker.outcome.exception(TIMEOUT), landed.JobFailed)
    run = daemon.run("kafka-flaky", "failed")
    assert (run["attempt"], "RuntimeError" in run["message"]) == (1, True)


def test_a_kafka_consumer_passes_a_rejected_event_and_goes_on(daemon, consuming, postgres):
    def reject(_):
        raise landed.Reject("No labels yet")

    worker = consuming(daemon.topic, reject, ledger=postgres, **reporting(daemon, "kafka-rejects"))
    assert "No labels yet" in daemon.run("kafka-rejects", "failed")["message"]
    assert (worker.stop(), len(worker.started)) == (None, 1)


def test_a_kafka_consumer_that_stops_before_its_retry_leaves_no_run_running(daemon, consuming):
    worker = consuming(daemon.topic, lambda _: 1 / 0, retry_delay=3600, **reporting(daemon, "kafka-stopped"))
    until(lambda: "another follows" in str(daemon.run("kafka-stopped", "running")))
    worker.stop()
    assert "ZeroDivisionError" in daemon.run("kafka-stopped", "failed")["message"]


def test_the_dagster_sensor_reports_its_runs_and_catches_up_after_an_outage(daemon, monkeypatch):
    monkeypatch.setenv("LANDED_TOKEN", WORKER_TOKEN)
    options = {"triggers": "dagster", "landed_job": "dagster", "dagster_url": "https://dagster.example.com/"}
    away = Ticking(daemon.topic, landed_url=f"http://127.0.0.1:{free_port()}", **options)
    until(away.tick)
    first = away.create_run(dg.DagsterRunStatus.STARTED)
    assert away.tick() == []

    sensor = Ticking(daemon.topic, landed_url=daemon.url, **options)
    sensor.instance, sensor.cursor = away.instance, away.cursor
    sensor.tick()
    assert daemon.run("dagster", "running")["url"] == f"https://dagster.example.com/runs/{first.run_id}"
    sensor.instance.report_run_failed(first)
    sensor.tick()
    assert first.run_id in daemon.run("dagster", "failed")["message"]

    again = create_run_for_test(sensor.instance, status=dg.DagsterRunStatus.SUCCESS, tags=first.tags)
    sensor.tick()
    assert daemon.run("dagster", "succeeded")["url"].endswith(again.run_id)
