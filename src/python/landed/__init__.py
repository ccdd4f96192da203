"""Run a long job when a Snowflake dynamic table's refresh has landed."""

from landed._client import Client, EventGap, StoredEvent
from landed._consume import consume
from landed._daemon import DaemonError
from landed._event import Check, Event, HealthEvent, Interval, LastSuccess, OtherEvent, Table
from landed._fields import InvalidEvent
from landed._handler import Reject
from landed._ledger import LedgerError
from landed._webhook import InvalidSignature, verify
from landed._worker import JobFailed

__all__ = [
    "Check",
    "Client",
    "DaemonError",
    "Event",
    "EventGap",
    "HealthEvent",
    "Interval",
    "InvalidEvent",
    "InvalidSignature",
    "JobFailed",
    "LastSuccess",
    "LedgerError",
    "OtherEvent",
    "Reject",
    "StoredEvent",
    "Table",
    "consume",
    "verify",
]
