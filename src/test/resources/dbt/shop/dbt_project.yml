# The project behind ../manifest.json. To remake that file, run ../remake with dbt-snowflake and jq on the PATH.
name: shop
profile: shop
flags:
  send_anonymous_usage_stats: false
models:
  shop:
    +snowflake_warehouse: transforming
    +target_lag: 1 minute
