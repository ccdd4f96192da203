"""Which events a job wants, and the Kafka client that reads them."""

import logging
import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any, get_args

from confluent_kafka import Consumer, KafkaException, Message

from landed._backlog import Record
from landed._catch_up import CatchUp
from landed._event import Event, parse_any
from landed._fields import InvalidEvent
from landed._properties import for_librdkafka
from landed._topic_id import TopicId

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
        bootstrap_servers: str | Iterable[str] | None,
        topic: str,
        group: str | None,
        triggers: str | Iterable[str],
        source: str | None,
        catch_up: CatchUp | None,
        kafka: Mapping[str, Any] | None,
    ) -> None:
        self.topic = topic
        self.catch_up = catch_up
        self._patterns = [triggers] if isinstance(triggers, str) else list(triggers)
        self._others: set[str] = set()
        given = for_librdkafka(kafka or {})
        servers = bootstrap_servers or given.get("bootstrap.servers") or ""
        servers = servers if isinstance(servers, str) else ",".join(servers)
        self.group: str = group or given.get("group.id") or ""
        if not servers or not self.group:
            raise ValueError("The bootstrap servers and the group must not be empty")
        self._account = None if source is None else _account(source)
        if self._account == "":
            raise ValueError(f"{source!r} names no Snowflake account: give one such as myorg-myaccount")
        if not re.fullmatch(r"[A-Za-z0-9._-]{1,249}", topic):
            raise ValueError(f"{topic!r} is not a Kafka topic's name")
        if catch_up not in (None, *get_args(CatchUp)):
            raise ValueError(f"catch_up must be 'latest', 'all' or left out, not {catch_up!r}")
        if not self._patterns:
            raise ValueError("triggers is empty, so no job would ever run")
        for pattern in self._patterns:
            if not re.fullmatch(r"[a-z0-9*-]+", pattern):
                raise ValueError(f"{pattern!r} can match no trigger: use lower-case letters, digits, - and *")

        fixed = {"enable.auto.commit": "false", "enable.partition.eof": "true"}
        if clashes := [name for name, value in fixed.items() if str(given.get(name, value)).lower() != value]:
            raise ValueError(f"Landed sets {', '.join(clashes)} itself: leave it out of the Kafka properties")
        self._properties: dict[str, Any] = _DEFAULTS | given | fixed
        self._properties |= {"bootstrap.servers": servers, "group.id": self.group}
        if self._properties.get("group.protocol", "classic") == "classic":
            # A worker that joins then takes only its share, and the others keep what they have read.
            self._properties.setdefault("partition.assignment.strategy", "cooperative-sticky")

    def connect(self, **callbacks: object) -> Consumer:
        try:
            return Consumer({"logger": log.getChild("kafka"), **self._properties, **callbacks})
        except KafkaException as error:
            raise ValueError(f"Bad Kafka properties: {error.args[0].str()}") from None

    def topic_id(self) -> TopicId:
        return TopicId(self.topic, self._properties)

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
        if self._account not in (None, _account(event.source)):
            self._pass_over(f"the account {_account(event.source)}", str(self._account))
        elif not any(fnmatchcase(event.trigger, pattern) for pattern in self._patterns):
            self._pass_over(event.trigger, ", ".join(self._patterns))
        else:
            return Record(event, partition, offset)
        return None

    def _pass_over(self, found: str, wanted: str) -> None:
        # Enough to show a misspelt name, on a topic that may have thousands.
        if found not in self._others and len(self._others) < _MOST_OTHERS_LOGGED:
            self._others.add(found)
            log.info("Passing over %s, which does not match %s", found, wanted)


def _account(source: str) -> str:
    """The account in an event's `source`, or in as much of one as a user gave."""
    return source.lower().removeprefix("landed://").partition("/")[0]


def position(message: Message) -> tuple[int, int]:
    return message.partition() or 0, message.offset() or 0
