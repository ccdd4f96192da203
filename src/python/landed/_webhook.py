"""Checks a webhook's Standard Webhooks signature."""

from collections.abc import Iterable
from typing import Protocol

from standardwebhooks.webhooks import EmptyWebhookSecretError, Webhook, WebhookVerificationError

from landed._event import Event, HealthEvent, OtherEvent, parse_any


class InvalidSignature(Exception):
    """The request was not signed with any of the secrets, or not within five minutes of now."""


class Headers(Protocol):
    """A dict, or the headers of any common web framework."""

    def items(self) -> Iterable[tuple[str, str]]: ...


def verify(headers: Headers, body: bytes, secrets: str | Iterable[str]) -> Event | HealthEvent | OtherEvent:
    """Returns the event of a request that one of `secrets` signed. `body` is the bytes as they were received.

    Raises `InvalidSignature` for any other request, `InvalidEvent` for a signed body that is no event,
    and `ValueError` if the secrets themselves are unusable.
    """
    verifiers = [_verifier(secret) for secret in ([secrets] if isinstance(secrets, str) else secrets)]
    if not verifiers:
        raise ValueError("verify needs at least one secret")
    for verifier in verifiers:
        try:
            verifier.verify(body, dict(headers.items()), json_parse=False)
        except (WebhookVerificationError, UnicodeError) as error:
            refusal = error
        else:
            return parse_any(body)
    raise InvalidSignature(str(refusal))


def _verifier(secret: str) -> Webhook:
    try:
        return Webhook(secret)
    except (ValueError, EmptyWebhookSecretError):
        raise ValueError("A webhook secret must be whsec_ followed by base64") from None
