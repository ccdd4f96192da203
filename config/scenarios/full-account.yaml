# Snowflake's limit of 50,000 dynamic tables, in ten schemas, most of them idle.
seed: 1
tables:
  - name: analytics.domain_{n%10}.model_{n}
    count: 50000
    filled: true
    every: 384s
    takes: {median: 8s, sigma: 0.25}
    no-data: 0.7
    columns: {target_lag: 10 minutes}
