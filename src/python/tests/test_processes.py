"""All of an attempt's processes get their grace, and none is left when the attempt has ended."""

import signal
import sys
from pathlib import Path

import psutil
import pytest

from landed._command import run
from landed._handler import CommandFailed
from rig import no_job_runs, until
from samples import event

# It holds the lock that `no_job_runs` tries. It ends by itself in the end, should a test fail.
TRAIN = """
import fcntl, os, signal, sys, time
def save(*_):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    print("saving", flush=True)
    time.sleep(float(sys.argv[1]))
    sys.exit(print("checkpoint saved", flush=True))
signal.signal(signal.SIGTERM, save)
fcntl.flock(running := open("running", "w"), fcntl.LOCK_EX)
print("job started as", os.getpid(), flush=True)
open("started", "w").close()
time.sleep(120)
"""
# As a daemon does: its parent ends, and it has a session and an environment of its own.
DETACH = "import subprocess, sys; subprocess.Popen([sys.executable, *sys.argv[1:]], start_new_session=True, env={})"
WORKER = """
import signal, sys
from landed import Event
from landed._command import run
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    run(["sh", "-c", sys.argv[2], sys.executable], Event.parse(sys.argv[1]), report_stderr=False)
except KeyboardInterrupt:
    print("attempt ended", flush=True)
"""
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux hands an orphan to its ancestor")
SHAPES = [
    pytest.param('"$0" train.py {seconds}; exit', id="under-a-shell"),
    pytest.param('timeout 2h "$0" train.py {seconds}; exit', id="in-another-group"),
    pytest.param('"$0" detach.py train.py {seconds}; sleep 120', id="detached", marks=ON_LINUX),
]


@pytest.fixture(autouse=True)
def scripts(own_folder):
    Path("train.py").write_text(TRAIN)
    Path("detach.py").write_text(DETACH)


@pytest.fixture
def attempt(spawn):
    def start(shape, seconds_to_save):
        worker = spawn(sys.executable, "-c", WORKER, event().raw, shape.format(seconds=seconds_to_save))
        worker.says("job started")
        return worker

    return start


def run_in_a_shell(script):
    run(["sh", "-c", script, sys.executable], event(), report_stderr=False)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_stopped_job_has_time_to_save_and_is_then_gone(attempt, shape):
    worker = attempt(shape, 2)
    worker.signal_group(signal.SIGINT)
    worker.says("attempt ended")
    assert (no_job_runs(), "checkpoint saved" in worker.output()) == (True, True)


def test_a_job_that_is_suspended_is_woken_to_save(attempt):
    worker = attempt('"$0" train.py {seconds}; exit', 0)
    psutil.Process(int(worker.reports(r"started as (\d+)\n"))).suspend()
    worker.signal_group(signal.SIGINT)
    worker.says("checkpoint saved")


def test_a_job_that_outstays_its_grace_is_killed(attempt):
    worker = attempt('timeout 2h "$0" train.py {seconds}; exit', 120)
    worker.signal_group(signal.SIGINT)
    worker.says("attempt ended")
    assert (no_job_runs(), "saving" in worker.output(), "saved" in worker.output()) == (True, True, False)


def test_a_further_interrupt_ends_the_grace(attempt):
    worker = attempt('timeout 2h "$0" train.py {seconds}; exit', 8)
    worker.signal_group(signal.SIGINT)
    worker.says("saving")
    worker.signal_group(signal.SIGINT)
    worker.says("attempt ended")
    assert (no_job_runs(), "saved" in worker.output()) == (True, False)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_job_is_killed_with_its_worker_before_another_can_start(attempt, shape):
    worker = attempt(shape, 0)
    worker.kill()
    until(no_job_runs)
    assert "saving" not in worker.output()


@ON_LINUX
@pytest.mark.parametrize("code", [0, 3])
def test_what_a_command_leaves_behind_is_stopped_and_its_exit_code_stands(code, capfd, caplog):
    script = f'"$0" detach.py train.py 0.5; until [ -e started ]; do sleep 0.05; done; exit {code}'
    if code:
        with pytest.raises(CommandFailed, match="exit code 3"):
            run_in_a_shell(script)
    else:
        run_in_a_shell(script)
    assert (no_job_runs(), "checkpoint saved" in capfd.readouterr().out) == (True, True)
    assert "left processes running, which were stopped: 1" in caplog.text


def test_a_job_may_signal_its_own_group():
    run_in_a_shell("trap '' TERM INT HUP USR1; for name in TERM INT HUP USR1; do kill -s $name 0; done; touch done")
    assert Path("done").exists()
    with pytest.raises(CommandFailed, match="signal 9"):
        run_in_a_shell("kill -s KILL 0")


def test_a_job_hears_the_signals_that_its_worker_does(spawn):
    shows = 'exec "$0" -c "from signal import *; print(getsignal(SIGHUP).name, getsignal(SIGTERM).name)"'
    spawn("nohup", sys.executable, "-c", WORKER, event().raw, shows).says("SIG_IGN SIG_DFL")


def test_a_command_that_cannot_start_says_why():
    with pytest.raises(CommandFailed, match="could not be started: Permission denied"):
        run(["./train.py"], event(), report_stderr=False)
