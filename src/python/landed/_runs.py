"""One job's runs, as the daemon's API has them."""

import logging
import re
from dataclasses import dataclass, replace
from typing import Literal

from landed._daemon import Daemon, Refused, Unanswered
from landed._event import Event, LastSuccess
from landed._fields import Fields, InvalidEvent

log = logging.getLogger("landed")

State = Literal["running", "succeeded", "failed"]

_LONGEST_MESSAGE = 500
# The daemon drops any other link in silence. It takes 2,000 characters, which must also hold the event's id.
_LINK = re.compile(r"(?i)(?=.{,1800}$)https?://[^\s/@]+([/?#]\S*)?")


@dataclass(frozen=True, slots=True)
class Report:
    event_id: str
    state: State
    message: str | None = None
    retry: bool = True
    url: str | None = None


@dataclass(frozen=True, slots=True)
class Attempt:
    key: str
    worker: str
    number: int
    lease_seconds: int
    event: Event


class Runs:
    def __init__(self, daemon: Daemon, job: str, log_url: str | None = None) -> None:
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,62}", job):
            raise ValueError(f"{job!r} is not a job's name: use lower-case letters, digits and -")
        if log_url is not None and not (_LINK.fullmatch(log_url) and log_url.isprintable()):
            raise ValueError("The log's URL must look like https://HOST/PATH, with no spaces, user or password")
        self.daemon = daemon
        self.job = job
        self._log_url = log_url

    def log_of(self, event_id: str) -> str | None:
        """The link to this worker's log of an event."""
        return self._log_url and self._log_url.replace("{event_id}", event_id)

    def claim(self, worker: str, wait: int) -> Attempt | None:
        answer = self.daemon.post("runs/claim", {"job": self.job, "worker": worker, "wait": wait}, wait)
        if answer is None:
            return None
        try:
            fields = Fields(answer, "")
            event = replace(Event.parse(fields.json("cloud_event")), last_success=_last_success(fields))
            numbers = fields.required("attempt", int), fields.required("lease_seconds", int)
            return Attempt(fields.key("key"), worker, *numbers, event)
        except InvalidEvent as error:
            raise Unanswered(f"{self.daemon.url} gave a claim that this version cannot read: {error}") from None

    def report(self, report: Report, attempt: Attempt | None = None) -> None:
        """Safe to repeat. Only a worker has an attempt."""
        body = {
            "job": self.job,
            "event": report.event_id,
            "state": report.state,
            "key": attempt and attempt.key,
            "worker": attempt and attempt.worker,
            "retry": None if report.retry else False,
            "message": report.message and printable(report.message),
            "url": self.log_of(report.event_id) if attempt else report.url,
        }
        self.daemon.post("runs/report", {name: value for name, value in body.items() if value is not None})

    def deliver(self, report: Report, attempt: Attempt | None = None) -> bool:
        """Whether the daemon took the report. False is for good, and `DaemonError` means try again later."""
        try:
            self.report(report, attempt)
        except Refused as refusal:
            # Someone can put a token right, and the report is then as good as before.
            if refusal.status in (401, 403):
                raise
            log.warning("The daemon does not take %s for %s: %s", report.state, report.event_id, refusal)
            return False
        return True


def _last_success(claim: Fields) -> LastSuccess | None:
    if (fields := claim.optional_child("last_success")) is None:
        return None
    return LastSuccess(
        data_timestamp=fields.optional_time("data_timestamp"),
        as_of=fields.optional_time("as_of"),
        cutoff=fields.optional_time("cutoff"),
    )


def printable(message: str) -> str:
    """As much of a job's message as any ledger and the daemon will take."""
    return "".join(char if char.isprintable() else " " for char in message[:_LONGEST_MESSAGE])
