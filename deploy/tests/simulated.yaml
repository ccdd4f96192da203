# Over the SQLite example: enough going on for every metric to appear.
config:
  snowflake: {warehouse: XS}
  poll: {interval: 500ms, history-interval: 1s}
  triggers:
    idle: {tables: [ecommerce.analytics.idle], fire-on: change}
    misspelt: {tables: [ecommerce.analytics.nothing], cutoff: "00:00", deadline: 1h}
  jobs:
    # No worker claims it, so each run ends when the next supersedes it.
    unclaimed: {triggers: ["*"], worker: {}}
  subscribers:
    bus: {kafka: {topic: refresh-landed}}
teams:
  growth:
    files:
      jobs.yaml: |
        triggers: {growth-idle: {tables: [ecommerce.analytics.idle]}}
