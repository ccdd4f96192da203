"""A Dagster sensor that requests a run for each event. It needs the package's [dagster] extra."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import dagster as dg

from landed._bookmark import Bookmark
from landed._catch_up import CatchUp
from landed._daemon import Daemon
from landed._dagster_reports import EVENT_TAG, JOB_TAG, DagsterReports
from landed._event import Event
from landed._handler import Reject
from landed._runs import Runs
from landed._subscription import Subscription

__all__ = ["landed_sensor"]

_SUBJECT_TAG = "landed/subject"
# Not NOT_STARTED: a failed tick can leave such a run, and only asking for it again launches it.
_UNDER_WAY = [
    dg.DagsterRunStatus.QUEUED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
    dg.DagsterRunStatus.CANCELING,
]


def landed_sensor(
    name: str,
    *,
    bootstrap_servers: str | Iterable[str] | None = None,
    topic: str,
    triggers: str | Iterable[str] = "*",
    source: str | None = None,
    catch_up: CatchUp | None = None,
    kafka: Mapping[str, Any] | None = None,
    run_config: Callable[[Event], dg.RunConfig | Mapping[str, Any]] | None = None,
    partition_key: Callable[[Event], str] | None = None,
    landed_job: str | None = None,
    landed_url: str | None = None,
    dagster_url: str | None = None,
    **sensor_options: Any,
) -> dg.SensorDefinition:
    """Builds a sensor whose run keys are the events' ids, so that Dagster drops repeats.

    Its place in the topic is its cursor, which Dagster stores only with a tick's run requests. Nothing is
    committed to Kafka, so a tick that fails is read again.

    Args:
        triggers: Names of the triggers to run for; `*` matches any text.
        source: The Snowflake account whose events to run for, where several share the topic.
        catch_up: By default a subject has one run at a time. Every interval gets one, and of its events without an
            interval the newest. `latest` skips ahead past intervals too. With `all`, every event's run is requested
            at once.
        kafka: Further librdkafka properties, such as TLS and SASL.
        run_config: Makes the run's configuration from its event.
        partition_key: Names the run's partition, as `lambda event: str(event.interval.date)` does for days. If this
            or `run_config` raises `landed.Reject`, the event gets no run. Any other error fails the tick.
        landed_job: An `external` job in the daemon's configuration, to which each tick reports how the runs went.
        landed_url: The daemon's address. Default: LANDED_URL. LANDED_TOKEN and LANDED_CA_FILE are read too.
        dagster_url: The address of Dagster's web pages, so that a report can link to its run.
        sensor_options: For `dagster.sensor`: `job` or `target`, `minimum_interval_seconds`, and so on.
    """
    properties = {"fetch.wait.max.ms": 50, **(kafka or {})}
    subscription = Subscription(
        bootstrap_servers=bootstrap_servers,
        topic=topic,
        # The client insists on a group, though it never joins one.
        group=properties.get("group.id", name),
        triggers=triggers,
        source=source,
        catch_up=catch_up,
        kafka=properties,
    )

    reports = None if landed_job is None else DagsterReports(Runs(Daemon(landed_url), landed_job), dagster_url)

    def request(event: Event) -> dg.RunRequest:
        tags = {"landed/trigger": event.trigger, _SUBJECT_TAG: event.subject, "landed/reason": event.reason}
        return dg.RunRequest(
            run_key=event.run_key,
            run_config=run_config(event) if run_config else None,
            partition_key=partition_key(event) if partition_key else None,
            tags=tags | ({JOB_TAG: landed_job, EVENT_TAG: event.id} if landed_job else {}),
        )

    @dg.sensor(name=name, **sensor_options)
    def tick(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        bookmark = Bookmark(subscription, context.cursor)
        if reports:
            bookmark.reported = reports.send(context.instance, bookmark.reported, context.log)
        bookmark.read_on()
        one_at_a_time = catch_up != "all"
        busy = _subjects_under_way(context.instance, name) if one_at_a_time and bookmark.backlog else set()
        requests = []
        while record := bookmark.backlog.take(lambda head: head.event.subject not in busy):
            try:
                requests.append(request(record.event))
            except Reject as error:
                context.log.error("%s of %s gets no run: %s", record.event.id, record.event.subject, error)
                continue
            if one_at_a_time:
                busy.add(record.event.subject)
        if requests:
            return dg.SensorResult(run_requests=requests, cursor=bookmark.save())
        held = sorted({record.event.subject for record in bookmark.backlog})
        reason = f"Waiting for the run under way of {', '.join(held[:10])}" if held else f"No new event on {topic}"
        return dg.SensorResult(skip_reason=reason, cursor=bookmark.save())

    return tick


def _subjects_under_way(instance: dg.DagsterInstance, sensor: str) -> set[str]:
    runs = instance.get_runs(dg.RunsFilter(statuses=_UNDER_WAY, tags={"dagster/sensor_name": sensor}))
    return {run.tags[_SUBJECT_TAG] for run in runs if _SUBJECT_TAG in run.tags}
