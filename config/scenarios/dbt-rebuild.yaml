# dbt rebuilds a dynamic table: the name is absent, then empty, then filled, while the backup goes on refreshing.
tables:
  - {name: analytics.gold.orders, filled: true, every: 12s, takes: 1s}
steps:
  - {at: 20s, do: rename, table: analytics.gold.orders, to: analytics.gold.orders__dbt_backup}
  - {at: 30s, do: create, table: analytics.gold.orders, every: 12s, takes: 10s}
  - {at: 60s, do: drop, table: analytics.gold.orders__dbt_backup}
