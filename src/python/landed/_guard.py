"""A program that is the parent of one attempt's command, and ends only when all of that attempt's processes have.

Its arguments are the descriptor of a socket to the worker, and the command. A byte from the worker asks for a stop.
The end of the stream means that the worker has died or will wait no longer, and the processes are killed at once,
since the next attempt may then start at any time. Before it ends, it writes the outcome to the socket as JSON.

It leads the command's process group. It imports nothing of the package, so that it starts quickly.
"""

import ctypes
import json
import math
import os
import select
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil

_GRACE_SECONDS = 10
# A process such as `tee` ends by itself just after the command, and may have output left to write.
_LINGER_SECONDS = 1
_POLL_SECONDS = 0.05
_PR_SET_CHILD_SUBREAPER = 36
# A job may send these to its whole group, as `kill 0` does.
_NOT_FOR_US = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2)
# A job that uses the terminal from the background gets these, and would stay suspended for ever.
_TERMINAL = (signal.SIGTTIN, signal.SIGTTOU)


class Guard:
    def __init__(self, worker: socket.socket) -> None:
        self._worker = worker
        self._stop_asked = False
        self._no_grace = False
        self._used_terminal = False
        self._command: subprocess.Popen[bytes] | None = None
        self._seen: set[psutil.Process] = set()

    def run(self, words: list[str]) -> dict[str, object]:
        if sys.platform == "linux":
            # A process whose parent has ended then becomes our child, whatever its group or session.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        for number in _NOT_FOR_US + _TERMINAL:
            # The command would inherit SIG_IGN from us. It should do so only where we did, as under `nohup`.
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._signalled)
        try:
            command = self._command = subprocess.Popen(words)
        except OSError as error:
            return {"problem": f"it could not be started: {error.strerror}"}
        while self._reap() and command.returncode is None and not (self._stop_asked or self._no_grace):
            self._listen()
        if not self._stop_asked:
            self._await_end(_LINGER_SECONDS)
        stopped = self._stop_all()
        if self._used_terminal:
            return {"problem": "it tried to use the terminal, as a password prompt does, and a job has none"}
        return {"code": command.returncode, "stopped": stopped}

    def _stop_all(self) -> int:
        """Says how many processes there were."""
        processes = self._processes()
        if not self._no_grace:
            # Only these: one that starts later may be saving the job's work.
            _send(processes, signal.SIGTERM)
            _send(processes, signal.SIGCONT)
            self._await_end(_GRACE_SECONDS)
        complain_at = time.monotonic() + _GRACE_SECONDS
        while self._any_left():
            _send(self._seen, signal.SIGKILL)
            time.sleep(_POLL_SECONDS)
            if time.monotonic() > complain_at:
                complain_at = math.inf
                pids = sorted(process.pid for process in self._seen)
                with suppress(OSError):
                    print(f"landed-exec cannot kill the job's processes {pids}, and waits for them", file=sys.stderr)
        return len(processes)

    def _await_end(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self._any_left() and not self._no_grace and time.monotonic() < deadline:
            self._listen()

    def _listen(self) -> None:
        if select.select([self._worker], [], [], _POLL_SECONDS)[0]:
            if self._worker.recv(1):
                self._stop_asked = True
            else:
                self._no_grace = True

    def _signalled(self, number: int, _: object) -> None:
        if number in _TERMINAL:
            self._used_terminal = self._no_grace = True

    def _any_left(self) -> bool:
        # A search can miss a process that forks and ends meanwhile. Having no child is the sure sign.
        has_children = self._reap()
        return bool(self._processes()) or has_children

    def _reap(self) -> bool:
        """Collects the children that have ended, and says whether any are left."""
        with suppress(ChildProcessError):
            while True:
                pid, status = os.waitpid(-1, os.WNOHANG)
                if pid == 0:
                    return True
                if self._command and self._command.returncode is None and pid == self._command.pid:
                    self._command.returncode = os.waitstatus_to_exitcode(status)
        return False

    def _processes(self) -> set[psutil.Process]:
        """On macOS an orphan is nobody's descendant, so those of our group and those seen before count too."""
        found = {process for process in self._seen if process.is_running()}
        found.update(psutil.Process().children(recursive=True))
        for pid in psutil.pids():
            with suppress(OSError, psutil.Error):
                if pid not in (0, os.getpid()) and os.getpgid(pid) == os.getpid():
                    found.add(psutil.Process(pid))
        self._seen = found
        return found


def _send(processes: set[psutil.Process], number: signal.Signals) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.send_signal(number)


if __name__ == "__main__":
    with socket.socket(fileno=int(sys.argv[1])) as to_worker:
        outcome = Guard(to_worker).run(sys.argv[2:])
        with suppress(OSError):
            to_worker.sendall(json.dumps(outcome).encode())
