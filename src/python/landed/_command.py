"""Runs a job as a process that signals meant for its worker do not reach, and that does not outlive its worker."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, cast

from landed._event import Event
from landed._handler import CommandFailed

_GRACE_SECONDS = 10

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


def run(command: list[str], event: Event) -> None:
    with (
        _guarded_group() as group,
        subprocess.Popen(command, stdin=subprocess.PIPE, env=_environment(event), process_group=group) as process,
    ):
        try:
            process.communicate(event.raw + b"\n")
        except KeyboardInterrupt:
            _end(process, group)
            raise
    if process.returncode > 0:
        raise CommandFailed(f"exit code {process.returncode}", process.returncode)
    if process.returncode < 0:
        raise CommandFailed(f"signal {-process.returncode}")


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
