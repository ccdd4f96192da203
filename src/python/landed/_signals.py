"""Stops a worker on a signal, and interrupts a job that the daemon has cancelled."""

import logging
import os
import signal
import threading
import time
from typing import Any, Self

log = logging.getLogger("landed")

_ECHO_SECONDS = 1


class Cancelled(KeyboardInterrupt):
    """Ends the job and not the worker. A job that cleans up after Ctrl-C does so after this too."""


class Signals:
    """The first SIGTERM or SIGINT sets `stop`, and a second interrupts the job. Only the main thread gets signals."""

    def __init__(self, stop: threading.Event) -> None:
        self._stop = stop
        self._owner = os.getpid()
        self._heard: list[float] = []
        self._previous: dict[signal.Signals, Any] = {}
        self._cancelling: threading.Event | None = None

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            self._previous = {number: signal.signal(number, self._handle) for number in (signal.SIGTERM, signal.SIGINT)}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._previous.items():
            signal.signal(number, handler or signal.SIG_DFL)

    @property
    def active(self) -> bool:
        return bool(self._previous)

    def cancel(self, ended: threading.Event) -> None:
        """From another thread, raises `Cancelled` in the main thread's job, unless that has `ended`."""
        self._cancelling = ended
        # A real signal, since nothing else wakes a job that waits in a system call.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    def _handle(self, number: int, _: object) -> None:
        if os.getpid() != self._owner:
            # A process that the job forked inherits this handler, and its pool ends it with SIGTERM.
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        if number == signal.SIGINT and self._cancelling:
            ended, self._cancelling = self._cancelling, None
            if not ended.is_set():
                raise Cancelled
            return
        now = time.monotonic()
        # Wrappers such as `timeout` deliver one signal twice: to their child, and to its process group.
        if self._heard and now - self._heard[-1] < _ECHO_SECONDS:
            return
        self._heard.append(now)
        if len(self._heard) > 1:
            raise KeyboardInterrupt
        self._stop.set()
        log.info("Stopping once no job is running. A second signal interrupts the job")
