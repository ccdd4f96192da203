# shellcheck shell=bash disable=SC2154
# The alert rules and the dashboard. Sourced by deploy/test.

rules=$chart/monitoring/alerts.yaml
dashboard=$chart/monitoring/dashboard.json

rules_pass_their_unit_tests() {
  { promtool check rules "$rules" && promtool test rules deploy/tests/alerts.yaml; } &>"$work/promtool.out" ||
    fail "$(cat "$work/promtool.out")"
}

every_alert_has_a_test_and_advice() {
  [ "$(grep -c -- '- alert: ' "$rules")" = "$(grep -c ' description: ' "$rules")" ] || fail "A rule has no description."
  diff <(sed -n 's/.*- alert: //p' "$rules" | sort) <(grep -oE 'Landed[A-Z]\w+' deploy/tests/alerts.yaml | sort -u)
}

exported() { get "http://$address/q/metrics" | grep -E "^$1[{ ]"; }

rules_and_dashboard_name_only_real_metrics() {
  local metric
  while read -r metric; do
    eventually exported "$metric"
  done < <(grep -ohE '\b(landed|jvm)_\w+' "$rules" "$dashboard" docs/monitoring.md | sort -u)
}

our_metrics_pass_promtool() {
  get "http://$address/q/metrics" >"$work/metrics"
  grep -E '^(# [A-Z]+ )?landed_|^# EOF' "$work/metrics" | promtool check metrics
}

# Whether a query gives a series with every label that its legend shows.
has_data() {
  get "http://$1/api/v1/query" --data-urlencode "query=$3" |
    jq -e --arg legend "$2" '.data.result[0].metric | . != null and [$legend | scan("\\{\\{(\\w+)")[]] - keys == []'
}

every_panel_has_data_in_prometheus() {
  local server prometheus legend query
  server=127.0.0.1:$(free_port)
  cat >"$work/prometheus.yaml" <<END
scrape_configs:
  - {job_name: landed, scrape_interval: 1s, metrics_path: /q/metrics, static_configs: [{targets: ["$address"]}]}
END
  prometheus --config.file "$work/prometheus.yaml" --storage.tsdb.path "$work/tsdb" --web.listen-address "$server" \
    &>"$work/prometheus.log" &
  prometheus=$!
  jq -r '.panels[].targets[] | "\(.legendFormat // "-")\t\(.expr)"
    | gsub("[$]job"; "landed") | gsub("[$]namespace"; ".*") | gsub("[$]__rate_interval"; "1m")' "$dashboard" >"$work/queries"
  while IFS=$'\t' read -r legend query; do
    eventually has_data "$server" "$legend" "$query"
  done <"$work/queries"
  kill $prometheus
}
