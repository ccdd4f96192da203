import random

import pytest

from landed import Event
from landed._backlog import Backlog, Record
from landed._catch_up import supersedes
from samples import day, day_document, encode, event


def backlog_of(events, catch_up=None):
    backlog = Backlog(catch_up)
    for offset, each in enumerate(events):
        backlog.add(Record(each, 0, offset))
    return backlog


def runs(*events, catch_up=None):
    return drained(backlog_of(events, catch_up))


def drained(backlog):
    size = len(backlog)
    taken = [record.event for record in iter(lambda: backlog.take(lambda _: True), None)]
    assert (len(taken), len(backlog)) == (size, 0)
    return taken


@pytest.mark.parametrize("catch_up", [None, "latest"])
def test_only_each_subjects_newest_event_runs(catch_up):
    events = event(1, "a"), event(1, "b"), event(2, "a"), event(3, "a")
    assert runs(*events, catch_up=catch_up) == [event(3, "a"), event(1, "b")]


def test_catching_up_on_all_keeps_the_order_and_subjects_take_turns():
    a1, a2, b1 = event(1, "a"), event(2, "a"), event(1, "b")
    assert runs(a1, a2, b1, catch_up="all") == [a1, b1, a2]


def test_a_redelivered_old_event_does_not_displace_a_newer_one():
    assert runs(event(5), event(2)) == [event(5)]


def test_an_event_from_after_a_lost_store_runs_despite_its_low_sequence():
    newest, before_the_loss = event(1, minute=90), event(7)
    assert newest in runs(before_the_loss, newest)
    assert newest in runs(newest, before_the_loss)


def test_an_event_from_after_the_clock_stepped_back_runs():
    assert event(8, minute=3) in runs(event(7), event(8, minute=3))


@pytest.mark.parametrize("reason", ["rerun", "of-a-later-daemon"])
def test_a_rerun_is_not_skipped_and_skips_nothing(reason):
    rerun = event(2, reason=reason)
    assert runs(event(1), rerun) == [event(1), rerun]
    assert runs(event(1), rerun, event(3)) == [rerun, event(3)]


def test_two_accounts_on_one_topic_do_not_skip_each_other():
    other = Event.parse(event(2).raw.replace(b"myaccount", b"other"))
    assert runs(event(1), other) == [event(1), other]


@pytest.mark.parametrize("seed", range(20))
def test_no_history_loses_the_newest_state_or_a_rerun(seed):
    chance = random.Random(seed)
    topic, newest, sequence = [event(1)], event(1), 1
    for minute in range(2, 40):
        match chance.choice(["refresh", "refresh", "rerun", "redeliver", "restore the store"]):
            case "refresh":
                sequence += 1
                topic.append(newest := event(sequence, minute=minute))
            case "rerun":
                sequence += 1
                topic.append(event(sequence, minute=minute, reason="rerun"))
            case "redeliver":
                topic.append(chance.choice(topic))
            case "restore the store":
                sequence = chance.randint(0, sequence)
        needed = {newest, *(each for each in topic if each.reason == "rerun")}
        assert set(runs(*topic)) & set(runs(*topic, catch_up="latest")) >= needed


@pytest.mark.parametrize("catch_up", [None, "latest"])
def test_an_event_that_was_fired_by_hand_is_a_state_like_any_other(catch_up):
    assert supersedes(event(2, reason="manual"), event(1), catch_up)
    assert supersedes(event(3), event(2, reason="manual"), catch_up)


def test_every_interval_runs_in_order():
    days = [day(number, number) for number in (1, 2, 3)]
    assert runs(*days) == days


def test_events_with_a_cutoff_and_no_interval_all_run_too():
    samples = [day_document(number, number) for number in (1, 2)]
    days = [Event.parse(encode(sample | {"data": sample["data"] | {"interval": None}})) for sample in samples]
    assert runs(*days) == days


@pytest.mark.parametrize("reason", ["manual", "backfill", "restated"])
def test_a_newer_event_of_the_same_interval_takes_its_place(reason):
    again = day(1, 3, reason=reason)
    assert runs(day(1, 1), day(2, 2), again) == [again, day(2, 2)]
    assert runs(again, day(1, 1)) == [again]


@pytest.mark.parametrize("catch_up", [None, "all"])
def test_live_intervals_go_before_past_ones(catch_up):
    past = [day(1, 1, reason="backfill"), day(2, 2, reason="restated")]
    live = [day(8, 3), day(9, 4)]
    assert runs(*past, *live, catch_up=catch_up) == live + past


def test_a_past_interval_runs_while_a_live_one_waits_to_retry():
    backlog = backlog_of([day(8, 1), day(9, 2), day(1, 3, reason="backfill")])
    assert backlog.take(lambda record: record.event != day(8, 1)).event == day(1, 3, reason="backfill")
    assert backlog.take(lambda record: record.event != day(8, 1)) is None


def test_events_of_one_interval_never_pass_each_other():
    restated, fired = day(1, 1, reason="restated"), day(1, 2, reason="manual")
    assert runs(restated, fired, catch_up="all") == [restated, fired]
    backlog = backlog_of([day(1, 1), day(2, 2), day(2, 3, reason="restated")], "all")
    assert backlog.take(lambda record: record.event != day(1, 1)) is None


def test_an_interval_that_is_put_back_is_first_again():
    backlog = backlog_of([day(1, 1), day(2, 2)])
    backlog.add(backlog.take(lambda _: True), first=True)
    assert drained(backlog) == [day(1, 1), day(2, 2)]


def test_latest_skips_intervals_but_no_backfill():
    first, second = day(1, 2, reason="backfill"), day(8, 3, reason="backfill")
    events = day(8, 1), first, second, day(1, 4, reason="restated"), day(8, 5, reason="manual"), day(9, 6)
    assert runs(*events, catch_up="latest") == [first, second, day(9, 6)]


def test_latest_runs_once_for_intervals_that_were_restated_together():
    restated = [day(number, number + 1, as_of=2, reason="restated") for number in (1, 2, 3)]
    assert runs(day(9, 1), *restated, catch_up="latest") == [day(9, 1), restated[-1]]
    assert runs(day(9, 1, as_of=2), *restated, catch_up="latest") == [day(9, 1, as_of=2)]


@pytest.mark.parametrize("seed", range(20))
def test_each_intervals_last_run_is_for_its_newest_event(seed):
    chance = random.Random(seed)
    backlog, sent, newest, last_run = Backlog(None), 0, {}, {}
    for sequence in range(1, 100):
        if sent < 30 and (not sent or chance.random() < 0.3):
            new = day(sent := sent + 1, sequence)
        else:
            new = day(chance.randint(1, sent), sequence, reason=chance.choice(["backfill", "restated", "manual"]))
        newest[new.cutoff] = new
        backlog.add(Record(new, 0, sequence))
        if record := backlog.take(lambda _: chance.random() < 0.3):
            if chance.random() < 0.5:
                backlog.add(record, first=True)
            else:
                last_run[record.event.cutoff] = record.event
    backlog.forget({1})
    assert last_run | {each.cutoff: each for each in drained(backlog)} == newest
