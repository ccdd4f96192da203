# The project behind ../manifest.json, which ../remake makes.
name: shop
profile: shop
flags:
  send_anonymous_usage_stats: false
models:
  shop:
    +snowflake_warehouse: transforming
    +target_lag: 1 minute
