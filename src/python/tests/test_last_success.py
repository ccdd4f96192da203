"""What a Kafka consumer's job is told of its last success."""

import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from landed import Event, LastSuccess, LedgerError
from landed._consume import open_ledger
from landed._progress import Progress
from rig import until
from samples import day, document, encode, event

# The whole of a ledger as release 0.2.0 leaves it.
LEDGER_0_2_0 = """
CREATE TABLE landed_finished (
    consumer_group TEXT NOT NULL,
    event_id TEXT NOT NULL,
    finished_at TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (consumer_group, event_id));
INSERT INTO landed_finished (consumer_group, event_id) VALUES ('{group}', '{event_id}');
"""


def at(finished):
    return LastSuccess(data_timestamp=finished.tables[0].data_timestamp, as_of=finished.as_of, cutoff=finished.cutoff)


def replaced(sequence):
    return Event.parse(event(sequence).raw.replace(b"2026-01-02T08", b"2026-05-07T09"))


@pytest.fixture
def told(ledger):
    """What the job for the last of some events is told, after those before it have succeeded."""

    def tell(*events, group="train"):
        with closing(open_ledger(ledger, group)) as opened:
            for finished in events[:-1]:
                Progress(opened, finished).note_success()
            return Progress(opened, events[-1]).last_success()

    return tell


def test_it_belongs_to_one_group_account_and_subject(told):
    assert told(event(1), event(2)) == at(event(1))
    assert told(event(2), group="report") is None
    assert told(event(2, "other")) is None
    assert told(Event.parse(event(2).raw.replace(b"myaccount", b"other"))) is None


def test_it_moves_on_through_intervals_that_share_their_data(told):
    second = day(2, 2, minute=1)
    assert told(day(1, 1), second, day(3, 3)) == at(second)


@pytest.mark.parametrize("reason", ["backfill", "restated", "rerun", "of-a-later-daemon"])
def test_only_a_live_event_moves_it(told, reason):
    assert told(day(4, 1, reason=reason), day(5, 2)) is None
    assert told(day(5, 2), day(5, 3, reason=reason), day(6, 4)) == at(day(5, 2))


def test_it_never_moves_back(told):
    assert told(day(2, 2), day(1, 1), day(3, 3)) == at(day(2, 2))
    assert told(day(1, 9, minute=1), day(3, 3)) == at(day(2, 2))


def test_it_moves_on_after_the_daemon_has_lost_its_store(told):
    assert told(event(7), event(1, minute=90), event(2, minute=91)) == at(event(1, minute=90))


def test_it_is_absent_after_a_table_was_replaced_until_the_job_succeeds_on_the_new_one(told):
    assert told(event(2), replaced(3)) is None
    assert told(replaced(4)) is None
    assert told(replaced(4), event(1), replaced(5)) == at(replaced(4))


@pytest.mark.parametrize(("subject", "minute"), [("gold", 1), ("gold/ML.FEATURES.CUSTOMER_DAILY", 5)])
def test_of_several_tables_it_has_the_oldest_unless_the_subject_is_one_of_them(told, subject, minute):
    sample = document(5, subject)
    sample["data"]["tables"].append(document(1)["data"]["tables"][0] | {"name": "ML.FEATURES.LABELS"})
    assert told(*[Event.parse(encode(sample))] * 2) == at(event(minute))


def test_a_ledger_of_release_0_2_0_keeps_its_ids_and_gains_a_last_success(topic, consuming, ledger):
    script = LEDGER_0_2_0.format(group=topic.name, event_id=event(1, "other").id)
    if ledger.startswith("postgres"):
        with psycopg.connect(ledger) as connection:
            connection.execute(script)
    else:
        with closing(sqlite3.connect(ledger)) as connection:
            connection.executescript(script)
    topic.send(event(1, "other"), day(1, 1), day(2, 2))
    worker = consuming(topic, ledger=ledger)
    until(lambda: topic.committed() == 3)
    assert [(each, each.last_success) for each in worker.started] == [(day(1, 1), None), (day(2, 2), at(day(1, 1)))]


def test_a_worker_that_died_after_it_wrote_the_id_has_its_success_noted_by_the_next(topic, consuming):
    with closing(open_ledger("ledger.db", topic.name)) as opened:
        opened.add(day(1, 1).id)
    topic.send(day(1, 1), day(2, 2))
    worker = consuming(topic)
    assert [each.last_success for each in until(lambda: worker.finished)] == [at(day(1, 1))]


def test_a_role_that_may_not_create_the_table_is_told_the_statement_for_its_owner(postgres):
    name = psycopg.conninfo.conninfo_to_dict(postgres)["application_name"]
    as_worker = f"{postgres}%20-crole%3D{name}"
    with psycopg.connect(postgres, autocommit=True) as owner:
        owner.execute(LEDGER_0_2_0.format(group="train", event_id="r-1"))
        owner.execute(f"CREATE ROLE {name}; GRANT USAGE ON SCHEMA {name} TO {name}")
        with pytest.raises(LedgerError, match="permission denied") as raised:
            open_ledger(as_worker, "train")
        owner.execute(str(raised.value).partition("can make with: ")[2])
        owner.execute(f"GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA {name} TO {name}")
    with closing(open_ledger(as_worker, "train")) as opened:
        Progress(opened, event(1)).note_success()
        assert Progress(opened, event(2)).last_success() == at(event(1))


def test_a_damaged_row_is_named_and_not_taken_for_a_first_run():
    with closing(open_ledger(Path("ledger.db"), "train")) as opened:
        Progress(opened, event(1)).note_success()
        with closing(sqlite3.connect("ledger.db", isolation_level=None)) as connection:
            connection.execute("UPDATE landed_successes SET success = substr(success, 1, 20)")
        with pytest.raises(LedgerError, match="landed_successes for churn-retrain is damaged"):
            Progress(opened, event(2))
