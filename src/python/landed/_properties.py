"""Kafka properties as vendors hand them out, which is often for the Java client, turned into librdkafka's."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_JAAS = "sasl.jaas.config"
# They are for other clients that share the file, and say nothing about how to reach the broker.
_FOR_OTHERS = re.compile(
    r"(key|value)\.(de)?serializer|schema\.registry\..*|basic\.auth\..*|max\.poll\.records|ssl\.truststore\.type"
)


def read_properties(path: Path) -> dict[str, str]:
    """A backslash is an ordinary character, except at the end of a line of `sasl.jaas.config`, which it continues."""
    properties = {}
    lines = enumerate(map(str.strip, path.read_text(encoding="utf-8-sig").splitlines()), start=1)
    for number, line in lines:
        if match := re.fullmatch(r"([a-z0-9._]+)\s*[=:]\s*(.*)", line):
            name, value = match.groups()
            while name == _JAAS and value.endswith("\\"):
                value = value[:-1] + next(lines, (0, ""))[1]
            properties[name] = value
        elif line and not line.startswith(("#", "!")):
            raise ValueError(f"line {number} of {path} is not name=value")
    return properties


def for_librdkafka(given: Mapping[str, Any]) -> dict[str, Any]:
    properties = {name: value for name, value in given.items() if not _FOR_OTHERS.fullmatch(name)}
    if _JAAS in properties:
        properties = _login(str(properties.pop(_JAAS))) | properties
    if "ssl.truststore.location" in properties:
        store = str(properties.pop("ssl.truststore.location"))
        if given.get("ssl.truststore.type") != "PEM" and not store.endswith((".pem", ".crt")):
            raise ValueError(
                "ssl.truststore.location names a Java key store, which Python cannot read. "
                f"Export it with `keytool -list -rfc -keystore {store} > ca.pem`, and set ssl.ca.location=ca.pem"
            )
        properties.setdefault("ssl.ca.location", store)
    if properties.get("ssl.endpoint.identification.algorithm") == "":
        properties["ssl.endpoint.identification.algorithm"] = "none"
    return properties


def _login(jaas: str) -> dict[str, str]:
    found = re.findall(r"""(\w+)\s*=\s*(["'])((?:\\.|(?!\2)[^\\])*)\2""", jaas)
    options = {name: re.sub(r"\\(.)", r"\1", value) for name, _, value in found}
    if not (re.search(r"\b(Plain|Scram)LoginModule\b", jaas) and {"username", "password"} <= options.keys()):
        raise ValueError(
            f"{_JAAS} is for Java clients, and only a PLAIN or SCRAM username and password can be taken from it. "
            "For another login, use librdkafka's own sasl.* properties"
        )
    return {"sasl.username": options["username"], "sasl.password": options["password"]}
