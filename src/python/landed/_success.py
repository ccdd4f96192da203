"""What a ledger keeps of an event whose job has succeeded."""

import hashlib
import json
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Self

from landed._event import Event, LastSuccess
from landed._fields import Fields


@dataclass(frozen=True, slots=True, kw_only=True)
class Success:
    source: str
    reason: str
    sequence: int
    time: datetime
    # A digest of the tables' names and times of creation, so it changes when one is replaced.
    tables: str
    data_timestamp: datetime | None
    as_of: datetime | None
    cutoff: datetime | None

    @classmethod
    def of(cls, event: Event) -> Self:
        identities = [(table.name, table.created_on) for table in event.tables]
        # An event does not say which tables are only required. To count them too may repeat rows, but misses none.
        own = [table for table in event.tables if event.subject == f"{event.trigger}/{table.name}"] or event.tables
        return cls(
            source=event.source,
            reason=event.reason,
            sequence=event.sequence,
            time=event.time,
            tables=hashlib.sha256(json.dumps(identities, default=str).encode()).hexdigest()[:32],
            data_timestamp=min((table.data_timestamp for table in own if table.data_timestamp), default=None),
            as_of=event.as_of,
            cutoff=event.cutoff,
        )

    @classmethod
    def parse(cls, text: str) -> Self:
        fields = Fields.parse(text.encode())
        return cls(
            source=fields.required("source", str),
            reason=fields.required("reason", str),
            sequence=fields.required("sequence", int),
            time=fields.time("time"),
            tables=fields.required("tables", str),
            data_timestamp=fields.optional_time("data_timestamp"),
            as_of=fields.optional_time("as_of"),
            cutoff=fields.optional_time("cutoff"),
        )

    def text(self) -> str:
        return json.dumps(asdict(self), default=str, separators=(",", ":"))

    def as_last_success(self) -> LastSuccess:
        return LastSuccess(data_timestamp=self.data_timestamp, as_of=self.as_of, cutoff=self.cutoff)

    def has_older_data_than(self, other: Self) -> bool:
        pairs = (self.data_timestamp, other.data_timestamp), (self.as_of, other.as_of), (self.cutoff, other.cutoff)
        return self.tables == other.tables and any(ours and theirs and ours < theirs for ours, theirs in pairs)
