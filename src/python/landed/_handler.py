"""Calls a user's handler, and says how it failed."""

import asyncio
import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass

from landed._event import Event

Handler = Callable[[Event], object]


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

    @property
    def summary(self) -> str:
        """Fit to send to the daemon. An exception's own text stays in the log, since it may hold rows or secrets."""
        if isinstance(self.error, CommandFailed | Reject) and str(self.error):
            return str(self.error)
        if isinstance(self.error, SystemExit) and isinstance(self.error.code, int):
            return f"exit code {self.error.code}"
        return type(self.error).__name__

    @property
    def rejected(self) -> bool:
        if isinstance(self.error, CommandFailed | SystemExit):
            return self.error.code == os.EX_DATAERR
        return isinstance(self.error, Reject)

    @property
    def trace(self) -> BaseException | None:
        return None if isinstance(self.error, CommandFailed) else self.error


def call(handler: Handler, event: Event) -> Failure | None:
    try:
        result = handler(event)
        if inspect.iscoroutine(result):
            asyncio.run(result)
        elif inspect.isgenerator(result) or inspect.isasyncgen(result):
            raise TypeError("The handler is a generator, so calling it ran nothing")
    except SystemExit as ended:
        # A script's main() often ends in sys.exit(0).
        return None if ended.code in (0, None) else Failure(ended)
    except Exception as error:
        return Failure(error)
    return None
