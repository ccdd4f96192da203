from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from landed import Check, Event, HealthEvent, Interval, InvalidEvent, Table
from samples import SCHEMA, checked_document, day_document, document, encode, health_document


def edited(path, value):
    changed = parent = document()
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        parent = parent[step]
    parent[last] = value
    return changed


def test_the_samples_follow_the_schema():
    SCHEMA.check_schema(SCHEMA.schema)
    for sample in (
        document(),
        document(reason="rerun"),
        document(reason="manual"),
        checked_document(),
        day_document(1, 1, reason="backfill"),
        health_document(),
    ):
        SCHEMA.validate(sample)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("id", "7"),
        ("sequence", "7"),
        ("time", "2026-05-07T10:00:03Z"),
        ("data.reason", "rerun"),
        ("data.rerun_of", "r-" + "0" * 32),
        ("data.tables", []),
        ("data.tables.0.data_timestamp", None),
        ("data.tables.0.commit_token", "17"),
    ],
)
def test_the_schema_refuses(path, value):
    assert not SCHEMA.is_valid(edited(path, value))


def test_every_field_is_read():
    sample = document(7, "gold/ML.FEATURES.CUSTOMER_DAILY", reason="rerun")
    time = datetime(2026, 5, 7, 10, 7, tzinfo=UTC)
    event = Event.parse(encode(sample))
    assert event.run_key == sample["data"]["run_key"]
    assert event == Event(
        id=sample["id"],
        source="landed://myorg-myaccount/gold/ML.FEATURES.CUSTOMER_DAILY",
        subject="gold/ML.FEATURES.CUSTOMER_DAILY",
        time=time,
        sequence=7,
        trigger="gold",
        reason="rerun",
        rerun_of="r-" + "0" * 32,
        labels={"team": "growth"},
        raw=encode(sample),
        tables=(
            Table(
                name="ML.FEATURES.CUSTOMER_DAILY",
                created_on=datetime(2026, 1, 2, 8, 0, 0, 250_000, UTC),
                data_timestamp=time,
                previous_data_timestamp=None,
                commit_token=None,
                advanced=True,
                replaced=False,
                changed=None,
                rows=120345,
            ),
        ),
    )


def test_a_checked_event_gives_its_checks_and_the_sql_for_the_rows_that_were_checked():
    event = Event.parse(encode(checked_document()))
    assert event.as_of == datetime(2026, 5, 7, 10, 1, 2, 300_000, UTC)
    assert event.cutoff == datetime(2026, 5, 7, 10, tzinfo=UTC)
    assert event.checks == (Check(name="unique-id", outcome="warned", failures=3),)
    table = event.table('ml.Features."CUSTOMER_DAILY"')
    assert table.previous_rows == 120000
    assert table.snapshot == (
        """"ML"."FEATURES"."CUSTOMER_DAILY" AT(TIMESTAMP => '2026-05-07T10:01:02.300+00:00'::TIMESTAMP_TZ)"""
    )
    with pytest.raises(KeyError, match=r"only ML\.FEATURES\.CUSTOMER_DAILY"):
        event.table('ml.features."customer_daily"')


def test_a_restated_interval_has_its_local_date_and_its_rows():
    sample = day_document(1, 9, reason="restated")
    sample["data"]["interval"] |= {"rows": 12, "previous_rows": 0}
    SCHEMA.validate(sample)
    start, end = datetime(2026, 3, 31, 22, tzinfo=UTC), datetime(2026, 4, 1, 22, tzinfo=UTC)
    event = Event.parse(encode(sample))
    assert event.interval == Interval(start=start, end=end, date=date(2026, 4, 1), rows=12, previous_rows=0)
    assert (event.cutoff, event.last_success) == (end, None)


def test_an_event_may_have_a_cutoff_and_no_interval():
    event = Event.parse(encode(checked_document()))
    assert (event.cutoff, event.interval) == (datetime(2026, 5, 7, 10, tzinfo=UTC), None)


def test_a_forced_event_says_that_its_checks_were_skipped():
    forced, checked = (Event.parse(encode(each)) for each in (edited("data.checks_skipped", True), checked_document()))
    assert (forced.checks_skipped, forced.checks, checked.checks_skipped) == (True, (), False)


def test_a_snapshot_is_never_the_live_table_and_its_name_is_never_other_sql():
    (table,) = Event.parse(encode(checked_document())).tables
    assert replace(table, name='A."b.""c".ORDER').snapshot.startswith('"A"."b.""c"."ORDER" AT(')
    with pytest.raises(ValueError, match="not a table's name"):
        _ = replace(table, name="A.B.C; DROP TABLE D").snapshot
    with pytest.raises(ValueError, match="snapshot: true"):
        _ = Event.parse(encode(document())).tables[0].snapshot


def test_a_commit_table_has_a_token_and_no_timestamps():
    sample = document()
    sample["data"]["tables"][0] |= {"created_on": None, "data_timestamp": None, "commit_token": "17", "rows": None}
    SCHEMA.validate(sample)
    (table,) = Event.parse(encode(sample)).tables
    assert (table.commit_token, table.data_timestamp, table.rows) == ("17", None, None)


@pytest.mark.parametrize("text", ["2026-05-07T10:00:00.999999999Z", "2026-05-07T12:00:00.999999+02:00"])
def test_times_are_in_utc_and_never_rounded_up(text):
    assert Event.parse(encode(edited("time", text))).time.isoformat() == "2026-05-07T10:00:00.999999+00:00"


@pytest.mark.parametrize("path", ["traceparent", "data.note", "data.tables.0.bytes"])
def test_new_fields_are_tolerated(path):
    sample = edited(path, "new")
    SCHEMA.validate(sample)
    assert Event.parse(encode(sample)).tables == Event.parse(encode(document())).tables


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("type", "order.placed", "type must be refresh.landed.v1"),
        ("id", None, "id is missing"),
        ("id", "r" * 3000, "id must be 1 to 2048 bytes long"),
        ("subject", "a\0b", "subject holds a NUL"),
        ("data.trigger", "\ud800", "data.trigger holds a NUL or half of a surrogate pair"),
        ("sequence", "seven", "sequence must be a string of digits"),
        ("time", "2026-05-07T10:00:00", "time must be a timestamp with a time zone"),
        ("time", "0001-01-01T00:00:00+09:00", "time must be a timestamp with a time zone"),
        ("data.labels.team", 7, "data.labels.team must be a string"),
        ("data.interval", {}, "data.interval.start is missing"),
        ("data.interval", day_document(31, 1)["data"]["interval"], "data.interval.date must be a date"),
        ("data.tables.0", "T", "data.tables[0] must be an object"),
        ("data.tables.0.rows", True, "data.tables[0].rows must be an integer"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_field_is_named(path, value, complaint):
    with pytest.raises(InvalidEvent) as raised:
        Event.parse(encode(edited(path, value)))
    assert str(raised.value).startswith(complaint)


@pytest.mark.parametrize("body", [b"", b"\xff\xfe", b"[]", b"null", b"[" * 100_000, b"9" * 5000, "\ud800"], ids=len)
def test_anything_else_is_an_invalid_event(body):
    with pytest.raises(InvalidEvent, match="the body"):
        Event.parse(body)


def test_health_events_have_a_type_of_their_own():
    health = HealthEvent.parse(encode(health_document()))
    assert (health.recovered, health.problem, health.table) == (False, "unreachable", None)
    assert (health.triggers, health.detail) == (("churn-retrain",), "No answer in 60s")
    assert HealthEvent.parse(encode(health_document() | {"type": "table.recovered.v1"})).recovered
    with pytest.raises(InvalidEvent, match="this is a health event"):
        Event.parse(health.raw)
    with pytest.raises(InvalidEvent, match="not a health event"):
        HealthEvent.parse(encode(document()))
