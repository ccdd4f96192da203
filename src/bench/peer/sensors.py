"""The benchmark's peer: one Dagster sensor per schema, which makes the same SHOW as Landed."""

import json
import os
import time
from functools import cache
from pathlib import Path

# The connector would probe cloud metadata addresses, and it loads its native library on import.
os.environ["SNOWFLAKE_DISABLE_PLATFORM_DETECTION"] = "true"
os.environ["SNOWFLAKE_DISABLE_MINICORE"] = "true"

import dagster
import snowflake.connector

# Dagster looks at its sensors every 5 s. Asked for 15 s, it often finds one just short of due and takes 20.
# Asked for 11 s, it takes 15.
MINIMUM_INTERVAL = int(os.environ["BENCH_INTERVAL"]) - 4


@cache
def connection(schema: str) -> snowflake.connector.SnowflakeConnection:
    """One session per sensor, kept between ticks so that no tick pays for a login."""
    return snowflake.connector.connect(
        account="bench",
        user="DAGSTER",
        private_key_file=os.environ["BENCH_KEY"],
        protocol="http",
        host="127.0.0.1",
        port=int(os.environ["BENCH_PORT"]),
        disable_ocsp_checks=True,
        platform_detection_timeout_seconds=0.0,
        log_imported_packages_in_telemetry=False,
        session_parameters={"CLIENT_TELEMETRY_ENABLED": False},
    )


@dagster.op
def train() -> None:
    """Never runs: the clock stops when the run is requested."""


@dagster.job
def downstream() -> None:
    train()


def data_timestamps(schema: str) -> dict[str, str]:
    with connection(schema).cursor(snowflake.connector.DictCursor) as cursor:
        cursor.execute(f'SHOW DYNAMIC TABLES IN SCHEMA "BENCH"."{schema}" LIMIT 10000')
        return {
            f"BENCH.{schema}.{row['name']}": row["data_timestamp"].isoformat()
            for row in cursor.fetchall()
            if row["data_timestamp"]
        }


def sensor_for(schema: str) -> dagster.SensorDefinition:
    @dagster.sensor(
        name=schema,
        job=downstream,
        minimum_interval_seconds=MINIMUM_INTERVAL,
        default_status=dagster.DefaultSensorStatus.RUNNING,
    )
    def watch(context: dagster.SensorEvaluationContext) -> dagster.SensorResult:
        known = json.loads(context.cursor or "{}")
        listed = data_timestamps(schema)
        now = time.time_ns()
        advanced = [f"{table} {stamp} {now}\n" for table, stamp in listed.items() if known.get(table) != stamp]
        with Path(os.environ["BENCH_REQUESTS"]).open("a") as requests:
            requests.write("".join(advanced))
        runs = [dagster.RunRequest(run_key=f"{schema}-{now}")] if advanced else []
        return dagster.SensorResult(run_requests=runs, cursor=json.dumps(listed))

    return watch


defs = dagster.Definitions(sensors=[sensor_for(schema) for schema in os.environ["BENCH_SCHEMAS"].split()])
