"""Tells the daemon how the runs that a sensor requested went, from Dagster's own record of them."""

import logging
import time
from datetime import datetime, timedelta
from typing import Any

import dagster as dg

from landed._daemon import DaemonError
from landed._runs import Report, Runs

JOB_TAG = "landed/job"
EVENT_TAG = "landed/event"

# A run's update is stamped before it commits, and on another machine's clock.
_OVERLAP = timedelta(minutes=1)
# Dagster ends a tick after 60 seconds, and the sensor has yet to read Kafka.
_REPORT_SECONDS = 10


class DagsterReports:
    def __init__(self, runs: Runs, dagster_url: str | None) -> None:
        self._runs = runs
        self._dagster_url = dagster_url

    def send(self, instance: dg.DagsterInstance, saved: dict[str, Any], log: logging.Logger) -> dict[str, Any]:
        """Reports on the runs that changed since `saved`, and returns what to save for the next tick."""
        deadline = time.monotonic() + _REPORT_SECONDS
        since = datetime.fromisoformat(saved["since"]) if saved.get("since") else None
        changed = instance.get_run_records(
            dg.RunsFilter(tags={JOB_TAG: self._runs.job}, updated_after=since),
            order_by="update_timestamp",
            ascending=True,
        )
        recent = {record.dagster_run.tags.get(EVENT_TAG) for record in changed}
        sent = {event_id: text for event_id, text in saved.get("sent", {}).items() if event_id in recent}
        for record in changed:
            if time.monotonic() > deadline:
                break
            try:
                self._send_once(instance, record.dagster_run, sent)
            except DaemonError as error:
                log.warning("%s. Runs go on, and a later tick reports on them", str(error).rstrip("."))
                break
            since = max(filter(None, [since, record.update_timestamp - _OVERLAP]))
        return {"since": since and since.isoformat(), "sent": sent}

    def _send_once(self, instance: dg.DagsterInstance, run: dg.DagsterRun, sent: dict[str, str]) -> None:
        event_id = run.tags.get(EVENT_TAG)
        if event_id is None or run.status == dg.DagsterRunStatus.NOT_STARTED:
            return
        report = self._report(event_id, run)
        text = f"{run.run_id} {report.state}"
        if sent.get(event_id) != text and self._is_newest(instance, event_id, run):
            self._runs.deliver(report)
            sent[event_id] = text

    def _is_newest(self, instance: dg.DagsterInstance, event_id: str, run: dg.DagsterRun) -> bool:
        """A retry or a re-execution inherits the tags, and then speaks for the event."""
        of_the_event = dg.RunsFilter(tags={JOB_TAG: self._runs.job, EVENT_TAG: event_id})
        return run.run_id in instance.get_run_ids(of_the_event, limit=1)

    def _report(self, event_id: str, run: dg.DagsterRun) -> Report:
        url = self._dagster_url and f"{self._dagster_url.rstrip('/')}/runs/{run.run_id}"
        if run.is_success:
            return Report(event_id, "succeeded", url=url)
        if not run.is_finished or run.tags.get("dagster/will_retry") == "true":
            return Report(event_id, "running", url=url)
        ending = "was cancelled" if run.status == dg.DagsterRunStatus.CANCELED else "failed"
        return Report(event_id, "failed", f"Dagster's run {run.run_id} {ending}", url=url)
