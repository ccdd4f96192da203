"""Follows the daemon's events, and waits for a table."""

import math
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from landed._daemon import Daemon, DaemonError, Outage, Unanswered
from landed._event import Event, HealthEvent, OtherEvent, parse_any
from landed._fields import Fields

_LONGEST_WAIT = 30
_PAGE = 500
_BETWEEN_TRIES = 1
_GAPS = {
    "retention": "Events after position {} have been removed, as store.retention or store.max-size asks",
    "restored": "The store was restored or replaced since position {}. Events may be lost, or come again",
}


@dataclass(frozen=True, slots=True)
class StoredEvent:
    """An event and its place in the daemon's store. To go on from it later, keep `position` and `event.time`."""

    position: int
    event: Event | HealthEvent | OtherEvent


class EventGap(DaemonError):
    """The events do not simply continue from `position`. `reason` is `retention` or `restored`."""

    def __init__(self, reason: str, position: int) -> None:
        super().__init__(_GAPS.get(reason, "There is a gap after position {}").format(position))
        self.reason = reason
        self.position = position


@dataclass(frozen=True, slots=True)
class _Page:
    events: list[StoredEvent]
    next: int
    next_time: datetime | None
    gap: EventGap | None


class Client:
    """What is not given comes from LANDED_URL, LANDED_TOKEN and LANDED_CA_FILE. Any token will do.

    Each call raises `DaemonError` at once if the daemon is not there, and rides out a restart after its first answer.
    """

    def __init__(
        self, url: str | None = None, token: str | None = None, ca_file: str | os.PathLike[str] | None = None
    ) -> None:
        self._daemon = Daemon(url, token, ca_file)

    def follow(
        self,
        name: str | None = None,
        *,
        after: int | Literal["now"] = "now",
        after_time: datetime | None = None,
        on_gap: Callable[[EventGap], object] | None = None,
        timeout: float | None = None,
    ) -> Iterator[StoredEvent]:
        """Events as they are made, oldest first.

        `name` is a trigger, a subject, or a table for its health events. `after` and `after_time` are the position and
        the time of the last event seen. A gap is raised, unless `on_gap` takes it. The iterator ends once `timeout`
        seconds have passed since this call and nothing more is stored; by default it never does.
        """
        deadline = _deadline(timeout)
        # Not left to the generator, or "now" would be the time of its first use.
        first = self._page(name, after, after_time, wait=0)
        return self._events(first, name, on_gap, deadline, from_oldest=after == 0)

    def wait_for_table(self, table: str, as_of: datetime | None = None, *, timeout: float | None = None) -> datetime:
        """Waits until a watched dynamic table reflects its sources as of a time, by default now.

        Returns its data timestamp, or raises `TimeoutError` after `timeout` seconds.
        """
        deadline = _deadline(timeout)
        question = {"table": table, "as_of": _text("as_of", as_of or datetime.now(UTC))}
        outage = Outage(f"Still waiting for {table}")
        answer = self._daemon.get("freshness", question)
        while not answer.get("reached"):
            if time.monotonic() >= deadline:
                causes = answer.get("knowledge", {}).get("warning"), answer.get("message")
                raise TimeoutError(f"{table} has no data as of {question['as_of']}. {' '.join(filter(None, causes))}")
            _pause(deadline)
            try:
                answer = self._daemon.get("freshness", question)
                outage.end()
            except Unanswered as error:
                answer = {"message": str(error)}
                outage.note(error)
        return Fields(answer, "").time("data_timestamp")

    def _events(
        self,
        page: _Page,
        name: str | None,
        on_gap: Callable[[EventGap], object] | None,
        deadline: float,
        *,
        from_oldest: bool,
    ) -> Iterator[StoredEvent]:
        while True:
            # Whoever asks for all that is stored misses nothing that was removed before they have caught up.
            from_oldest = from_oldest and page.gap is not None and page.gap.reason == "retention"
            if page.gap and not from_oldest:
                if on_gap is None:
                    raise page.gap
                on_gap(page.gap)
            yield from page.events
            if not page.events and time.monotonic() >= deadline:
                return
            page = self._page_after(page, name, deadline)

    def _page_after(self, last: _Page, name: str | None, deadline: float) -> _Page:
        outage = Outage("Following goes on from the same position once it does")
        while True:
            try:
                wait = min(_LONGEST_WAIT, max(0, deadline - time.monotonic()))
                page = self._page(name, last.next, last.next_time, wait)
            except Unanswered as error:
                # To end quietly would say that there were no more events.
                if time.monotonic() >= deadline:
                    raise
                outage.note(error)
                _pause(deadline)
            else:
                outage.end()
                return page

    def _page(self, name: str | None, after: int | str, after_time: datetime | None, wait: float) -> _Page:
        question: dict[str, Any] = {"name": name, "after": after, "limit": _PAGE, "wait": f"{wait:.3f}"}
        if after_time is not None:
            question["after_time"] = _text("after_time", after_time)
        answer = Fields(self._daemon.get("events", question, wait), "")
        gap = answer.optional("gap", str)
        return _Page(
            [
                StoredEvent(stored.required("position", int), parse_any(stored.json("cloud_event")))
                for stored in answer.children("events")
            ],
            answer.required("next", int),
            answer.optional_time("next_time"),
            EventGap(gap, int(after)) if gap else None,
        )


def _deadline(timeout: float | None) -> float:
    return math.inf if timeout is None else time.monotonic() + timeout


def _pause(deadline: float) -> None:
    time.sleep(min(_BETWEEN_TRIES, max(0, deadline - time.monotonic())))


def _text(name: str, moment: datetime) -> str:
    if moment.utcoffset() is None:
        raise ValueError(f"{name} needs a time zone, as in datetime.now(UTC)")
    return moment.astimezone(UTC).isoformat()
