from datetime import timedelta

import pytest

from landed import HealthEvent, InvalidEvent, InvalidSignature, OtherEvent, verify
from samples import OTHER_TYPES, SECRET, encode, event, health_document, signed

BODY = event().raw
OTHER = "whsec_" + "b3RoZXIh" * 4


@pytest.mark.parametrize("secrets", [SECRET, [OTHER, SECRET], [SECRET, OTHER]])
def test_any_one_secret_is_enough(secrets):
    assert verify(signed(BODY), BODY, secrets) == event()


def test_a_health_event_is_verified_too():
    body = encode(health_document())
    assert verify(signed(body), body, SECRET) == HealthEvent.parse(body)


@pytest.mark.parametrize("kind", OTHER_TYPES)
def test_any_other_of_landeds_events_is_verified_and_keeps_its_data(kind):
    body = encode(health_document() | {"type": kind, "data": {"job": "retrain"}})
    other = verify(signed(body), body, SECRET)
    assert (type(other), other.type, other.data) == (OtherEvent, kind, {"job": "retrain"})


@pytest.mark.parametrize(
    "headers",
    [
        dict,
        lambda: signed(BODY, OTHER),
        lambda: signed(BODY + b" "),
        lambda: signed(BODY, age=timedelta(minutes=6)),
        lambda: signed(BODY) | {"Webhook-Timestamp": "nan"},
        lambda: signed(BODY) | {"Webhook-Signature": "v1  ,,é\udcff"},
    ],
    ids=["unsigned", "other secret", "other body", "old", "bad time", "bad signature"],
)
def test_other_requests_are_refused(headers):
    with pytest.raises(InvalidSignature):
        verify(headers(), BODY, SECRET)


def test_a_signed_body_must_still_be_an_event():
    with pytest.raises(InvalidEvent):
        verify(signed(b"hello"), b"hello", SECRET)


@pytest.mark.parametrize("secrets", [[], "", "whsec_", "whsec_hunte"])
def test_unusable_secrets_are_the_callers_error_and_are_not_quoted(secrets):
    with pytest.raises(ValueError, match="secret") as raised:
        verify(signed(BODY), BODY, secrets)
    assert "hunte" not in str(raised.value)
