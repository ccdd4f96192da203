"""The events of config/event.schema.json as values. Unknown fields are ignored and stay in `raw`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from landed._fields import Fields, InvalidEvent
from landed._names import quoted

_LANDED = "refresh.landed.v1"
_UNHEALTHY = "table.unhealthy.v1"
_RECOVERED = "table.recovered.v1"


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """One table of an event. `advanced`, `replaced` and `changed` compare with the subject's previous event."""

    name: str
    created_on: datetime | None
    data_timestamp: datetime | None
    previous_data_timestamp: datetime | None
    commit_token: str | None
    advanced: bool
    replaced: bool
    changed: bool | None
    rows: int | None
    previous_rows: int | None = None
    as_of: datetime | None = None

    @property
    def snapshot(self) -> str:
        """The SQL that names this table at the event's `as_of`, as in `f"SELECT * FROM {table.snapshot}"`."""
        if self.as_of is None:
            # The live table in its place would pass unchecked rows off as the checked ones.
            raise ValueError(f"The event has no as_of to read {self.name} at. Give its trigger `snapshot: true`")
        return f"{quoted(self.name)} AT(TIMESTAMP => '{self.as_of.isoformat(timespec='milliseconds')}'::TIMESTAMP_TZ)"


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    """What one of the trigger's checks found. `failures` is None if it gave no count."""

    name: str
    outcome: str
    failures: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Interval:
    """The time from one tick of a cutoff to the next. It includes its start, and not its end.

    `date` is that of its start, in the trigger's zone. Only a restated interval has `rows` and `previous_rows`.
    """

    start: datetime
    end: datetime
    date: date
    rows: int | None = None
    previous_rows: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class LastSuccess:
    """Where this job last succeeded for the subject. A part is None if that run's event lacked it.

    It never moves back, so it is later than the event itself when an older one is run again.
    """

    data_timestamp: datetime | None
    as_of: datetime | None
    cutoff: datetime | None


@dataclass(frozen=True, slots=True, kw_only=True)
class _Envelope:
    id: str
    source: str
    subject: str
    time: datetime
    sequence: int
    raw: bytes = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Event(_Envelope):
    """A refresh has landed: each table is at least as fresh as it says here. Times are in UTC."""

    trigger: str
    reason: str
    rerun_of: str | None
    labels: Mapping[str, str] = field(hash=False)
    tables: tuple[Table, ...]
    as_of: datetime | None = None
    cutoff: datetime | None = None
    checks: tuple[Check, ...] = ()
    checks_skipped: bool = False
    interval: Interval | None = None
    # It is the job's, and no part of the event's JSON, so only a handler of `consume` is given one.
    # None on a first run, and after a table was replaced.
    last_success: LastSuccess | None = field(default=None, compare=False)

    @property
    def run_key(self) -> str:
        return self.id

    def table(self, name: str) -> Table:
        """The table of that name, written as in SQL: case matters only inside double quotes."""
        for table in self.tables:
            if quoted(table.name) == quoted(name):
                return table
        raise KeyError(f"The event has no table {name}, only {', '.join(table.name for table in self.tables)}")

    @staticmethod
    def parse(body: bytes | str) -> "Event":
        """Reads a `refresh.landed.v1` event, or raises `InvalidEvent`."""
        event = parse_any(body)
        if isinstance(event, OtherEvent):
            raise InvalidEvent(f"type must be {_LANDED}")
        if isinstance(event, HealthEvent):
            raise InvalidEvent(f"this is a health event, not a {_LANDED} event")
        return event


@dataclass(frozen=True, slots=True, kw_only=True)
class HealthEvent(_Envelope):
    """A problem began or, if `recovered`, ended in the way that `outcome` says. `table` is None for a whole scope."""

    recovered: bool
    table: str | None
    problem: str
    since: datetime
    data_timestamp: datetime | None
    triggers: tuple[str, ...]
    detail: str
    outcome: str | None = None

    @staticmethod
    def parse(body: bytes | str) -> "HealthEvent":
        """Reads a `table.unhealthy.v1` or `table.recovered.v1` event, or raises `InvalidEvent`."""
        event = parse_any(body)
        if isinstance(event, OtherEvent):
            raise InvalidEvent(f"type must be {_UNHEALTHY} or {_RECOVERED}")
        if isinstance(event, Event):
            raise InvalidEvent(f"this is a {_LANDED} event, not a health event")
        return event


@dataclass(frozen=True, slots=True, kw_only=True)
class OtherEvent(_Envelope):
    """Any other of Landed's events, such as `run.failed.v1` or `trigger.unhealthy.v1`, with its `data` as it came."""

    type: str
    data: Mapping[str, Any] = field(hash=False)


def parse_any(body: bytes | str) -> Event | HealthEvent | OtherEvent:
    raw = body.encode(errors="surrogatepass") if isinstance(body, str) else bytes(body)
    fields = Fields.parse(raw)
    kind = fields.required("type", str)
    known = kind in (_LANDED, _UNHEALTHY, _RECOVERED)
    if not known and not (fields.optional("source", str) or "").startswith("landed://"):
        raise fields.invalid("type", f"must be {_LANDED}, {_UNHEALTHY} or {_RECOVERED}")
    envelope: dict[str, Any] = {
        "id": fields.key("id"),
        "source": fields.required("source", str),
        "subject": fields.key("subject"),
        "time": fields.time("time"),
        "sequence": fields.counter("sequence"),
        "raw": raw,
    }
    if not known:
        return OtherEvent(**envelope, type=kind, data=fields.required("data", dict))
    data = fields.child("data")
    if kind == _LANDED:
        as_of = data.optional_time("as_of")
        interval = data.optional_child("interval")
        return Event(
            **envelope,
            trigger=data.key("trigger"),
            reason=data.key("reason"),
            rerun_of=data.optional("rerun_of", str),
            labels=data.string_map("labels"),
            tables=tuple(_table(table, as_of) for table in data.children("tables")),
            as_of=as_of,
            cutoff=data.optional_time("cutoff"),
            checks=tuple(map(_check, data.children("checks"))) if data.optional("checks", list) else (),
            checks_skipped=bool(data.optional("checks_skipped", bool)),
            interval=_interval(interval) if interval else None,
        )
    return HealthEvent(
        **envelope,
        recovered=kind == _RECOVERED,
        table=data.optional("table", str),
        problem=data.required("problem", str),
        since=data.time("since"),
        data_timestamp=data.optional_time("data_timestamp"),
        triggers=data.strings("triggers"),
        detail=data.required("detail", str),
        outcome=data.optional("outcome", str),
    )


def _table(fields: Fields, as_of: datetime | None) -> Table:
    return Table(
        name=fields.required("name", str),
        created_on=fields.optional_time("created_on"),
        data_timestamp=fields.optional_time("data_timestamp"),
        previous_data_timestamp=fields.optional_time("previous_data_timestamp"),
        commit_token=fields.optional("commit_token", str),
        advanced=fields.required("advanced", bool),
        replaced=fields.required("replaced", bool),
        changed=fields.optional("changed", bool),
        rows=fields.optional("rows", int),
        previous_rows=fields.optional("previous_rows", int),
        as_of=as_of,
    )


def _interval(fields: Fields) -> Interval:
    return Interval(
        start=fields.time("start"),
        end=fields.time("end"),
        date=fields.day("date"),
        rows=fields.optional("rows", int),
        previous_rows=fields.optional("previous_rows", int),
    )


def _check(fields: Fields) -> Check:
    return Check(
        name=fields.required("name", str),
        outcome=fields.required("outcome", str),
        failures=fields.optional("failures", int),
    )
