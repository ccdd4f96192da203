# One trouble after another, for trying out alerts and runbooks. Missing and unreadable tables stay so for 3 minutes.
tables:
  - {name: analytics.gold.orders, filled: true, every: 48s, takes: 2s}
  - {name: analytics.gold.customers, filled: true, every: 48s, takes: 2s}
steps:
  - {at: 1m, do: end-sessions}
  - {at: 1m, do: schedule, table: analytics.gold.orders, every: 48s, failing: 1}   # suspended after five failures
  - {at: 2m, do: revoke, table: analytics.gold.customers}
  - {at: 5m, do: grant, table: analytics.gold.customers}
  - {at: 6m, do: hang, matching: SHOW}
  - {at: 9m, do: heal}
  - {at: 10m, do: schedule, table: analytics.gold.orders, every: 48s, takes: 2s}
  - {at: 10m, do: resume, table: analytics.gold.orders}
