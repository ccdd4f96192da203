import json

import dagster as dg
import pytest
from confluent_kafka import KafkaException

from landed import Reject
from samples import day, event
from ticking import Ticking


def test_each_subjects_newest_event_becomes_a_run_request_once(absent_topic):
    topic = absent_topic.create(partitions=2)
    topic.send(event(1), b"not an event", event(1, "other"), event(2))
    topic.send(event(1, "churn-score"), partition=1)
    sensor = Ticking(topic, triggers="churn-*")
    assert sorted(sensor.tick()) == sorted([event(2).id, event(1, "churn-score").id])
    assert sensor.tick() == []
    topic.send(event(3))
    assert sensor.tick() == [event(3).id]


def test_catching_up_on_all_requests_every_event(topic):
    topic.send(event(1), event(2))
    assert Ticking(topic, catch_up="all").tick() == [event(1).id, event(2).id]


def test_a_tick_that_fails_loses_nothing(topic):
    failures = [RuntimeError("no configuration today")]

    def run_config(event):
        if event.subject == "b" and failures:
            raise failures.pop()
        return {}

    topic.send(event(1, "a"), event(1, "b"))
    sensor = Ticking(topic, run_config=run_config)
    with pytest.raises(RuntimeError, match="no configuration today"):
        sensor.tick()
    assert sensor.tick() == [event(1, "a").id, event(1, "b").id]


def test_a_tick_whose_run_was_created_but_never_launched_asks_for_it_again(topic):
    topic.send(event(1))
    sensor = Ticking(topic)
    sensor.tick()
    sensor.create_run(dg.DagsterRunStatus.NOT_STARTED)
    sensor.cursor = None
    assert sensor.tick() == [event(1).id]


def test_a_subject_waits_for_its_run_and_then_skips_ahead(topic):
    topic.send(event(1))
    sensor = Ticking(topic)
    sensor.tick()
    run = sensor.create_run(dg.DagsterRunStatus.STARTED)
    rerun = event(3, reason="rerun")
    topic.send(event(2), rerun, event(1, "other"))
    assert sensor.tick() == [event(1, "other").id]
    topic.send(event(4))
    assert sensor.tick() == []
    assert sensor.result.skip_message == "Waiting for the run under way of churn-retrain"
    sensor.instance.report_run_failed(run)
    assert [sensor.tick() for _ in range(3)] == [[rerun.id], [event(4).id], []]


def test_every_interval_gets_a_run_in_turn_and_live_ones_go_first(topic):
    topic.send(day(7, 1))
    sensor = Ticking(topic)
    sensor.tick()
    run = sensor.create_run(dg.DagsterRunStatus.STARTED)
    past = day(1, 2, reason="backfill")
    topic.send(past, day(8, 3), day(9, 4))
    assert sensor.tick() == []
    sensor.instance.report_run_failed(run)
    assert [sensor.tick() for _ in range(4)] == [[day(8, 3).id], [day(9, 4).id], [past.id], []]


def test_latest_skips_ahead_past_intervals(topic):
    topic.send(day(1, 1), day(2, 2))
    sensor = Ticking(topic, catch_up="latest")
    assert [sensor.tick(), sensor.tick()] == [[day(2, 2).id], []]


def test_a_run_is_for_the_partition_of_its_interval(topic):
    windows = []

    @dg.op
    def export(context):
        windows.append(context.partition_time_window)

    @dg.job(partitions_def=dg.DailyPartitionsDefinition("2026-04-01", "2026-05-01", timezone="Europe/Berlin"))
    def daily():
        export()

    def its_day(event):
        if event.interval is None:
            raise Reject("It has no interval")
        return str(event.interval.date)

    topic.send(event(1), day(2, 2))
    sensor = Ticking(topic, job=daily, partition_key=its_day)
    assert sensor.tick() == [day(2, 2).id]
    daily.execute_in_process(instance=sensor.instance, tags=sensor.result.run_requests[0].tags)
    assert windows == [(day(2, 2).interval.start, day(2, 2).interval.end)]


def test_a_topic_that_was_made_anew_is_read_from_its_start(topic):
    topic.send(event(1))
    sensor = Ticking(topic)
    sensor.cursor = json.dumps({"topic": topic.name, "offsets": {"0": 500}, "waiting": []})
    assert sensor.tick() == [event(1).id]


@pytest.mark.parametrize("count", [1, 3])
def test_a_topic_that_was_made_again_and_has_reached_the_same_offset_is_read_from_its_start(topic, count):
    topic.send(event(1))
    sensor = Ticking(topic, catch_up="all")
    assert sensor.tick() == [event(1).id]
    topic.make_again()
    later = [event(2 + number) for number in range(count)]
    topic.send(*later)
    assert [sensor.tick(), sensor.tick()] == [[each.id for each in later], []]


def test_a_cursor_with_no_checksums_keeps_its_place(topic):
    topic.send(event(1, "a"), event(1, "b"))
    sensor = Ticking(topic)
    sensor.cursor = json.dumps({"topic": topic.name, "offsets": {"0": 1}, "waiting": []})
    assert sensor.tick() == [event(1, "b").id]


def test_a_missing_topic_fails_the_tick_and_does_not_look_quiet(absent_topic):
    with pytest.raises(KafkaException, match=f"Cannot read {absent_topic.name}"):
        Ticking(absent_topic).tick()


def test_a_foreign_cursor_is_explained(absent_topic):
    sensor = Ticking(absent_topic)
    sensor.cursor = "17"
    with pytest.raises(ValueError, match="Clear it"):
        sensor.tick()
