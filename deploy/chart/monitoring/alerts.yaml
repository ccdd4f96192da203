# Prometheus rules. docs/monitoring.md has a runbook entry under each alert's name.
# An installation is a (namespace, job). Its replicas report the same store, so rules take the worst and never the sum.
groups:
  - name: landed
    rules:
      - alert: LandedDown
        # The first part names an installation that was seen in the last day. The second needs no memory.
        expr: |
          (
            group by (namespace, job) (max_over_time(landed_leader[1d]))
            unless group by (namespace, job) (landed_leader)
          ) or on () absent(landed_leader)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica of Landed can be scraped.
          description: If it is not running, no job is being started. Look at its pods or its service.

      - alert: LandedNoLeader
        expr: max by (namespace, job) (landed_leader) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica of Landed leads.
          description: Nothing is read or delivered until one takes the lease. Look at the store.

      - alert: LandedStoreDown
        expr: min by (namespace, job, instance) (landed_store_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Replica {{ $labels.instance }} cannot use the store.
          description: It can make and deliver no event. Its log has the cause.

      - alert: LandedScopeUnreachable
        expr: min by (namespace, job, scope) (landed_scope_up) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Landed cannot read {{ $labels.scope }} in Snowflake.
          description: Every trigger with a table there is held. Run landed status for the error.

      - alert: LandedReadsStalled
        # The freshest replica counts. Raise the limit if poll.interval is above 3m.
        expr: |
          min by (namespace, job, scope) (landed_scope_read_age_seconds) > 600
          unless on (namespace, job, scope) landed_scope_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Landed has not read {{ $labels.scope }} for {{ $value | humanizeDuration }}.
          description: No read has failed either, so refreshes there go unnoticed. Look at the leader's log.

      - alert: LandedTriggerBlocked
        expr: |
          max by (namespace, job, trigger, state) (
            landed_state_age_seconds{state=~"not-visible|never-refreshed|behind|too-old|too-few-rows|shrunk|check-failed|check-error|broken"}
          ) > 1800
        labels: {severity: warning}
        annotations:
          summary: Trigger {{ $labels.trigger }} has been {{ $labels.state }} for {{ $value | humanizeDuration }}.
          description: Its job is not being started. Run landed why {{ $labels.trigger }}.

      - alert: LandedTriggerHeld
        expr: max by (namespace, job, trigger, state) (landed_state_age_seconds{state=~"paused|skewed"}) > 86400
        labels: {severity: warning}
        annotations:
          summary: Trigger {{ $labels.trigger }} has been {{ $labels.state }} for over a day.
          description: A hold this long may never end by itself. Run landed why {{ $labels.trigger }}.

      - alert: LandedTablesUnhealthy
        expr: max by (namespace, job, problem) (landed_incidents{problem!="unreachable"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Watched tables that are {{ $labels.problem }}: {{ $value }}."
          description: Jobs that wait for them do not start. Run landed status for their names.

      - alert: LandedHistoryFailing
        expr: min by (namespace, job) (landed_history_up) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Landed cannot use Snowflake's refresh history.
          description: Triggers that fire on change may start spare runs. Run landed status for the error.

      - alert: LandedStoreShortOfSpace
        expr: max by (namespace, job) (landed_store_short_of_space) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Landed's store has no room for its retention.
          description: Finished events are removed early. Run landed status for the cause.

      - alert: LandedSubscriberDown
        expr: |
          min by (namespace, job, subscriber) (landed_subscriber_up) == 0
          unless on (namespace, job, subscriber) landed_subscriber_paused == 1
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Subscriber {{ $labels.subscriber }} is not receiving events.
          description: They wait in the store and are retried. Run landed status for the error.

      - alert: LandedBacklogOld
        expr: |
          max by (namespace, job, subscriber) (landed_backlog_age_seconds) > 900
          unless on (namespace, job, subscriber) (landed_subscriber_paused == 1 or landed_subscriber_up == 0)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An event has waited {{ $value | humanizeDuration }} for subscriber {{ $labels.subscriber }}.
          description: The subscriber is slow, or refuses some events. Run landed events.

      - alert: LandedSubscriberPaused
        expr: |
          max by (namespace, job, subscriber) (landed_deliveries_pending) > 0
          and on (namespace, job, subscriber) landed_subscriber_paused == 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Events wait for subscriber {{ $labels.subscriber }}, which is paused.
          description: An operator paused it, or it answered 410. To release it, run landed resume subscriber {{ $labels.subscriber }}.

      - alert: LandedDeliveriesParked
        expr: max by (namespace, job, subscriber) (landed_deliveries_parked) > 0
        labels: {severity: warning}
        annotations:
          summary: "Deliveries to {{ $labels.subscriber }} that were given up on: {{ $value }}."
          description: They are kept, but not retried. Fix the cause, then run landed redeliver --parked --to {{ $labels.subscriber }}.

      - alert: LandedTeamInvalid
        expr: min by (namespace, job, prefix) (landed_team_valid) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The files of the team {{ $labels.prefix }} are broken.
          description: Its last good version stays in force, and after a restart it is frozen. Run landed status.

      - alert: LandedLate
        expr: max by (namespace, job, trigger, job_name) (landed_late_subjects) > 0
        labels: {severity: critical}
        annotations:
          summary: '{{ if $labels.job_name }}Job {{ $labels.job_name }} of trigger{{ else }}Trigger{{ end }} {{ $labels.trigger }} is late.'
          description: It has missed a deadline, and has not caught up. Run landed why {{ $labels.trigger }}.

      - alert: LandedJobFailed
        expr: max by (namespace, job, job_name) (landed_job_failed_subjects) > 0
        labels: {severity: warning}
        annotations:
          summary: "Subjects for which job {{ $labels.job_name }} has failed: {{ $value }}."
          description: No later run has succeeded. Run landed why job:{{ $labels.job_name }}.

      - alert: LandedJobStuck
        expr: |
          min by (namespace, job, job_name) (landed_job_up) == 0
          unless on (namespace, job, job_name) landed_job_paused == 1
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: Job {{ $labels.job_name }} is held up.
          description: Its orchestrator refuses or cannot be reached, or it has no worker. Run landed why job:{{ $labels.job_name }}.

      - alert: LandedConfigInvalid
        expr: min by (namespace, job) (landed_config_valid) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The last edit of Landed's configuration was not applied.
          description: The one before stays in force, but a replica that restarts may not start. Run landed check.
