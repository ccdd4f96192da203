"""Reads a topic with no consumer group, for a caller that stores its own place."""

import json
import logging
import time
import zlib
from contextlib import closing
from typing import Any

from confluent_kafka import Consumer, KafkaError, KafkaException, Message, TopicPartition

from landed._backlog import Backlog, Record
from landed._event import Event
from landed._subscription import Subscription, position
from landed._topic_reader import CAPACITY

log = logging.getLogger("landed")

_CALL_SECONDS = 10
# Dagster ends a tick after 60 seconds.
_READ_SECONDS = 20


class Bookmark:
    """How far each partition has been read, and the events from before there that still wait.

    A topic that was deleted and made again can have the same offsets with other records. So each reading starts one
    record back, and compares that record with its checksum.
    """

    def __init__(self, subscription: Subscription, saved: str | None) -> None:
        self._subscription = subscription
        self._offsets: dict[int, int] = {}
        self._checksums: dict[int, int] = {}
        # How far the caller has reported to the daemon.
        self.reported: dict[str, Any] = {}
        self.backlog = Backlog(subscription.catch_up)
        if saved:
            try:
                self._restore(saved)
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise ValueError("The cursor is not one that Landed wrote. Clear it to read the topic again") from error

    def _restore(self, saved: str) -> None:
        state = json.loads(saved)
        if state["topic"] == self._subscription.topic:
            self._offsets = {int(partition): int(offset) for partition, offset in state["offsets"].items()}
            self._checksums = {int(partition): int(value) for partition, value in state.get("checksums", {}).items()}
        self.reported = dict(state.get("reported", {}))
        for partition, offset, body in state["waiting"]:
            self.backlog.add(Record(Event.parse(body), partition, offset))

    def save(self) -> str:
        waiting = [(record.partition, record.offset, record.event.raw.decode()) for record in self.backlog]
        place = {"topic": self._subscription.topic, "offsets": self._offsets, "checksums": self._checksums}
        return json.dumps(place | {"waiting": waiting, "reported": self.reported})

    def read_on(self) -> None:
        """Reads to the end of the topic, or as far as time and the backlog's capacity allow."""
        deadline = time.monotonic() + _READ_SECONDS
        with closing(self._subscription.connect()) as consumer:
            starts = self._starts(consumer)
            consumer.assign(starts)
            unfinished = {start.partition for start in starts}
            while unfinished and len(self.backlog) < CAPACITY and time.monotonic() < deadline:
                if (message := consumer.poll(0.1)) is None:
                    continue
                partition, _ = position(message)
                if (error := message.error()) is None:
                    self._receive(consumer, message)
                elif error.code() == KafkaError._PARTITION_EOF:
                    unfinished.discard(partition)
                else:
                    raise KafkaException(error)
        if unfinished:
            log.warning("Did not reach the end of %s, partitions %s", self._subscription.topic, sorted(unfinished))

    def _receive(self, consumer: Consumer, message: Message) -> None:
        partition, offset = position(message)
        checksum = zlib.crc32(message.value() or b"", zlib.crc32(str(message.timestamp()[1]).encode()))
        if offset >= self._offsets[partition]:
            if record := self._subscription.read(message):
                self.backlog.add(record)
            self._offsets[partition], self._checksums[partition] = offset + 1, checksum
        elif checksum != self._checksums.get(partition):
            topic = self._subscription.topic
            log.warning("%s[%d] has a new record at offset %d, so it is read from its start", topic, partition, offset)
            low, _ = consumer.get_watermark_offsets(TopicPartition(topic, partition), timeout=_CALL_SECONDS)
            self._offsets[partition] = low
            consumer.seek(TopicPartition(topic, partition, low))

    def _starts(self, consumer: Consumer) -> list[TopicPartition]:
        topic = self._subscription.topic
        metadata = consumer.list_topics(topic, timeout=_CALL_SECONDS).topics[topic]
        if metadata.error is not None:
            raise KafkaException(KafkaError(metadata.error.code(), f"Cannot read {topic}: {metadata.error.str()}"))
        starts = []
        for partition in metadata.partitions:
            low, high = consumer.get_watermark_offsets(TopicPartition(topic, partition), timeout=_CALL_SECONDS)
            offset = self._offsets.get(partition, low)
            if not low <= offset <= high:
                log.warning("%s[%d] no longer has offset %d, so it is read from its start", topic, partition, offset)
                offset = low
            self._offsets[partition] = offset
            if offset == low:
                self._checksums.pop(partition, None)
            elif partition in self._checksums:
                offset -= 1
            if offset < high:
                starts.append(TopicPartition(topic, partition, offset))
        return starts
