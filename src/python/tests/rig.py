"""A topic, a worker on a thread and a process, each with what a test needs to watch it."""

import fcntl
import os
import re
import signal
import socket
import socketserver
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
from confluent_kafka import Consumer, Producer, TopicPartition
from confluent_kafka.admin import AdminClient, NewTopic

import landed

TIMEOUT = 90
PROGRAMS = Path(sys.executable).parent
# So that workers notice each other, and the end of a partition, sooner.
BRISK = {"heartbeat.interval.ms": 200, "fetch.wait.max.ms": 50}


def provided(name):
    return os.environ.get(name) or pytest.fail(f"{name} is not set. `./test` starts the servers and sets it")


def until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never held"
        time.sleep(0.05)
    return result


class Topic:
    """A topic, and the consumer group of the same name."""

    def __init__(self, name, servers=None):
        self.name = name
        self.servers = servers or provided("LANDED_TEST_KAFKA")
        self._client = {"bootstrap.servers": self.servers}

    def create(self, partitions=1):
        admin = AdminClient(self._client)
        admin.create_topics([NewTopic(self.name, partitions, 1)])[self.name].result()
        until(lambda: len(admin.list_topics(self.name, timeout=TIMEOUT).topics[self.name].partitions) == partitions)
        return self

    def make_again(self):
        admin = AdminClient(self._client)
        admin.delete_topics([self.name])[self.name].result()
        until(lambda: self.name not in admin.list_topics(timeout=TIMEOUT).topics)
        self.create()

    def send(self, *events, partition=0):
        producer = Producer(self._client | {"enable.idempotence": True})
        errors = []
        for event in events:
            value = event.raw if isinstance(event, landed.Event) else event
            producer.produce(self.name, value, partition=partition, on_delivery=lambda error, _: errors.append(error))
        producer.flush(TIMEOUT)
        assert errors == [None] * len(events)

    def committed(self, partition=0):
        with closing(Consumer(self._client | {"group.id": self.name})) as consumer:
            return max(0, consumer.committed([TopicPartition(self.name, partition)], timeout=TIMEOUT)[0].offset)

    def messages(self):
        with closing(Consumer(self._client | BRISK | {"group.id": "reader"})) as consumer:
            start = TopicPartition(self.name, 0, 0)
            _, count = consumer.get_watermark_offsets(start, timeout=TIMEOUT)
            consumer.assign([start])
            return [consumer.poll(TIMEOUT) for _ in range(count)]

    def members(self):
        admin = AdminClient(self._client)
        group = admin.describe_consumer_groups([self.name])[self.name].result()
        return len(group.members) if group.state.name == "STABLE" else 0


class Consuming:
    """`consume` on a thread, with a job that notes its starts and ends."""

    def __init__(self, topic, handler=lambda event: None, kafka=None, group=None, ledger="ledger.db", **options):
        self.started, self.finished = [], []
        self._handler = handler
        self._stop = threading.Event()
        self.outcome = ThreadPoolExecutor(1).submit(
            landed.consume,
            self._handle,
            bootstrap_servers=topic.servers,
            topic=topic.name,
            group=group or topic.name,
            kafka=BRISK | (kafka or {}),
            ledger=ledger,
            stop=self._stop,
            **options,
        )

    def _handle(self, event):
        self.started.append(event)
        result = self._handler(event)
        self.finished.append(event)
        return result

    def stop(self):
        """Returns what `consume` raised, if anything."""
        self._stop.set()
        return self.outcome.exception(TIMEOUT)


class Process:
    def __init__(self, command, log, environment):
        self._log = log
        with log.open("wb") as output:
            self._process = subprocess.Popen(
                command, stdout=output, stderr=output, env=os.environ | environment, start_new_session=True
            )

    def output(self):
        return self._log.read_text(errors="replace")

    def says(self, text):
        until(lambda: self._process.poll() is not None or text in self.output())
        assert text in self.output()

    def reports(self, pattern):
        """The pattern's first group, once the output has it."""
        until(lambda: self._process.poll() is not None or re.search(pattern, self.output()))
        match = re.search(pattern, self.output())
        assert match, self.output()
        return match[1]

    def terminate(self):
        self._process.terminate()

    def signal_group(self, number):
        """As a terminal and `timeout` do."""
        os.killpg(self._process.pid, number)

    def freeze(self):
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)

    def exit_code(self):
        return self._process.wait(TIMEOUT)

    def kill(self):
        """The process and its group."""
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()


class Service(socketserver.ThreadingTCPServer):
    """One address for some ports. It passes each connection to the first that listens, and with none hangs up."""

    daemon_threads = True

    def __init__(self, *ports):
        super().__init__(("127.0.0.1", 0), None)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.ports = ports
        self.unanswered = 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def finish_request(self, request, _):
        for port in self.ports:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as daemon:
                threading.Thread(target=self._copy, args=(request, daemon), daemon=True).start()
                self._copy(daemon, request)
                return
        self.unanswered += 1

    @staticmethod
    def _copy(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


HELD_JOB = """
import fcntl, os, time
fcntl.flock(running := open("running", "w"), fcntl.LOCK_EX)
print("job started", flush=True)
while not os.path.exists("go"):
    time.sleep(0.02)
print("job finished", flush=True)
"""


def no_job_runs():
    with Path("running").open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True
