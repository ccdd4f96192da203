"""Snowflake's names for tables."""

import re

_PART = r'"(?:[^"]|"")+"|[A-Za-z_][A-Za-z0-9_$]*'


def quoted(name: str) -> str:
    """`ml.features."Daily"` as `"ML"."FEATURES"."Daily"`, which is safe in SQL and equal for equal names."""
    match = re.fullmatch(rf"({_PART})\.({_PART})\.({_PART})", name)
    if not match:
        raise ValueError(f"{name!r} is not a table's name, such as DATABASE.SCHEMA.TABLE")
    return ".".join(part if part.startswith('"') else f'"{part.upper()}"' for part in match.groups())
