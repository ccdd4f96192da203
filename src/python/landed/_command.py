"""Runs a job as a process that signals meant for its worker do not reach, and that does not outlive its worker."""

import json
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from landed._event import Event
from landed._handler import CommandFailed, with_last_lines

log = logging.getLogger("landed")

_GUARD = Path(__file__).with_name("_guard.py")
_KEPT_BYTES = 16 * 1024
# The job may have handed its standard error to a process that is not its own, as ssh does with a shared connection.
_LAST_OUTPUT_SECONDS = 2


def run(command: list[str], event: Event, *, report_stderr: bool) -> None:
    """Returns or raises only when none of the command's processes is left."""
    ending = bytearray()
    with _copying_stderr(ending) if report_stderr else nullcontext() as stderr:
        outcome = _run_guarded(command, event, stderr)
    if "problem" in outcome:
        raise CommandFailed(outcome["problem"])
    if outcome.get("stopped"):
        log.warning("The command of %s left processes running, which were stopped: %d", event.id, outcome["stopped"])
    code, said = outcome["code"], ending.decode(errors="replace")
    if code > 0:
        raise CommandFailed(with_last_lines(f"exit code {code}", said), code)
    if code < 0:
        raise CommandFailed(with_last_lines(f"signal {-code}", said))


def _run_guarded(command: list[str], event: Event, stderr: int | None) -> dict[str, Any]:
    ours, theirs = socket.socketpair()
    with ours:
        with theirs:
            guard = subprocess.Popen(
                [sys.executable, "-P", _GUARD, str(theirs.fileno()), *command],
                stdin=subprocess.PIPE,
                stderr=stderr,
                env=_environment(event),
                pass_fds=[theirs.fileno()],
                # Ctrl-C and `timeout` signal the whole of the worker's group.
                process_group=0,
            )
        try:
            guard.communicate(event.raw + b"\n")
        except KeyboardInterrupt:
            _stop(guard, ours)
            raise
        finally:
            if guard.returncode:
                # The guard itself was killed, so its group is all that can still be found.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(guard.pid, signal.SIGKILL)
        if guard.returncode:
            return {"code": guard.returncode}
        with ours.makefile("rb") as said:
            return dict(json.load(said))


def _stop(guard: subprocess.Popen[bytes], to_guard: socket.socket) -> None:
    """A further interrupt ends the grace."""
    try:
        with suppress(OSError):
            to_guard.send(b".")
        guard.wait()
    except KeyboardInterrupt:
        with suppress(OSError):
            to_guard.shutdown(socket.SHUT_WR)
        guard.wait()


@contextmanager
def _copying_stderr(ending: bytearray) -> Iterator[int]:
    """A pipe whose bytes go on to our own standard error as they come. The last of them stay in `ending`."""
    reading, writing = os.pipe()

    def copy() -> None:
        while chunk := os.read(reading, 65536):
            ending[:] = (ending + chunk)[-_KEPT_BYTES:]
            with suppress(OSError):
                while chunk:
                    chunk = chunk[os.write(2, chunk) :]
        os.close(reading)

    thread = threading.Thread(target=copy, name="landed-stderr", daemon=True)
    thread.start()
    try:
        yield writing
    finally:
        os.close(writing)
        thread.join(_LAST_OUTPUT_SECONDS)


def _environment(event: Event) -> dict[str, str]:
    """A variable that is None here is absent, even if the worker has it."""
    interval, last = event.interval, event.last_success
    variables = {
        "LANDED_TOKEN": None,
        "LANDED_LEDGER": None,
        "LANDED_EVENT_ID": event.id,
        "LANDED_TRIGGER": event.trigger,
        "LANDED_SUBJECT": event.subject,
        "LANDED_REASON": event.reason,
        "LANDED_AS_OF": json.loads(event.raw)["data"].get("as_of"),
        "LANDED_INTERVAL_START": interval and _text(interval.start),
        "LANDED_INTERVAL_END": interval and _text(interval.end),
        "LANDED_INTERVAL_DATE": interval and interval.date.isoformat(),
        "LANDED_LAST_SUCCESS_DATA_TIMESTAMP": last and _text(last.data_timestamp),
        "LANDED_LAST_SUCCESS_AS_OF": last and _text(last.as_of),
        "LANDED_LAST_SUCCESS_CUTOFF": last and _text(last.cutoff),
    }
    return {name: value for name, value in {**os.environ, **variables}.items() if value is not None}


def _text(time: datetime | None) -> str | None:
    """As the daemon writes a time."""
    if time is None:
        return None
    return time.isoformat(timespec="microseconds" if time.microsecond % 1000 else "milliseconds").replace("+00:00", "Z")
