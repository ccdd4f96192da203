import dagster as dg
from dagster._core.test_utils import create_run_for_test

from landed.dagster import landed_sensor


@dg.job
def report():
    pass


class Ticking:
    """Evaluates a sensor as Dagster's daemon does: the cursor is kept only if the tick succeeds."""

    def __init__(self, topic, job=report, **options):
        self.sensor = landed_sensor("landed", job=job, bootstrap_servers=topic.servers, topic=topic.name, **options)
        self.instance = dg.DagsterInstance.ephemeral(settings={"telemetry": {"enabled": False}})
        self.cursor = None

    def tick(self):
        definitions = dg.Definitions(sensors=[self.sensor])
        with dg.build_sensor_context(instance=self.instance, cursor=self.cursor, definitions=definitions) as context:
            self.result = self.sensor.evaluate_tick(context)
        self.cursor = self.result.cursor
        return [request.run_key for request in self.result.run_requests]

    def create_run(self, status):
        tags = {**self.result.run_requests[0].tags, "dagster/sensor_name": "landed"}
        return create_run_for_test(self.instance, status=status, tags=tags)
