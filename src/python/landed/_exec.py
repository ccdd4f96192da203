"""landed-exec: `consume` for any command."""

import argparse
import logging
import re
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from confluent_kafka import KafkaException

from landed._catch_up import CatchUp
from landed._command import run
from landed._consume import consume
from landed._daemon import DEFAULT_URL, DaemonError
from landed._ledger import LedgerError
from landed._properties import read_properties
from landed._worker import GiveUp, JobFailed

log = logging.getLogger("landed")

_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = vars(parser.parse_args(arguments))
    command = options.pop("command")
    if shutil.which(command[0]) is None:
        advice = "No shell is used: give each word separately"
        if Path(command[0]).is_file():
            advice = f"Name its interpreter first, as in: python3 {command[0]}"
        parser.error(f"{command[0]!r} is not a program that can be run. {advice}")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s landed-exec: %(message)s")
    try:
        consume(partial(run, command, report_stderr="report_stderr" in options), **options)
    except ValueError as error:
        parser.error(str(error))
    except JobFailed as error:
        advice = "It stays uncommitted: start the worker again to retry it. With --give-up skip, later ones go on"
        log.error("%s (%s). %s", error, error.__cause__, advice)
        return 1
    except (DaemonError, LedgerError, KafkaException) as error:
        log.error("%s", error)
        return 1
    except KeyboardInterrupt:
        next_step = "will run again" if "topic" in options else "has failed its attempt"
        log.error("Interrupted. A job that had not finished %s", next_step)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="landed-exec",
        usage="%(prog)s --job NAME [options] -- COMMAND [ARGUMENT ...]\n"
        "       %(prog)s --bootstrap-servers HOST:PORT --topic TOPIC --group GROUP --ledger LEDGER [options]\n"
        "                   -- COMMAND [ARGUMENT ...]",
        description="Runs a command for each event, with the event's JSON on its standard input and LANDED_EVENT_ID, "
        "LANDED_TRIGGER, LANDED_SUBJECT and LANDED_REASON in its environment. Where they apply, it also has "
        "LANDED_AS_OF, LANDED_INTERVAL_START, _END and _DATE, and LANDED_LAST_SUCCESS_DATA_TIMESTAMP, _AS_OF and "
        "_CUTOFF. "
        "Exit code 0 marks the event finished. With --job, 65 asks for no retry.",
        # An option that is not given is left to the default of consume().
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    add = parser.add_argument_group("the daemon").add_argument
    add("--job", metavar="NAME", help="claim this worker job's runs; or with --topic, report to this external job")
    add("--url", help=f"default: $LANDED_URL, or {DEFAULT_URL}. A token goes in $LANDED_TOKEN")
    add("--ca-file", metavar="FILE", help="PEM certificates to trust (default: $LANDED_CA_FILE, or the system's)")
    add(
        "--report-stderr",
        action="store_true",
        help="report a failure's last lines of standard error, which may hold data",
    )
    add("--log-url", metavar="URL", help="a link to this worker's log, shown with each run; {event_id} is filled in")
    add = parser.add_argument_group("Kafka").add_argument
    add("--bootstrap-servers", metavar="HOST:PORT", help="default: bootstrap.servers of --kafka-config")
    add("--topic")
    add("--group", help="the consumer group; give each job its own")
    add("--trigger", action="append", dest="triggers", metavar="NAME", help="may hold * and be repeated (default: *)")
    add("--source", metavar="ACCOUNT", help="pass over the events of other Snowflake accounts")
    add(
        "--catch-up",
        choices=get_args(CatchUp),
        help="run a subject's newest waiting event, or all (default: every interval, and otherwise the newest)",
    )
    add("--ledger", help="required: the group's one SQLite file or postgresql:// URL (default: $LANDED_LEDGER)")
    add("--attempts", type=int, metavar="N", help="how many times in a row a subject's job may fail (default: 3)")
    add("--retry-delay", type=_duration, metavar="DURATION", help="before the second attempt; doubles (default: 30s)")
    add("--give-up", choices=get_args(GiveUp), help="after the last attempt, exit with 1 or go on (default: stop)")
    add("--kafka-config", type=_properties, dest="kafka", metavar="FILE", help="Kafka properties, as name=value")
    parser.add_argument("command", nargs="+", metavar="COMMAND", help="the program and its arguments; no shell is used")
    return parser


def _duration(text: str) -> float:
    if match := re.fullmatch(r"([0-9]{1,9})(ms|s|m|h)", text):
        return int(match[1]) * _SECONDS[match[2]]
    raise argparse.ArgumentTypeError(f"{text!r} is not a duration such as 500ms, 30s, 15m or 2h")


def _properties(path: str) -> dict[str, str]:
    try:
        return read_properties(Path(path))
    except (OSError, UnicodeError) as error:
        raise argparse.ArgumentTypeError(f"cannot read {path}: {error}") from None
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
