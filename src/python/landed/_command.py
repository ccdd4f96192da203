"""Runs a job as a process that signals meant for its worker do not reach, and that does not outlive its worker."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import IO, cast

from landed._event import Event
from landed._handler import CommandFailed, with_last_lines

_GRACE_SECONDS = 10
_KEPT_BYTES = 16 * 1024
# A process that the job left behind may hold its standard error open for ever.
_LAST_OUTPUT_SECONDS = 2

# It leads the job's process group, and kills the group in two cases. If its input ends, the worker has died, and the
# job must not run on unwatched. If it gets SIGTTIN or SIGTTOU, the job has used the terminal from the background,
# and would stay suspended for ever.
_GUARD = """
import os, signal
def used_the_terminal(*_):
    os.write(1, b"!")
    os.killpg(0, signal.SIGKILL)
signal.signal(signal.SIGTERM, signal.SIG_IGN)
signal.signal(signal.SIGTTIN, used_the_terminal)
signal.signal(signal.SIGTTOU, used_the_terminal)
os.write(1, b".")
os.read(0, 1)
os.killpg(0, signal.SIGKILL)
"""


def run(command: list[str], event: Event, *, report_stderr: bool) -> None:
    ending = bytearray()
    with (
        _copying_stderr(ending) if report_stderr else nullcontext() as stderr,
        _guarded_group() as group,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stderr=stderr, env=_environment(event), process_group=group
        ) as process,
    ):
        try:
            process.communicate(event.raw + b"\n")
        except KeyboardInterrupt:
            _end(process, group)
            raise
    said = ending.decode(errors="replace")
    if process.returncode > 0:
        raise CommandFailed(with_last_lines(f"exit code {process.returncode}", said), process.returncode)
    if process.returncode < 0:
        raise CommandFailed(with_last_lines(f"signal {-process.returncode}", said))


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
    environment = os.environ | {
        "LANDED_EVENT_ID": event.id,
        "LANDED_TRIGGER": event.trigger,
        "LANDED_SUBJECT": event.subject,
        "LANDED_REASON": event.reason,
    }
    environment.pop("LANDED_AS_OF", None)
    if event.as_of:
        environment["LANDED_AS_OF"] = json.loads(event.raw)["data"]["as_of"]
    return environment


@contextmanager
def _guarded_group() -> Iterator[int]:
    """A process group of the job's own, since Ctrl-C and `timeout` signal the whole of the worker's."""
    python = [sys.executable, "-I", "-S", "-c", _GUARD]
    with subprocess.Popen(python, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0) as guard:
        said = cast("IO[bytes]", guard.stdout)
        try:
            said.read(1)  # Its signal handlers are in place.
            yield guard.pid
        finally:
            guard.kill()
        if said.read(1):
            raise CommandFailed("it tried to use the terminal, as a password prompt does, and a job has none")


def _end(process: subprocess.Popen[bytes], group: int) -> None:
    os.killpg(group, signal.SIGTERM)
    with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
        process.wait(_GRACE_SECONDS)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)
