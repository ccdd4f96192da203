# For promtool test rules. Each test counts all the alerts that fire, so a rule that fires out of turn fails it too.
rule_files: [../chart/monitoring/alerts.yaml]
tests:
  - name: an installation that vanishes is named, though another runs
    interval: 1m
    input_series:
      - {series: 'landed_leader{job="a"}', values: 1x90}
      - {series: 'landed_leader{job="b"}', values: 1 1 stale}
    promql_expr_test:
      - {eval_time: 6m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 8m
        expr: count by (alertname, job) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="LandedDown", job="b"}', value: 1}

  - name: an installation that was never seen is missed
    interval: 1m
    promql_expr_test:
      - eval_time: 6m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="LandedDown"}', value: 1}

  - name: a handover is quiet, and a lasting lack of a leader is not
    interval: 1m
    input_series:
      - {series: 'landed_leader{job="a", instance="1"}', values: 1 0x20}
      - {series: 'landed_leader{job="a", instance="2"}', values: 0 0 1x7 0x10}
    promql_expr_test:
      - {eval_time: 9m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 13m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="LandedNoLeader"}', value: 1}

  - name: one replica that fails is enough
    interval: 1m
    input_series:
      - {series: 'landed_leader{job="a"}', values: 1x90}
      - {series: 'landed_store_up{job="a", instance="1"}', values: 1x20}
      - {series: 'landed_store_up{job="a", instance="2"}', values: 0x20}
      - {series: 'landed_config_valid{job="a", instance="1"}', values: 1x20}
      - {series: 'landed_config_valid{job="a", instance="2"}', values: 0x20}
      - {series: 'landed_team_valid{job="a", instance="1", prefix="growth-"}', values: 0x20}
    promql_expr_test:
      - {eval_time: 1m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 6m
        expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="LandedStoreDown", instance="2"}', value: 1}
          - {labels: '{alertname="LandedConfigInvalid"}', value: 1}
          - {labels: '{alertname="LandedTeamInvalid"}', value: 1}

  - name: a scope fails or stalls, but never both
    interval: 1m
    input_series:
      - {series: 'landed_leader{job="a"}', values: 1x90}
      - {series: 'landed_scope_up{job="a", scope="failing"}', values: 0x20}
      - {series: 'landed_scope_up{job="a", scope="stalled"}', values: 1x20}
      - {series: 'landed_scope_up{job="a", scope="well"}', values: 1x20}
      - {series: 'landed_scope_read_age_seconds{job="a", scope="failing"}', values: 0+60x20}
      - {series: 'landed_scope_read_age_seconds{job="a", scope="stalled"}', values: 0+60x20}
      - {series: 'landed_scope_read_age_seconds{job="a", scope="well"}', values: 15x20}
    promql_expr_test:
      - {eval_time: 4m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 14m
        expr: count by (alertname, scope) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="LandedScopeUnreachable", scope="failing"}', value: 1}
          - {labels: '{alertname="LandedReadsStalled", scope="stalled"}', value: 1}

  - name: a quiet trigger never alerts, and a held one does in time
    interval: 1m
    input_series:
      - {series: 'landed_leader{job="a"}', values: 1x90}
      - {series: 'landed_state_age_seconds{job="a", trigger="quiet", state="waiting"}', values: 999999x40}
      - {series: 'landed_state_age_seconds{job="a", trigger="slow", state="throttled"}', values: 999999x40}
      - {series: 'landed_state_age_seconds{job="a", trigger="typo", state="not-visible"}', values: 0+60x40}
      - {series: 'landed_state_age_seconds{job="a", trigger="nulls", state="check-failed"}', values: 0+60x40}
      - {series: 'landed_state_age_seconds{job="a", trigger="forgotten", state="paused"}', values: 84600+60x40}
    promql_expr_test:
      - {eval_time: 30m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 31m
        expr: count by (alertname, trigger) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="LandedTriggerBlocked", trigger="typo"}', value: 1}
          - {labels: '{alertname="LandedTriggerBlocked", trigger="nulls"}', value: 1}
          - {labels: '{alertname="LandedTriggerHeld", trigger="forgotten"}', value: 1}

  - name: unhealthy tables, failing history and a lack of space alert once they last
    interval: 1m
    input_series:
      - {series: 'landed_leader{job="a"}', values: 1x90}
      - {series: 'landed_incidents{job="a", problem="suspended"}', values: 2x20}
      - {series: 'landed_incidents{job="a", problem="stale"}', values: 0x20}
      - {series: 'landed_incidents{job="a", problem="unreachable"}', values: 1x20}
      - {series: 'landed_history_up{job="a"}', values: 0x20}
      - {series: 'landed_store_short_of_space{job="a"}', values: 1x20}
    promql_expr_test:
      - {eval_time: 14m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 16m
        expr: count by (alertname, problem) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="LandedTablesUnhealthy", problem="suspended"}', value: 1}
          - {labels: '{alertname="LandedHistoryFailing"}', value: 1}
          - {labels: '{alertname="LandedStoreShortOfSpace"}', value: 1}

  - name: a subscriber with a backlog gets the one alert that names its cause
    interval: 1m
    input_series:
      - {series: 'landed_leader{job="a"}', values: 1x90}
      - {series: 'landed_subscriber_up{job="a", subscriber="down"}', values: 0x90}
      - {series: 'landed_subscriber_paused{job="a", subscriber="down"}', values: 0x90}
      - {series: 'landed_backlog_age_seconds{job="a", subscriber="down"}', values: 1000x90}
      - {series: 'landed_deliveries_pending{job="a", subscriber="down"}', values: 3x90}
      - {series: 'landed_subscriber_up{job="a", subscriber="slow"}', values: 1x90}
      - {series: 'landed_subscriber_paused{job="a", subscriber="slow"}', values: 0x90}
      - {series: 'landed_backlog_age_seconds{job="a", subscriber="slow"}', values: 1000x90}
      - {series: 'landed_deliveries_pending{job="a", subscriber="slow"}', values: 3x90}
      - {series: 'landed_subscriber_up{job="a", subscriber="gone"}', values: 0x90}
      - {series: 'landed_subscriber_paused{job="a", subscriber="gone"}', values: 1x90}
      - {series: 'landed_backlog_age_seconds{job="a", subscriber="gone"}', values: 1000x90}
      - {series: 'landed_deliveries_pending{job="a", subscriber="gone"}', values: 3x90}
      - {series: 'landed_subscriber_up{job="a", subscriber="well"}', values: 1x90}
      - {series: 'landed_subscriber_paused{job="a", subscriber="well"}', values: 0x90}
      - {series: 'landed_backlog_age_seconds{job="a", subscriber="well"}', values: 2x90}
      - {series: 'landed_deliveries_pending{job="a", subscriber="well"}', values: 3x90}
    promql_expr_test:
      - {eval_time: 4m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 61m
        expr: count by (alertname, subscriber) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="LandedSubscriberDown", subscriber="down"}', value: 1}
          - {labels: '{alertname="LandedBacklogOld", subscriber="slow"}', value: 1}
          - {labels: '{alertname="LandedSubscriberPaused", subscriber="gone"}', value: 1}

  - name: replicas do not count a parked delivery twice
    interval: 1m
    input_series:
      - {series: 'landed_deliveries_parked{job="a", instance="1", subscriber="trainer"}', values: 0 3}
      - {series: 'landed_deliveries_parked{job="a", instance="2", subscriber="trainer"}', values: 0 3}
    alert_rule_test:
      - {eval_time: 0m, alertname: LandedDeliveriesParked, exp_alerts: []}
      - eval_time: 1m
        alertname: LandedDeliveriesParked
        exp_alerts:
          - exp_labels: {job: a, subscriber: trainer, severity: warning}
            exp_annotations:
              summary: "Deliveries to trainer that were given up on: 3."
              description: They are kept, but not retried. Fix the cause, then run landed redeliver --parked --to trainer.

  - name: a failed job alerts at once, and one that is held up once that lasts, unless it is paused
    interval: 1m
    input_series:
      - {series: 'landed_leader{job="a"}', values: 1x90}
      - {series: 'landed_job_failed_subjects{job="a", job_name="failed"}', values: 1x20}
      - {series: 'landed_job_failed_subjects{job="a", job_name="well"}', values: 0x20}
      - {series: 'landed_job_up{job="a", job_name="well"}', values: 1x20}
      - {series: 'landed_job_up{job="a", job_name="stuck"}', values: 0x20}
      - {series: 'landed_job_paused{job="a", job_name="stuck"}', values: 0x20}
      - {series: 'landed_job_up{job="a", job_name="paused"}', values: 0x20}
      - {series: 'landed_job_paused{job="a", job_name="paused"}', values: 1x20}
    promql_expr_test:
      - eval_time: 14m
        expr: count by (alertname, job_name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="LandedJobFailed", job_name="failed"}', value: 1}
      - eval_time: 16m
        expr: count by (alertname, job_name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="LandedJobFailed", job_name="failed"}', value: 1}
          - {labels: '{alertname="LandedJobStuck", job_name="stuck"}', value: 1}

  - name: a missed deadline alerts at once, and names the job if it is a job's
    interval: 1m
    input_series:
      - {series: 'landed_leader{job="a"}', values: 1x9}
      - {series: 'landed_late_subjects{job="a", trigger="churn"}', values: 1x9}
      - {series: 'landed_late_subjects{job="a", trigger="churn", job_name="score"}', values: 1x9}
      - {series: 'landed_late_subjects{job="a", trigger="orders"}', values: 0x9}
    alert_rule_test:
      - eval_time: 1m
        alertname: LandedLate
        exp_alerts:
          - exp_labels: {job: a, trigger: churn, severity: critical}
            exp_annotations:
              summary: Trigger churn is late.
              description: It has missed a deadline, and has not caught up. Run landed why churn.
          - exp_labels: {job: a, trigger: churn, job_name: score, severity: critical}
            exp_annotations:
              summary: Job score of trigger churn is late.
              description: It has missed a deadline, and has not caught up. Run landed why churn.

  - name: a problem that has no rule of its own alerts by its kind
    interval: 1m
    input_series:
      - {series: 'landed_leader{job="a"}', values: 1x9}
      - {series: 'landed_problems{job="a", kind="damaged-row"}', values: 1x9}
      - {series: 'landed_problems{job="a", kind="clocks-apart"}', values: 0x9}
      - {series: 'landed_problems{job="a", kind="late"}', values: 1x9}
    promql_expr_test:
      - eval_time: 6m
        expr: count by (alertname, kind) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="LandedProblem", kind="damaged-row"}', value: 1}
