"""Notices that a topic was deleted and made again, after which the Kafka client may read on from its old offsets."""

import time
from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

from confluent_kafka import TopicCollection
from confluent_kafka.admin import AdminClient

# An admin client refuses the one, and the consumer already calls the others.
_CALLBACKS = ("on_commit", "stats_cb", "error_cb", "throttle_cb", "logger")


class TopicId:
    """Asks for the topic's id as often as the client refreshes its metadata. Before Kafka 2.8 it never changes."""

    def __init__(self, topic: str, properties: Mapping[str, Any]) -> None:
        self._topic = topic
        # Silent, since the consumer logs the same broker's troubles.
        self._admin = AdminClient({k: v for k, v in properties.items() if k not in _CALLBACKS} | {"log_level": 0})
        self._interval = max(int(properties["topic.metadata.refresh.interval.ms"]) / 1000, 0.5)
        self._known: str | None = None
        self._answer: Future[Any] | None = None
        self._ask_at = 0.0

    def changed(self) -> bool:
        """Whether an answer has come since the last call, with another id than before. It never waits."""
        self._admin.poll(0)
        if self._answer is None:
            if time.monotonic() >= self._ask_at:
                self._answer = self._admin.describe_topics(TopicCollection([self._topic]))[self._topic]
                self._ask_at = time.monotonic() + self._interval
            return False
        if not self._answer.done():
            return False
        answer, self._answer = self._answer, None
        if answer.exception():
            return False
        before, self._known = self._known, str(answer.result().topic_id)
        return before not in (None, self._known)
