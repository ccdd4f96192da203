"""Polls Kafka on a thread of its own, so that the group never takes a long job for a dead worker."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, KafkaException, Message, TopicPartition

from landed._backlog import Backlog, Record
from landed._subscription import Subscription, position

log = logging.getLogger("landed")

CAPACITY = 20_000
_POLL_SECONDS = 0.1
_COMMIT_SECONDS = 0.5
_LEAVE_SECONDS = 10


class TopicReader:
    """Reads ahead of the job, and commits each partition up to its first record that still needs a run."""

    def __init__(self, subscription: Subscription) -> None:
        self._subscription = subscription
        self._consumer = subscription.connect(on_commit=self._commit_answered)
        self._thread = threading.Thread(target=self._run, name="landed-kafka", daemon=True)
        self._closing = threading.Event()
        # The polling thread's own.
        self._topic_id = subscription.topic_id()
        self._read_to: dict[int, int] = {}
        self._committed: dict[int, int] = {}
        self._paused: set[int] = set()
        # Shared with the job's thread, under the condition.
        self._changed = threading.Condition()
        self._backlog = Backlog(subscription.catch_up)
        self._caught_up: set[int] = set()
        self._taken: Record | None = None
        self._failure: Exception | None = None

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._thread.join(_LEAVE_SECONDS)
        if self._thread.is_alive():
            log.warning("Kafka does not answer, so the last commit may be lost; the ledger will drop any repeats")

    def take(self, ready: Callable[[Record], bool]) -> Record | None:
        """The next record to run, or None after a short wait. It stays uncommitted until it is settled."""
        with self._changed:
            if self._failure:
                raise self._failure
            # Before a partition has been read to its end, its newest event is not known.
            self._taken = self._backlog.take(lambda record: record.partition in self._caught_up and ready(record))
            if self._taken:
                return self._taken
            self._changed.wait(_POLL_SECONDS)
            return None

    def settle(self, *, done: bool) -> None:
        """Lets the taken record be committed, or puts it back. If its partition has moved, its new owner decides."""
        with self._changed:
            if self._taken and not done:
                self._backlog.add(self._taken, first=True)
            self._taken = None

    def _run(self) -> None:
        log.info("Joining the group. After a crash, that waits for Kafka to miss the last worker: 45 s by default")
        try:
            self._consumer.subscribe(
                [self._subscription.topic], on_assign=self._assigned, on_revoke=self._revoked, on_lost=self._forget
            )
            next_commit = 0.0
            while not self._closing.is_set():
                if (message := self._consumer.poll(_POLL_SECONDS)) is not None:
                    self._receive(message)
                if self._topic_id.changed():
                    self._start_over()
                if len(self._backlog) <= CAPACITY // 2:
                    self._resume(self._paused)
                if time.monotonic() >= next_commit:
                    self._commit()
                    next_commit = time.monotonic() + _COMMIT_SECONDS
            self._commit()
        except Exception as error:
            with self._changed:
                self._failure = error
        finally:
            self._read_to.clear()
            self._consumer.close()

    def _receive(self, message: Message) -> None:
        partition, offset = position(message)
        error = message.error()
        if error is None:
            if record := self._subscription.read(message):
                with self._changed:
                    self._backlog.add(record)
                    self._changed.notify()
            self._read_to[partition] = offset + 1
            if len(self._backlog) >= CAPACITY:
                self._consumer.pause([TopicPartition(self._subscription.topic, partition)])
                self._paused.add(partition)
                self._open(partition)
        elif error.code() == KafkaError._PARTITION_EOF:
            self._open(partition)
        elif error.fatal():
            raise KafkaException(error)
        else:
            log.warning("Cannot read %s, and will keep trying: %s", self._subscription.topic, error.str())

    def _start_over(self) -> None:
        log.warning("%s was deleted and made again, so it is read from its start", self._subscription.topic)
        self._read_to.clear()
        self._committed = {}
        with self._changed:
            self._caught_up &= self._paused
        for held in self._consumer.assignment():
            # A partition that is not being fetched yet refuses, and has no old offset either.
            with suppress(KafkaException):
                self._consumer.seek(TopicPartition(held.topic, held.partition, OFFSET_BEGINNING))

    def _open(self, partition: int) -> None:
        with self._changed:
            self._caught_up.add(partition)
            self._changed.notify()

    def _resume(self, partitions: set[int]) -> None:
        if partitions:
            self._consumer.resume([TopicPartition(self._subscription.topic, partition) for partition in partitions])
            self._paused = self._paused - partitions

    def _commit(self) -> None:
        offsets = dict(self._read_to)
        with self._changed:
            for record in [*self._backlog, *filter(None, [self._taken])]:
                if record.partition in offsets:
                    offsets[record.partition] = min(offsets[record.partition], record.offset)
        topic = self._subscription.topic
        moved = [TopicPartition(topic, p, offset) for p, offset in offsets.items() if self._committed.get(p) != offset]
        if moved:
            # Waiting for the answer would stop the polling for as long as the broker is away.
            self._consumer.commit(offsets=moved, asynchronous=True)
            self._committed = offsets

    def _commit_answered(self, error: KafkaError | None, partitions: list[TopicPartition]) -> None:
        if error := error or next((partition.error for partition in partitions if partition.error), None):
            log.warning("Cannot commit for now; the ledger will drop any repeats: %s", error.str())
            self._committed = {}

    def _assigned(self, _: Consumer, partitions: list[TopicPartition]) -> None:
        if partitions:
            log.info("Reading %s, partitions %s", self._subscription.topic, sorted(p.partition for p in partitions))

    def _revoked(self, consumer: Consumer, partitions: list[TopicPartition]) -> None:
        self._commit()
        self._forget(consumer, partitions)

    def _forget(self, _: Consumer, partitions: list[TopicPartition]) -> None:
        gone = {partition.partition for partition in partitions}
        if not self._closing.is_set():
            # The client would remember the pause if the partition came back.
            self._resume(self._paused & gone)
        for partition in gone:
            self._read_to.pop(partition, None)
            self._committed.pop(partition, None)
        with self._changed:
            self._backlog.forget(gone)
            self._caught_up -= gone
            if self._taken and self._taken.partition in gone:
                self._taken = None
