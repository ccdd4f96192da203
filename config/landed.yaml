# yaml-language-server: $schema=landed.schema.json
#
# A configuration to start from. docs/keys.md describes every key.
# After an edit: landed check -c config/landed.yaml (add --no-secrets where the key is not at hand).

snowflake:
  account: myorg-myaccount
  user: LANDED
  role: LANDED
  private-key-file: key.p8             # beside this file; or token: ${SNOWFLAKE_TOKEN}
  # private-key-passphrase: ${KEY_PASSPHRASE}
  warehouse: LANDED_XS                 # only refresh history, suspensions and root causes use it

poll:
  interval: 15s                        # on average one SHOW per scope in this time, with no warehouse
  history-interval: 1h                 # how often fire-on: change may wake the warehouse, to find updates in place

store:
  url: jdbc:sqlite:landed.db           # beside this file; it remembers what was announced, so keep it

triggers:
  # One event when either table lands, but none until both have refreshed once.
  executive-dashboard:
    tables:
      - ecommerce.analytics.customer_lifetime_value
      - ecommerce.analytics.daily_revenue_rollup

  # A slow job: only when rows changed, at most every six hours, and only with fresh sessions.
  churn-retrain:
    tables: [ml.features.customer_daily]
    requires:
      - {name: ml.features.sessions, max-age: 5m, min-rows: 1}
    fire-on: change
    min-interval: 6h
    labels: {team: growth}

  # Every dynamic table of a schema by itself, those made later included.
  gold:
    each: analytics.gold.*
    exclude: [analytics.gold.tmp_*]
    fire-on: change
    first-run: skip                    # no event for what had already landed

  # A plain table or a view.
  events-batch:
    tables: [{name: analytics.marts.fct_events, signal: commit}]

subscribers:
  console:
    stdout: {}

  # bus:
  #   kafka: {topic: refresh-landed}   # create the topic first

  # trainer:
  #   triggers: [churn-*]
  #   catch-up: latest                 # after an outage, only the newest event
  #   webhook:
  #     url: https://trainer.internal/hooks/landed
  #     secrets: ["${TRAINER_SECRET}"] # echo "whsec_$(openssl rand -base64 32)"

# kafka:
#   bootstrap.servers: localhost:9092

# http:
#   host: 0.0.0.0                      # any address but loopback needs tokens
#   tokens:
#     oncall: {secret: "${ONCALL_TOKEN}", role: operator}

# include: [triggers/*.yaml]
