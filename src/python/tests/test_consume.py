import asyncio
import sys

import pytest

import landed
from landed import JobFailed, _topic_reader
from rig import TIMEOUT, until
from samples import OTHER_TYPES, day, document, encode, event, health_document


def fail(event):
    raise RuntimeError("out of memory")


def test_an_event_is_committed_only_after_its_job(topic, consuming, gate, caplog):
    topic.send(event(1, "other"), event(1), event(2, "other"))
    worker = consuming(topic, lambda _: gate.wait(), triggers="churn-*")
    until(lambda: worker.started and topic.committed() == 1)
    gate.set()
    until(lambda: topic.committed() == 3)
    assert worker.finished == [event(1)]
    assert caplog.text.count("Passing over other, which does not match churn-*") == 1


def test_what_piles_up_before_and_during_a_job_is_skipped(topic, consuming, gate, caplog):
    topic.send(*map(event, range(1, 201)))
    worker = consuming(topic, lambda _: gate.wait())
    until(lambda: worker.started)
    rerun = event(202, reason="rerun")
    topic.send(event(201), rerun, event(203), event(7))
    until(lambda: "a newer event is waiting" in caplog.text)
    gate.set()
    until(lambda: topic.committed() == 204)
    assert worker.finished == [event(200), rerun, event(203)]
    assert "Older events passed over: 199" in caplog.text


def test_every_interval_that_piles_up_runs_and_live_ones_go_first(topic, consuming):
    past, live = [day(number, number, reason="backfill") for number in (1, 2)], [day(8, 3), day(9, 4)]
    topic.send(*past, *live)
    worker = consuming(topic)
    until(lambda: topic.committed() == 4)
    assert worker.finished == live + past


def test_a_past_interval_that_was_passed_outlasts_a_restart(topic, consuming):
    past, live = day(1, 1, reason="backfill"), day(9, 2)
    topic.send(past, live)
    first = consuming(topic, lambda e: e == live or fail(e), attempts=1)
    assert first.outcome.exception(TIMEOUT).event == past
    second = consuming(topic)
    until(lambda: topic.committed() == 2)
    assert (first.finished, second.finished) == ([live], [past])


def test_each_interval_has_its_own_attempts(topic, consuming, caplog):
    past, live = day(1, 1, reason="backfill"), day(9, 2)

    def fail_as_a_live_interval_comes(current):
        if len(worker.started) == 1:
            topic.send(live, b"the end")
            until(lambda: "not an event" in caplog.text)
        fail(current)

    worker = consuming(topic, fail_as_a_live_interval_comes, attempts=2, retry_delay=0, give_up="skip")
    topic.send(past)
    until(lambda: topic.committed() == 3)
    assert worker.started == [past, live, live, past]


@pytest.mark.parametrize(
    ("catch_up", "finished", "late", "runs"),
    [
        (None, event(5), event(2), False),
        ("latest", day(5, 5), day(2, 2), False),
        (None, day(2, 5, reason="restated"), day(2, 2), False),
        (None, day(5, 5), day(2, 2), True),
        ("all", event(5), event(2), True),
        ("latest", event(5), event(2, reason="rerun"), True),
        ("latest", day(2, 5), day(2, 2, reason="backfill"), True),
        ("latest", event(5), event(1, minute=90), True),
    ],
    ids=["older", "older-day", "restated", "other-day", "all", "rerun", "backfill", "lost-store"],
)
def test_an_event_that_comes_after_a_newer_one_has_finished(topic, consuming, catch_up, finished, late, runs):
    topic.send(finished)
    first = consuming(topic, catch_up=catch_up)
    until(lambda: topic.committed() == 1)
    first.stop()
    topic.send(late)
    second = consuming(topic, catch_up=catch_up)
    until(lambda: topic.committed() == 2)
    assert second.started == ([late] if runs else [])


def test_a_full_backlog_pauses_reading_and_loses_nothing(topic, consuming, gate, monkeypatch, caplog):
    monkeypatch.setattr(_topic_reader, "CAPACITY", 10)
    events = [event(sequence) for sequence in range(1, 26)]
    topic.send(*events, b"the end")
    seen_the_end = []
    worker = consuming(topic, lambda _: seen_the_end.append("not an event" in caplog.text), catch_up="all")
    until(lambda: topic.committed() == 26)
    assert worker.finished == events
    assert not any(seen_the_end[:10])


def test_repeats_are_dropped_across_restarts(topic, consuming, ledger):
    topic.send(event(1), event(1))
    first = consuming(topic, ledger=ledger)
    until(lambda: topic.committed() == 2)
    first.stop()
    topic.send(event(1), event(1, "other"))
    second = consuming(topic, ledger=ledger)
    until(lambda: topic.committed() == 4)
    assert (first.started, second.started) == ([event(1)], [event(1, "other")])


def test_records_that_are_not_events_are_reported_and_passed(topic, consuming, caplog):
    others = [encode(health_document() | {"type": kind}) for kind in ("table.unhealthy.v1", *OTHER_TYPES)]
    topic.send(b"not json", None, b'{"type": "order.placed"}', *others, event(1))
    worker = consuming(topic)
    until(lambda: topic.committed() == 4 + len(others))
    assert worker.finished == [event(1)]
    reports = [record.message for record in caplog.records if "not an event" in record.message]
    assert [f"[0] offset {offset}," in report for offset, report in enumerate(reports)] == [True] * 3


def test_after_the_last_attempt_it_stops_and_the_next_worker_starts_there(topic, consuming):
    topic.send(event(1))
    first = consuming(topic, fail, attempts=3, retry_delay=0.01)
    failure = first.outcome.exception(TIMEOUT)
    assert isinstance(failure, JobFailed)
    assert (failure.event, str(failure.__cause__), first.started) == (event(1), "out of memory", [event(1)] * 3)
    second = consuming(topic)
    assert until(lambda: second.finished) == [event(1)]


def test_a_job_that_was_given_up_runs_again_when_redelivered(topic, consuming, gate):
    topic.send(event(1))
    worker = consuming(topic, lambda e: gate.is_set() or fail(e), attempts=2, retry_delay=0, give_up="skip")
    until(lambda: topic.committed() == 1)
    assert (worker.started, worker.finished) == ([event(1)] * 2, [])
    gate.set()
    topic.send(event(1))
    assert until(lambda: worker.finished) == [event(1)]


def test_newer_events_give_a_broken_job_no_fresh_attempts(topic, consuming, caplog):
    def fail_after_two_more_refreshes(current):
        between, newest = event(current.sequence + 1), event(current.sequence + 2)
        topic.send(between, newest)
        until(lambda: f"for the newer {newest.id}" in caplog.text)
        fail(current)

    topic.send(event(1))
    worker = consuming(topic, fail_after_two_more_refreshes, attempts=2, retry_delay=0)
    assert isinstance(worker.outcome.exception(TIMEOUT), JobFailed)
    assert worker.started == [event(1), event(3)]


def test_other_subjects_run_while_one_waits_to_retry(topic, consuming):
    topic.send(event(1, "broken"), event(1, "sound"))
    worker = consuming(topic, lambda e: e.subject == "sound" or fail(e), retry_delay=3600)
    until(lambda: worker.finished)
    worker.stop()
    assert (worker.started, topic.committed()) == ([event(1, "broken"), event(1, "sound")], 0)


def test_a_job_is_judged_by_what_it_did_however_it_is_written(topic, consuming, caplog):
    awaited = []

    async def coroutine(event):
        awaited.append(event)

    def generator(event):
        yield

    async def cancelled(event):
        raise asyncio.CancelledError

    jobs = {"async": coroutine, "lazy": generator, "exit-0": lambda _: sys.exit(0), "exit-3": lambda _: sys.exit(3)}
    jobs["cancelled"] = cancelled
    topic.send(*(event(1, subject) for subject in jobs))
    consuming(topic, lambda e: jobs[e.subject](e), attempts=1, give_up="skip")
    until(lambda: topic.committed() == len(jobs))
    assert awaited == [event(1, "async")]
    assert {subject for subject in jobs if f"of {subject} failed" in caplog.text} == {"lazy", "exit-3", "cancelled"}


def test_a_missing_topic_is_reported_and_read_once_it_exists(absent_topic, consuming, caplog):
    worker = consuming(absent_topic, kafka={"topic.metadata.refresh.interval.ms": 500})
    until(lambda: f"Cannot read {absent_topic.name}" in caplog.text)
    absent_topic.create().send(event(1))
    assert until(lambda: worker.finished) == [event(1)]


@pytest.mark.parametrize("source", ["MyOrg-MyAccount", "landed://myorg-myaccount/"])
def test_the_events_of_other_accounts_are_passed_over(topic, consuming, source, caplog):
    topic.send(encode(document(2) | {"source": "landed://myorg-myaccount-dev/churn-retrain"}), event(1))
    worker = consuming(topic, source=source)
    until(lambda: topic.committed() == 2)
    assert worker.finished == [event(1)]
    assert "Passing over the account myorg-myaccount-dev, which does not match myorg-myaccount" in caplog.text


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"topic": "a b"}, "not a Kafka topic's name"),
        ({"group": ""}, "must not be empty"),
        ({"triggers": []}, "no job would ever run"),
        ({"triggers": "Churn_Retrain"}, "can match no trigger"),
        ({"catch_up": "newest"}, "catch_up must be"),
        ({"source": ""}, "names no Snowflake account"),
        ({"ledger": None}, "needs a ledger"),
        ({"ledger": ""}, "needs a ledger"),
        ({"attempts": 0}, "attempts must be"),
        ({"retry_delay": -1}, "retry_delay must be"),
        ({"give_up": "never"}, "give_up must be"),
        ({"kafka": {"enable.auto.commit": True}}, "Landed sets enable.auto.commit itself"),
        ({"kafka": {"sasl.jaas": "x"}}, 'No such configuration property: "sasl.jaas"'),
    ],
)
def test_bad_options_are_refused_at_once(absent_topic, gate, options, complaint):
    good = {"bootstrap_servers": absent_topic.servers, "topic": "t", "group": "g", "ledger": "ledger.db"}
    gate.set()
    with pytest.raises(ValueError, match=complaint):
        landed.consume(print, stop=gate, **good | options)
