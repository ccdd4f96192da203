# Tests that do not mean what they seem to. ../remake makes ../quirks.json from it, and with dbt 2 ../quirks-dbt2.json.
name: quirks
profile: shop
flags:
  send_anonymous_usage_stats: false
models:
  quirks:
    +materialized: table
