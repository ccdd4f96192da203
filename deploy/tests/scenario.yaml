tables:
  - {name: ecommerce.analytics.customer_lifetime_value, filled: true, every: 1s, takes: 100ms}
  - {name: ecommerce.analytics.daily_revenue_rollup, filled: true}
  - {name: ecommerce.analytics.idle, filled: true, every: 1s, takes: 100ms, no-data: 1}
