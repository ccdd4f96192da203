import time
from collections import Counter

import psycopg
import pytest

from rig import provided, until
from samples import event

# The least that a broker allows by default.
POLL_LIMIT_SECONDS = 6


@pytest.mark.long
def test_a_job_twice_the_poll_limit_runs_once_though_a_second_worker_joins(topic, consuming):
    limit = dict.fromkeys(["max.poll.interval.ms", "session.timeout.ms"], POLL_LIMIT_SECONDS * 1000)
    topic.send(event(1))
    # Each has its own ledger, so only the first one's polling keeps the event from the second.
    first = consuming(topic, lambda _: time.sleep(2 * POLL_LIMIT_SECONDS), kafka=limit, ledger="first.db")
    until(lambda: first.started)
    second = consuming(topic, kafka=limit, ledger="second.db")
    until(lambda: topic.members() == 2)
    until(lambda: first.finished)
    until(lambda: topic.committed() == 1)
    assert (first.started, second.started) == ([event(1)], [])


def taking_turn(name):
    """With these properties, a single partition goes to the worker whose name sorts first."""
    return {"partition.assignment.strategy": "range", "client.id": name}


def test_a_partition_that_moves_during_a_job_does_not_run_it_again(topic, consuming, ledger, gate, caplog):
    topic.send(event(1))
    first = consuming(topic, lambda _: gate.wait(), kafka=taking_turn("z"), ledger=ledger)
    until(lambda: first.started)
    second = consuming(topic, kafka=taking_turn("a"), ledger=ledger)
    until(lambda: "Another worker is running churn-retrain" in caplog.text)
    gate.set()
    until(lambda: topic.committed() == 1)
    assert (first.finished, second.started) == ([event(1)], [])


def test_a_job_that_fails_after_its_partition_moved_is_retried_by_the_new_owner(topic, consuming, gate, caplog):
    topic.send(event(1))
    first = consuming(topic, lambda _: gate.wait() / 0, kafka=taking_turn("z"), retry_delay=0)
    until(lambda: first.started)
    second = consuming(topic, kafka=taking_turn("a"))
    until(lambda: "Another worker is running churn-retrain" in caplog.text)
    gate.set()
    until(lambda: topic.committed() == 1)
    assert (first.started, second.finished) == ([event(1)], [event(1)])


def test_workers_that_share_postgres_run_each_event_once_though_each_reads_it(absent_topic, consuming, postgres):
    topic = absent_topic.create(partitions=3)
    workers = [consuming(topic, lambda _: time.sleep(0.02), ledger=postgres, catch_up="all") for _ in range(3)]
    until(lambda: topic.members() == 3)
    events = [event(sequence, f"gold/A.B.T{table}") for sequence in range(1, 4) for table in range(20)]
    for partition in range(3):
        topic.send(*events[partition:], *events[:partition], partition=partition)
    workers[0].stop()
    until(lambda: all(topic.committed(partition) == len(events) for partition in range(3)))
    assert Counter(each for worker in workers for each in worker.started) == Counter(events)


def test_a_job_is_recorded_even_if_postgres_dropped_the_connection_meanwhile(topic, consuming, postgres, caplog):
    def end_the_ledgers_session(_):
        name = psycopg.conninfo.conninfo_to_dict(postgres)["application_name"]
        with psycopg.connect(provided("LANDED_TEST_POSTGRES")) as connection:
            sql = "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE application_name = %s"
            connection.execute(sql, [name])

    topic.send(event(1), event(1))
    worker = consuming(topic, end_the_ledgers_session, ledger=postgres)
    until(lambda: topic.committed() == 2)
    assert "waiting to be written to the ledger" in caplog.text
    assert worker.started == [event(1)]


def test_no_job_starts_and_no_attempt_is_spent_while_the_ledger_is_away(topic, consuming, postgres, caplog):
    worker = consuming(topic, ledger=postgres, attempts=1)
    until(lambda: "Reading" in caplog.text)
    with psycopg.connect(postgres, autocommit=True) as connection:
        connection.execute("ALTER TABLE landed_finished RENAME TO away")
        topic.send(event(1))
        until(lambda: "No job starts until the ledger answers" in caplog.text)
        assert worker.started == []
        connection.execute("ALTER TABLE away RENAME TO landed_finished")
    assert until(lambda: worker.finished) == [event(1)]
