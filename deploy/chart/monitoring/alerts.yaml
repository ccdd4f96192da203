# Prometheus rules. Each rule's description says what follows, and what to do.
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
          description: >-
            If it is not running, no job is being started. Its last log lines say why it exits, where code 2 is a bad
            configuration and 1 is usually the store. If it runs, fix the scrape or the network policy. After you remove an
            installation on purpose, this fires for a day.

      - alert: LandedNoLeader
        expr: max by (namespace, job) (landed_leader) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica of Landed leads.
          description: >-
            Nothing is read or delivered until one takes the lease, which is a write. Check that PostgreSQL is up, is the
            primary and has disk space. If events still flow, Prometheus is not scraping the leader.

      - alert: LandedStoreDown
        expr: min by (namespace, job, instance) (landed_store_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Replica {{ $labels.instance }} cannot use the store.
          description: >-
            It can make and deliver no event. Its log has the cause, such as a full volume or a database that is down. It
            resumes by itself, except that a new password needs a restart. Never delete the store to clear an alert.

      - alert: LandedScopeUnreachable
        expr: min by (namespace, job, scope) (landed_scope_up) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Landed cannot read {{ $labels.scope }} in Snowflake.
          description: >-
            Every trigger with a table there is held. landed status shows the error, and landed doctor tests the login. Look
            for a rotated key, an expired token or a network policy. If only a large scope fails, a firewall may block
            Snowflake's cloud storage.

      - alert: LandedReadsStalled
        # The freshest replica counts. Raise the limit if poll.interval is above 3m.
        expr: |
          min by (namespace, job, scope) (landed_scope_read_age_seconds) > 600
          unless on (namespace, job, scope) landed_scope_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Landed has not read {{ $labels.scope }} for {{ $value | humanizeDuration }}.
          description: >-
            No read has failed either, so refreshes there go unnoticed. If no replica leads or the store is down, fix that.
            Otherwise keep the leader's log and a thread dump from kill -QUIT, and restart it.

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
          description: >-
            A hold this long may never end by itself. landed why {{ $labels.trigger }} says who paused it. Tables that stay
            skewed need the same target lag or a larger max-skew.

      - alert: LandedTablesUnhealthy
        expr: max by (namespace, job, problem) (landed_incidents{problem!="unreachable"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Watched tables that are {{ $labels.problem }}: {{ $value }}."
          description: >-
            Jobs that wait for them do not start. landed status names them, with the root cause if it is known. A table that
            was suspended by errors never resumes by itself.

      - alert: LandedHistoryFailing
        expr: min by (namespace, job) (landed_history_up) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Landed cannot use Snowflake's refresh history.
          description: >-
            Triggers that fire on change may start spare runs. landed status has the error. Check that the warehouse exists,
            can resume and is granted to the role. This ends with the next good round, which may be a history-interval away.

      - alert: LandedStoreShortOfSpace
        expr: max by (namespace, job) (landed_store_short_of_space) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Landed's store has no room for its retention.
          description: >-
            Finished events are removed early, and cannot be redelivered. landed status has the cause. Make more room or
            shorten store.retention. This ends a day after the last early removal, or at a restart with more room.

      - alert: LandedSubscriberDown
        expr: |
          min by (namespace, job, subscriber) (landed_subscriber_up) == 0
          unless on (namespace, job, subscriber) landed_subscriber_paused == 1
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Subscriber {{ $labels.subscriber }} is not receiving events.
          description: >-
            They wait in the store and are retried. landed status has the error. Fix the endpoint, the topic or the
            credentials, and the backlog drains by itself.

      - alert: LandedBacklogOld
        expr: |
          max by (namespace, job, subscriber) (landed_backlog_age_seconds) > 900
          unless on (namespace, job, subscriber) (landed_subscriber_paused == 1 or landed_subscriber_up == 0)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An event has waited {{ $value | humanizeDuration }} for subscriber {{ $labels.subscriber }}.
          description: >-
            The subscriber is slow, or refuses an event, which holds back the later ones of its subject. Run landed events
            --missed-by {{ $labels.subscriber }}. For a slow webhook, raise its concurrency.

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
          description: >-
            landed why job:{{ $labels.job_name }} gives its last message and the next step. A lost attempt may still be
            running, so look for it before you retry.

      - alert: LandedJobStuck
        expr: |
          min by (namespace, job, job_name) (landed_job_up) == 0
          unless on (namespace, job, job_name) landed_job_paused == 1
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: Job {{ $labels.job_name }} is held up.
          description: >-
            Its orchestrator refuses or cannot be reached, or nothing takes its runs. landed why job:{{ $labels.job_name }}
            says which. No run is lost, and they start by themselves once that is fixed.

      - alert: LandedConfigInvalid
        expr: min by (namespace, job) (landed_config_valid) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The last edit of Landed's configuration was not applied.
          description: >-
            The one before stays in force, and landed status says why. If the edit is invalid, fix or undo it before
            anything restarts, since Landed does not start on a bad file.

      - alert: LandedProblem
        # The kinds that no rule above covers.
        expr: |
          max by (namespace, job, kind) (
            landed_problems{kind=~"loop-failing|damaged-row|clocks-apart|subscriber-removed|job-removed|skewed"}
          ) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Problems of the kind {{ $labels.kind }}: {{ $value }}."
          description: landed status names each one, and says what to do.
