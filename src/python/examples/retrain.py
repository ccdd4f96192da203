"""Retrains a model when its features have landed, however long that takes.

KAFKA_BOOTSTRAP_SERVERS=localhost:9092 LANDED_LEDGER=/var/lib/churn/ledger.db python retrain.py
"""

import json
import logging
import os
from pathlib import Path

import landed


def retrain(event: landed.Event) -> None:
    # Read the tables and fit the model here. Each is at least as fresh as the event says.
    model = {"features_at_least_as_of": {table.name: str(table.data_timestamp) for table in event.tables}}

    # A job that dies midway runs again, so name the result for the event and publish it in one step.
    draft = Path("models", f"{event.id}.draft")
    draft.parent.mkdir(exist_ok=True)
    draft.write_text(json.dumps(model))
    draft.replace(draft.with_suffix(".json"))


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO)
    # LANDED_LEDGER names the record of finished events, which every consumer of the group must share.
    landed.consume(
        retrain,
        bootstrap_servers=os.environ.get("KAFKA_BOOTSTRAP_SERVERS", "localhost:9092"),
        topic=os.environ.get("KAFKA_TOPIC", "refresh-landed"),
        group="churn-model",
        triggers=["churn-retrain"],
        # The model is fitted on the whole table, so only the newest event matters, even if the trigger has a cutoff.
        catch_up="latest",
    )
