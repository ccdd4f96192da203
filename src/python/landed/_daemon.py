"""Calls the daemon's HTTP API."""

import json
import logging
import os
import re
import ssl
from collections.abc import Mapping
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request, UnknownHandler

log = logging.getLogger("landed")

DEFAULT_URL = "http://127.0.0.1:8080"
_CALL_SECONDS = 10
_HOST = r"\[[0-9A-Fa-f:.]+\]|([\w-]{1,63}\.)*[\w-]{1,63}\.?"
_URL = re.compile(rf"https?://(?P<host>{_HOST})(:(?P<port>\d{{1,5}}))?(/[\w.~%/-]*)?", re.ASCII)


class DaemonError(Exception):
    """The daemon refused a request, or did not answer it."""


class Refused(DaemonError):
    """Landed itself said no. The same status from a proxy in front of it is `Unanswered`."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


class Unanswered(DaemonError):
    """The request may or may not have been carried out, and is worth repeating."""


class Daemon:
    """What is not given comes from LANDED_URL, LANDED_TOKEN and LANDED_CA_FILE, as for the `landed` commands."""

    def __init__(
        self, url: str | None = None, token: str | None = None, ca_file: str | os.PathLike[str] | None = None
    ) -> None:
        self.url = (url or os.environ.get("LANDED_URL") or DEFAULT_URL).strip().rstrip("/")
        self._token = (token or os.environ.get("LANDED_TOKEN") or "").strip()
        address = _URL.fullmatch(self.url)
        if not address or int(address["port"] or 0) > 65535:
            raise ValueError(f"The daemon's URL must look like {DEFAULT_URL}. A token goes in LANDED_TOKEN, not in it")
        if not re.fullmatch(r"[!-~]*", self._token):
            raise ValueError("LANDED_TOKEN has a space or a character outside ASCII, which no token has")
        ca_file = ca_file or os.environ.get("LANDED_CA_FILE") or None
        try:
            trust = ssl.create_default_context(cafile=ca_file)
        except OSError as error:
            raise ValueError(f"Cannot read PEM certificates from {ca_file}: {error.strerror}") from None
        # Not build_opener, which would follow a redirect to a sign-in page, and take the token along.
        self._opener = OpenerDirector()
        self._opener.add_handler(UnknownHandler())
        self._opener.add_handler(HTTPHandler())
        self._opener.add_handler(HTTPSHandler(context=trust))
        if address["host"] not in ("localhost", "127.0.0.1", "[::1]"):
            self._opener.add_handler(ProxyHandler())

    def get(self, path: str, parameters: Mapping[str, object], wait: float = 0) -> dict[str, Any]:
        """The answer. A parameter that is None is left out."""
        query = urlencode({name: value for name, value in parameters.items() if value is not None})
        return self._call(Request(f"{self.url}/api/v1/{path}?{query}"), wait, "") or {}

    def post(self, path: str, body: Mapping[str, object], wait: float = 0) -> dict[str, Any] | None:
        """The answer, or None for 204. `wait` is how long the daemon was asked to hold the request."""
        request = Request(f"{self.url}/api/v1/{path}", json.dumps(body).encode(), {"Content-Type": "application/json"})
        return self._call(request, wait, ", with the role worker")

    def _call(self, request: Request, wait: float, role: str) -> dict[str, Any] | None:
        if self._token:
            request.add_header("Authorization", f"Bearer {self._token}")
        try:
            with self._opener.open(request, timeout=wait + _CALL_SECONDS) as response:
                status, kind, answer = response.status, response.headers.get_content_type(), _object(response.read())
        except (OSError, HTTPException) as error:
            raise Unanswered(f"{self.url} does not answer: {_cause(error)}") from None
        if status == 204 or (status == 200 and answer is not None):
            return answer
        if kind != "application/problem+json" or answer is None:
            raise Unanswered(f"{self.url} answered HTTP {status}, and not as Landed does. Check the URL and any proxy")
        if status == 401:
            raise Refused(status, f"Set LANDED_TOKEN to one of the daemon's http.tokens{role}")
        if status >= 500 or status == 429:
            raise Unanswered(f"{self.url} answered HTTP {status}: {answer.get('detail')}")
        raise Refused(status, str(answer.get("detail")))


class Outage:
    """Logs a trouble with the daemon when it begins, changes and ends, and not at each try."""

    def __init__(self, consequence: str) -> None:
        self._consequence = consequence
        self._cause: str | None = None

    def note(self, error: Exception) -> None:
        if str(error) != self._cause:
            log.warning("%s. %s", str(error).rstrip("."), self._consequence)
        self._cause = str(error)

    def end(self) -> None:
        if self._cause is not None:
            log.info("The daemon answers again")
        self._cause = None


def _object(body: bytes) -> dict[str, Any] | None:
    with suppress(ValueError):
        if isinstance(value := json.loads(body), dict):
            return value
    return None


def _cause(error: Exception) -> str:
    reason = getattr(error, "reason", None) or error
    if isinstance(reason, ssl.SSLCertVerificationError):
        return f"{reason.verify_message}. For a private authority, set LANDED_CA_FILE"
    return str(reason) or type(reason).__name__
