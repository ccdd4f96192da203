"""Builds the executive dashboard's report when the dynamic tables under it have refreshed.

KAFKA_BOOTSTRAP_SERVERS=localhost:9092 dagster dev -f dagster_dashboard.py
"""

import os

import dagster as dg

import landed
from landed.dagster import landed_sensor

# Snowflake refreshes these two, so Dagster knows them but never materializes them.
customer_lifetime_value = dg.AssetSpec("customer_lifetime_value", kinds={"snowflake"})
daily_revenue_rollup = dg.AssetSpec("daily_revenue_rollup", kinds={"snowflake"})


class Freshness(dg.Config):
    at_least_as_of: str


@dg.asset(deps=[customer_lifetime_value, daily_revenue_rollup])
def executive_dashboard_report(config: Freshness) -> dg.MaterializeResult[None]:
    # Query the two tables and publish the report here.
    return dg.MaterializeResult(metadata={"at_least_as_of": config.at_least_as_of})


def freshness(event: landed.Event) -> dg.RunConfig:
    oldest = min(table.data_timestamp for table in event.tables if table.data_timestamp)
    return dg.RunConfig(ops={"executive_dashboard_report": Freshness(at_least_as_of=oldest.isoformat())})


dashboard_tables_landed = landed_sensor(
    "dashboard_tables_landed",
    target=[executive_dashboard_report],
    bootstrap_servers=os.environ.get("KAFKA_BOOTSTRAP_SERVERS", "localhost:9092"),
    topic=os.environ.get("KAFKA_TOPIC", "refresh-landed"),
    triggers=["executive-dashboard"],
    # The report reads the whole tables, so only the newest event matters.
    catch_up="latest",
    run_config=freshness,
    # To have `landed why` show how each run went, name an `external` job of landed.yaml.
    landed_job=os.environ.get("LANDED_JOB"),
    minimum_interval_seconds=15,
    default_status=dg.DefaultSensorStatus.RUNNING,
)

defs = dg.Definitions(
    assets=[customer_lifetime_value, daily_revenue_rollup, executive_dashboard_report],
    sensors=[dashboard_tables_landed],
)
