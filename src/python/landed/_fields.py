"""Typed access to JSON, with errors that name the field and never quote its value."""

import json
from datetime import UTC, date, datetime
from typing import Any, Self, TypeVar

T = TypeVar("T")

_KINDS = {str: "a string", int: "an integer", bool: "true or false", list: "a list", dict: "an object"}
_LONGEST_KEY = 2048


class InvalidEvent(ValueError):
    """The bytes are not the event that was asked for."""


class Fields:
    def __init__(self, values: object, path: str) -> None:
        if not isinstance(values, dict):
            raise InvalidEvent(f"{path.rstrip('.') or 'the body'} must be an object")
        self._values: dict[str, Any] = values
        self._path = path

    @classmethod
    def parse(cls, body: bytes) -> Self:
        try:
            values = json.loads(body.decode())
        except (ValueError, RecursionError) as error:
            raise InvalidEvent(f"the body is not JSON in UTF-8: {error}") from error
        return cls(values, "")

    def optional(self, name: str, kind: type[T]) -> T | None:
        value = self._values.get(name)
        # Not isinstance, to which True is an int.
        if value is None or type(value) is kind:
            return value
        raise self.invalid(name, f"must be {_KINDS[kind]}")

    def required(self, name: str, kind: type[T]) -> T:
        value = self.optional(name, kind)
        if value is None:
            raise self.invalid(name, "is missing")
        return value

    def key(self, name: str) -> str:
        """Text that goes into the ledger and a command's environment, which refuse some strings at every attempt."""
        text = self.required(name, str)
        if "\0" in text or any("\ud800" <= char <= "\udfff" for char in text):
            raise self.invalid(name, "holds a NUL or half of a surrogate pair")
        if not 0 < len(text.encode()) <= _LONGEST_KEY:
            raise self.invalid(name, f"must be 1 to {_LONGEST_KEY} bytes long")
        return text

    def counter(self, name: str) -> int:
        digits = self.key(name)
        if not digits.isdecimal():
            raise self.invalid(name, "must be a string of digits")
        return int(digits)

    def time(self, name: str) -> datetime:
        text = self.required(name, str)
        try:
            time = datetime.fromisoformat(text)
            if time.tzinfo is not None:
                return time.astimezone(UTC)
        except (ValueError, OverflowError):
            pass
        raise self.invalid(name, "must be a timestamp with a time zone")

    def optional_time(self, name: str) -> datetime | None:
        return None if self._values.get(name) is None else self.time(name)

    def day(self, name: str) -> date:
        text = self.required(name, str)
        try:
            return date.fromisoformat(text)
        except ValueError:
            raise self.invalid(name, "must be a date such as 2026-05-07") from None

    def optional_child(self, name: str) -> "Fields | None":
        return None if self._values.get(name) is None else self.child(name)

    def child(self, name: str) -> "Fields":
        return Fields(self.required(name, dict), f"{self._path}{name}.")

    def json(self, name: str) -> str:
        """An object as the daemon writes it."""
        return json.dumps(self.required(name, dict), ensure_ascii=False, separators=(",", ":"))

    def children(self, name: str) -> list["Fields"]:
        return [Fields(item, f"{self._path}{name}[{i}].") for i, item in enumerate(self.required(name, list))]

    def strings(self, name: str) -> tuple[str, ...]:
        items = self.required(name, list)
        if not all(isinstance(item, str) for item in items):
            raise self.invalid(name, "must be a list of strings")
        return tuple(items)

    def string_map(self, name: str) -> dict[str, str]:
        child = self.child(name)
        return {key: child.required(key, str) for key in child._values}

    def invalid(self, name: str, problem: str) -> InvalidEvent:
        return InvalidEvent(f"{self._path}{name} {problem}")
