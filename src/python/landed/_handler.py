"""Calls a user's handler, and says how it failed."""

import asyncio
import inspect
import os
import re
from collections.abc import Callable
from dataclasses import dataclass

from landed._event import Event

Handler = Callable[[Event], object]

# The daemon keeps the first 500 characters of a message, and other words stand in front of these.
_LONGEST_ENDING = 350
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Reject(Exception):
    """Raise it from the handler of a `job` when another attempt at this event cannot help. Its text is reported."""


class CommandFailed(Exception):
    """A job that ran as a process failed. It has told its own story, so no traceback of ours is logged."""

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True, slots=True)
class Failure:
    error: BaseException
    with_text: bool

    @property
    def summary(self) -> str:
        """Fit to send to the daemon. An exception's text may hold rows or secrets, so it must be asked for."""
        if isinstance(self.error, CommandFailed | Reject) and str(self.error):
            return str(self.error)
        if isinstance(self.error, SystemExit) and isinstance(self.error.code, int):
            return f"exit code {self.error.code}"
        return with_last_lines(type(self.error).__name__, _text(self.error) if self.with_text else "")

    @property
    def rejected(self) -> bool:
        if isinstance(self.error, CommandFailed | SystemExit):
            return self.error.code == os.EX_DATAERR
        return isinstance(self.error, Reject)

    @property
    def trace(self) -> BaseException | None:
        return None if isinstance(self.error, CommandFailed) else self.error


Call = Callable[[Event], Failure | None]


def with_last_lines(summary: str, text: str) -> str:
    """A long text loses its beginning, since the reason for a failure comes last."""
    lines = (" ".join(line.split()) for line in _COLOUR.sub("", text).splitlines())
    ending = " | ".join(filter(None, lines))
    if len(ending) > _LONGEST_ENDING:
        ending = "..." + ending[-_LONGEST_ENDING:]
    return f"{summary}: {ending}" if ending else summary


def _text(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""


def call(handler: Handler, event: Event, *, with_text: bool) -> Failure | None:
    try:
        result = handler(event)
        if inspect.iscoroutine(result):
            asyncio.run(result)
        elif inspect.isgenerator(result) or inspect.isasyncgen(result):
            raise TypeError("The handler is a generator, so calling it ran nothing")
    except SystemExit as ended:
        # A script's main() often ends in sys.exit(0).
        return None if ended.code in (0, None) else Failure(ended, with_text)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        # Such as asyncio's CancelledError. It would end the worker with no report, and its run would keep the slot.
        return Failure(error, with_text)
    return None
