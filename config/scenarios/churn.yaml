# The table of the README's example, refreshing as one with a one-minute lag does.
tables:
  - {name: ml.features.customer_daily, filled: true, every: 48s, takes: {min: 1s, max: 3s}}
