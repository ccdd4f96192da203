"""Which events a job wants, and the Kafka client that reads them."""

import logging
import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any, get_args

from confluent_kafka import Consumer, KafkaException, Message

from landed._backlog import CatchUp, Record
from landed._event import Event, parse_any
from landed._fields import InvalidEvent

log = logging.getLogger("landed")

_MOST_OTHERS_LOGGED = 10
_DEFAULTS = {
    "auto.offset.reset": "earliest",
    # The client's own five minutes is how long it would take to notice a topic created after it started.
    "topic.metadata.refresh.interval.ms": 30_000,
}


class Subscription:
    def __init__(
        self,
        *,
        bootstrap_servers: str,
        topic: str,
        group: str,
        triggers: str | Iterable[str],
        catch_up: CatchUp,
        kafka: Mapping[str, Any] | None,
    ) -> None:
        self.topic = topic
        self.catch_up = catch_up
        self._patterns = [triggers] if isinstance(triggers, str) else list(triggers)
        self._others: set[str] = set()
        if not bootstrap_servers or not group:
            raise ValueError("The bootstrap servers and the group must not be empty")
        if not re.fullmatch(r"[A-Za-z0-9._-]{1,249}", topic):
            raise ValueError(f"{topic!r} is not a Kafka topic's name")
        if catch_up not in get_args(CatchUp):
            raise ValueError(f"catch_up must be 'latest' or 'all', not {catch_up!r}")
        if not self._patterns:
            raise ValueError("triggers is empty, so no job would ever run")
        for pattern in self._patterns:
            if not re.fullmatch(r"[a-z0-9*-]+", pattern):
                raise ValueError(f"{pattern!r} can match no trigger: use lower-case letters, digits, - and *")

        fixed = {
            "bootstrap.servers": bootstrap_servers,
            "group.id": group,
            "enable.auto.commit": False,
            "enable.partition.eof": True,
        }
        if clashes := sorted(fixed.keys() & (kafka or {}).keys()):
            raise ValueError(f"Landed sets {', '.join(clashes)} itself: leave it out of the Kafka properties")
        self._properties: dict[str, Any] = {**_DEFAULTS, **(kafka or {}), **fixed}
        if self._properties.get("group.protocol", "classic") == "classic":
            # A worker that joins then takes only its share, and the others keep what they have read.
            self._properties.setdefault("partition.assignment.strategy", "cooperative-sticky")

    def connect(self, **callbacks: object) -> Consumer:
        try:
            return Consumer({"logger": log.getChild("kafka"), **self._properties, **callbacks})
        except KafkaException as error:
            raise ValueError(f"Bad Kafka properties: {error.args[0].str()}") from None

    def read(self, message: Message) -> Record | None:
        """The message as a record, if it is an event that the job wants."""
        partition, offset = position(message)
        try:
            event = parse_any(message.value() or b"")
        except InvalidEvent as error:
            log.error("Passing over %s[%d] offset %d, which is not an event: %s", self.topic, partition, offset, error)
            return None
        if not isinstance(event, Event):
            return None
        if any(fnmatchcase(event.trigger, pattern) for pattern in self._patterns):
            return Record(event, partition, offset)
        # Enough to show a misspelt name, on a topic that may have thousands.
        if event.trigger not in self._others and len(self._others) < _MOST_OTHERS_LOGGED:
            self._others.add(event.trigger)
            log.info("Passing over %s, which does not match %s", event.trigger, ", ".join(self._patterns))
        return None


def position(message: Message) -> tuple[int, int]:
    return message.partition() or 0, message.offset() or 0
