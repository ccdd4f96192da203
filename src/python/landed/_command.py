"""Runs a job as a process that signals meant for its worker do not reach, and that does not outlive its worker."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from landed._event import Event
from landed._worker import CommandFailed

_GRACE_SECONDS = 10

# Its input ends only if the worker dies. The subject's lock has then gone too, so the job must not run on.
_GUARD = "import os, signal; signal.signal(signal.SIGTERM, signal.SIG_IGN); os.read(0, 1); os.killpg(0, signal.SIGKILL)"


def run(command: list[str], event: Event) -> None:
    environment = os.environ | {
        "LANDED_EVENT_ID": event.id,
        "LANDED_TRIGGER": event.trigger,
        "LANDED_SUBJECT": event.subject,
        "LANDED_REASON": event.reason,
    }
    with (
        _guarded_group() as group,
        subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, process_group=group) as process,
    ):
        try:
            process.communicate(event.raw + b"\n")
        except KeyboardInterrupt:
            _end(process, group)
            raise
    if process.returncode > 0:
        raise CommandFailed(f"exit code {process.returncode}")
    if process.returncode < 0:
        raise CommandFailed(f"signal {-process.returncode}")


@contextmanager
def _guarded_group() -> Iterator[int]:
    """A process group of the job's own, since Ctrl-C and `timeout` signal the whole of the worker's."""
    with subprocess.Popen([sys.executable, "-I", "-S", "-c", _GUARD], stdin=subprocess.PIPE, process_group=0) as guard:
        try:
            yield guard.pid
        finally:
            guard.kill()


def _end(process: subprocess.Popen[bytes], group: int) -> None:
    os.killpg(group, signal.SIGTERM)
    with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
        process.wait(_GRACE_SECONDS)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)
