# Two dynamic tables behind one dashboard. The rollup has no data for the first 30 seconds.
# Play it with: landed simulate config/scenarios/ecommerce.yaml
seed: 1
tables:
  - name: ecommerce.analytics.customer_lifetime_value
    filled: true                # already refreshed once
    every: 12s                  # Snowflake's own grid is 48s for a one-minute lag
    takes: {min: 1s, max: 3s}
    no-data: 0.5                # half of the refreshes change nothing
  - name: ecommerce.analytics.daily_revenue_rollup
    columns: {target_lag: 1 hour}
steps:
  - {at: 25s, do: refresh, table: ecommerce.analytics.daily_revenue_rollup, inserted: 365, takes: 5s}
