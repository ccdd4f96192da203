telemetry:
  enabled: false
# Runs are requested and queued but never started, so that they take no CPU from the sensors.
concurrency:
  runs:
    max_concurrent_runs: 0
sensors:
  use_threads: true
  num_workers: 8
