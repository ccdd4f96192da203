import random

import pytest

from landed import Event
from landed._backlog import Backlog, Record, supersedes
from samples import event


def backlog_of(events, catch_up="latest"):
    backlog = Backlog(catch_up)
    for offset, each in enumerate(events):
        backlog.add(Record(each, 0, offset))
    return backlog


def runs(*events, catch_up="latest"):
    backlog = backlog_of(events, catch_up)
    size = len(backlog)
    taken = [record.event for record in iter(lambda: backlog.take(lambda _: True), None)]
    assert (len(taken), len(backlog)) == (size, 0)
    return taken


def test_only_each_subjects_newest_event_runs():
    assert runs(event(1, "a"), event(1, "b"), event(2, "a"), event(3, "a")) == [event(3, "a"), event(1, "b")]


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
        assert set(runs(*topic)) >= {newest, *(each for each in topic if each.reason == "rerun")}


def test_an_event_that_was_fired_by_hand_is_a_state_like_any_other():
    assert supersedes(event(2, reason="manual"), event(1))
    assert supersedes(event(3), event(2, reason="manual"))
