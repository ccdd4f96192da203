import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from landed._exec import main
from rig import HELD_JOB, PROGRAMS, TIMEOUT, Topic, no_job_runs, until
from samples import checked_document, day, encode, event

ODD = ["$(touch shell)", "--topic", "--", "*"]
OWN_BROKER = """
import confluent_kafka, time
client = confluent_kafka.Producer({"test.mock.num.brokers": 1})
print("serving {0.host}:{0.port}".format(*client.list_topics().brokers.values()), flush=True)
time.sleep(600)
"""


@pytest.fixture
def landed_exec(spawn, topic):
    # With a static member, a worker takes a killed one's place without waiting for its session to end.
    Path("kafka.properties").write_bytes(b"\xef\xbb\xbf# As Windows saves it\r\n\r\ngroup.instance.id = only\r\n")

    def start(script, *options, arguments=(), **environment):
        target = ["--bootstrap-servers", topic.servers, "--topic", topic.name, "--group", topic.name]
        command = [sys.executable, "-c", script, *arguments]
        words = [*target, "--kafka-config", "kafka.properties", *options, "--", *command]
        return spawn(PROGRAMS / "landed-exec", *words, **{"LANDED_LEDGER": "ledger.db"} | environment)

    return start


def test_the_command_gets_the_event_and_no_shell_sees_anything(landed_exec, topic):
    odd = event(1, 'gold/A.B."$(touch shell); é"')
    topic.send(event(1, "other"), odd)
    script = "import json, os, sys; print(json.dumps([sys.stdin.read(), sys.argv[1:], dict(os.environ)]))"
    process = landed_exec(f"import sys; sys.stdout = open('seen', 'w'); {script}", "--trigger", "gold", arguments=ODD)
    process.says("Finished")
    stdin, arguments, environment = json.loads(Path("seen").read_text())
    assert (stdin.encode(), arguments) == (odd.raw + b"\n", ODD)
    names = ["LANDED_EVENT_ID", "LANDED_TRIGGER", "LANDED_SUBJECT", "LANDED_REASON"]
    assert [environment[name] for name in names] == [odd.id, "gold", odd.subject, "advanced"]
    assert not Path("shell").exists()


def test_the_command_gets_as_of_only_from_its_own_event(landed_exec, topic):
    topic.send(encode(checked_document()), event(1, "plain"))
    process = landed_exec("import os; print('as of', os.environ.get('LANDED_AS_OF'))", LANDED_AS_OF="inherited")
    process.says("as of 2026-05-07T10:01:02.300Z")
    process.says("as of None")


def test_the_command_gets_its_interval_and_last_success_and_inherits_neither(landed_exec, topic):
    first = {
        "LANDED_INTERVAL_START": "2026-03-31T22:00:00.000Z",
        "LANDED_INTERVAL_END": "2026-04-01T22:00:00.000Z",
        "LANDED_INTERVAL_DATE": "2026-04-01",
    }
    second = {
        "LANDED_LAST_SUCCESS_DATA_TIMESTAMP": "2026-05-07T10:01:00.000Z",
        "LANDED_LAST_SUCCESS_AS_OF": "2026-05-07T10:02:00.000Z",
        "LANDED_LAST_SUCCESS_CUTOFF": "2026-04-01T22:00:00.000Z",
    }
    topic.send(day(1, 1, as_of=2), event(3), event(4, minute=4, reason="rerun"), event(1, "other"))
    script = "import json, os; json.dump(dict(os.environ), open(os.environ['LANDED_EVENT_ID'], 'w'))"
    landed_exec(script, **dict.fromkeys(first | second, "inherited"))
    until(lambda: topic.committed() == 4)

    def seen(by):
        return {name: value for name, value in json.loads(Path(by.id).read_text()).items() if name in first | second}

    assert (seen(day(1, 1)), seen(event(3)), seen(event(1, "other"))) == (first, second, {})
    assert seen(event(4, reason="rerun")) == {"LANDED_LAST_SUCCESS_DATA_TIMESTAMP": "2026-05-07T10:03:00.000Z"}


def test_the_command_is_handed_neither_the_token_nor_the_ledger(landed_exec, topic):
    topic.send(event(1))
    script = "import os; print('it sees', dict(os.environ), file=open('seen', 'w'))"
    landed_exec(script, LANDED_TOKEN="hunter2", LANDED_LEDGER="hunter2.db", OTHER="kept").says("Finished")
    assert ("hunter2" in Path("seen").read_text(), "'OTHER': 'kept'" in Path("seen").read_text()) == (False, True)
    assert Path("hunter2.db").exists()


def test_a_consumer_with_no_ledger_does_not_start(landed_exec):
    process = landed_exec("", LANDED_LEDGER="")
    process.says("or set LANDED_LEDGER")
    assert process.exit_code() == 2


def test_a_properties_file_may_name_the_broker_and_the_group(spawn, topic):
    topic.send(event(1))
    lines = [f"bootstrap.servers={topic.servers}", f"group.id={topic.name}", "enable.auto.commit=false", "acks=all"]
    Path("client.properties").write_text("\n".join([*lines, "schema.registry.url=https://example.com"]))
    options = ["--kafka-config", "client.properties", "--topic", topic.name, "--ledger", "ledger.db"]
    spawn(PROGRAMS / "landed-exec", *options, "--", "true")
    until(lambda: topic.committed() == 1)


@pytest.mark.parametrize(
    "job", [[sys.executable, "-c", "import getpass; getpass.getpass()"], ["sh", "-c", "cat /dev/tty; true"]]
)
def test_a_job_that_prompts_in_a_terminal_fails_at_once_and_says_why(topic, job):
    topic.send(event(1))
    target = ["--bootstrap-servers", topic.servers, "--topic", topic.name, "--group", topic.name, "--attempts", "1"]
    in_a_terminal = [sys.executable, "-c", "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"]
    screen, terminal = os.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "rb") as keyboard:
        words = [*in_a_terminal, PROGRAMS / "landed-exec", *target, "--ledger", "ledger.db", "--", *job]
        assert subprocess.run(words, stdin=keyboard, timeout=TIMEOUT).returncode == 1
        assert b"it tried to use the terminal" in shown.read(4096)


def test_a_failing_command_is_retried_and_then_ends_the_worker(landed_exec, topic):
    topic.send(event(1))
    process = landed_exec("print('job started'); exit(7)", "--attempts", "2", "--retry-delay", "10ms")
    assert (process.exit_code(), process.output().count("job started"), topic.committed()) == (1, 2, 0)
    assert "exit code 7" in process.output()
    assert "Traceback" not in process.output()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_to_the_group_lets_the_job_finish_commits_it_and_starts_no_other(landed_exec, topic, number):
    topic.send(event(1, "a"), event(1, "b"))
    process = landed_exec(HELD_JOB)
    process.says("job started")
    process.signal_group(number)
    process.says("Stopping")
    Path("go").touch()
    assert (process.exit_code(), process.output().count("job finished"), topic.committed()) == (0, 1, 1)


def test_a_second_sigterm_ends_the_job_and_leaves_it_uncommitted(landed_exec, topic):
    topic.send(event(1))
    process = landed_exec("import signal; signal.signal(15, lambda *_: exit(print('job saved')))" + HELD_JOB)
    process.says("job started")
    process.terminate()
    process.says("Stopping")
    until(lambda: "job saved" in process.output() or process.terminate())
    assert (process.exit_code(), topic.committed()) == (1, 0)


def test_a_job_that_dies_of_the_stop_is_not_given_up(landed_exec, topic):
    topic.send(event(1))
    process = landed_exec(HELD_JOB + "exit(143)", "--attempts", "1", "--give-up", "skip")
    process.says("job started")
    process.terminate()
    process.says("Stopping")
    Path("go").touch()
    assert (process.exit_code(), topic.committed()) == (0, 0)


def test_a_job_dies_with_its_worker_and_runs_again(landed_exec, topic, ledger):
    topic.send(event(1))
    first = landed_exec(HELD_JOB, LANDED_LEDGER=ledger)
    first.says("job started")
    first.kill()
    until(no_job_runs)
    Path("go").touch()
    second = landed_exec(HELD_JOB, LANDED_LEDGER=ledger)
    until(lambda: topic.committed() == 1)
    assert ("job finished" in first.output(), "job finished" in second.output()) == (False, True)


def test_a_topic_that_was_made_again_while_the_worker_was_not_looking_loses_no_event(landed_exec, topic):
    Path("kafka.properties").write_text("topic.metadata.refresh.interval.ms=1000")
    topic.send(event(1, "a"))
    process = landed_exec("")
    until(lambda: topic.committed() == 1)
    process.freeze()
    topic.make_again()
    topic.send(event(1, "b"), event(1, "c"))
    process.thaw()
    process.says(f"Finished {event(1, 'b').id}")
    until(lambda: topic.committed() == 2)
    process.terminate()
    assert (process.exit_code(), process.output().count("Finished")) == (0, 3)


def test_an_unreachable_broker_is_reported_and_does_not_hold_up_a_stop(landed_exec):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        process = landed_exec("", "--bootstrap-servers", f"127.0.0.1:{not_listening.getsockname()[1]}")
        process.says("Connection refused")
        process.terminate()
        assert process.exit_code() == 0


def test_a_broker_that_hangs_before_the_commit_does_not_hold_up_a_stop(landed_exec, spawn, topic):
    # The client's built-in broker, since the real one serves the other tests too.
    broker = spawn(sys.executable, "-c", OWN_BROKER)
    servers = broker.reports(r"serving (\S+)\n")
    Topic(topic.name, servers).send(event(1))
    process = landed_exec(HELD_JOB, "--bootstrap-servers", servers)
    process.says("job started")
    broker.freeze()
    Path("go").touch()
    process.says("Finished")
    process.terminate()
    assert process.exit_code() == 0
    assert "Kafka does not answer" in process.output()


def test_a_signal_that_is_delivered_twice_counts_once(spawn, topic):
    topic.send(event(1))
    script = """
import landed, signal, sys
def job(event):
    signal.raise_signal(signal.SIGTERM); signal.raise_signal(signal.SIGTERM)
landed.consume(job, bootstrap_servers=sys.argv[1], topic=sys.argv[2], group=sys.argv[2], ledger="ledger.db")
"""
    assert (spawn(sys.executable, "-c", script, topic.servers, topic.name).exit_code(), topic.committed()) == (0, 1)


def test_a_process_that_the_job_forks_still_ends_on_sigterm(spawn, topic):
    topic.send(event(1))
    script = """
import landed, multiprocessing, sys, time
def job(event):
    fork = multiprocessing.get_context("fork")
    ready = fork.Event()
    child = fork.Process(target=lambda: (ready.set(), time.sleep(600)))
    child.start(); ready.wait(); child.terminate(); child.join()
    print("the child ended with", child.exitcode, flush=True)
landed.consume(job, bootstrap_servers=sys.argv[1], topic=sys.argv[2], group=sys.argv[2], ledger="ledger.db")
"""
    spawn(sys.executable, "-c", script, topic.servers, topic.name).says("the child ended with -15")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "required: COMMAND"),
        (["--", "python train.py"], "No shell is used"),
        (["--", "bad.properties"], "Name its interpreter first"),
        (["--retry-delay", "soon", "--", "true"], "not a duration"),
        (["--attempts", "0", "--", "true"], "attempts must be at least 1"),
        (["--kafka-config", "absent", "--", "true"], "cannot read absent"),
        (["--kafka-config", "bad.properties", "--", "true"], "line 1 of bad.properties is not name=value"),
    ],
)
def test_bad_usage_exits_with_2(absent_topic, words, complaint, capsys):
    Path("bad.properties").write_text("sasl.password hunter2\n")
    with pytest.raises(SystemExit, match="2"):
        main(["--bootstrap-servers", absent_topic.servers, "--topic", "t", "--group", "g", *words])
    message = capsys.readouterr().err
    assert complaint in message
    assert "hunter2" not in message


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "Name a job to take runs from the daemon, or a topic"),
        (["--job", "Re Train"], "not a job's name"),
        (["--job", "retrain", "--attempts", "3"], "set it under jobs.retrain in landed.yaml"),
        (["--job", "retrain", "--bootstrap-servers", "127.0.0.1:9"], "bootstrap_servers needs a topic"),
        (["--job", "retrain", "--url", "localhost:8080"], "must look like http://"),
        (["--job", "retrain", "--url", "http://me:hunter2@127.0.0.1"], "A token goes in LANDED_TOKEN"),
        (["--job", "retrain", "--url", "http://127.0.0.1:80800"], "must look like http://"),
        (["--job", "retrain", "--ca-file", "absent.pem"], "Cannot read PEM certificates from absent.pem"),
        (["--topic", "t", "--url", "http://127.0.0.1"], "only with a job"),
        (["--topic", "t", "--report-stderr"], "report_stderr needs a job"),
        (["--job", "retrain", "--log-url", "/var/log/train.log"], "must look like https://"),
        (["--job", "retrain", "--log-url", "https://me:hunter2@logs.example.com/"], "no spaces, user or password"),
    ],
)
def test_a_workers_bad_usage_exits_with_2(words, complaint, capsys):
    with pytest.raises(SystemExit, match="2"):
        main([*words, "--", "true"])
    message = capsys.readouterr().err
    assert complaint in message
    assert "hunter2" not in message


def test_without_a_job_exit_code_65_is_retried_like_any_other(landed_exec, topic):
    topic.send(event(1))
    process = landed_exec("print('job started'); exit(65)", "--attempts", "2", "--retry-delay", "10ms")
    assert (process.exit_code(), process.output().count("job started")) == (1, 2)
