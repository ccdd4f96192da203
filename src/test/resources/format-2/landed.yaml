# The configuration under which release 0.2.0 made the stores beside this file.
snowflake:
  account: acme
  user: LANDED
  token: x
  url: "${SNOWFLAKE_URL}"
  warehouse: XS
  reader: {user: READER, role: READER, warehouse: CHECKS}
store: {url: "${STORE_URL}"}
http: {port: "${PORT:-0}"}
poll: {mode: fixed, interval: 5s, scope: schema}

triggers:
  orders: {tables: [shop.gold.orders]}
  products: {tables: [shop.gold.products]}  # paused
  customers: {tables: [shop.gold.customers], checks: [{not-null: id}]}  # its check fails
  returns: {tables: [shop.gold.returns]}  # never refreshed
  stock: {tables: [shop.gold.stock]}  # stale
  refunds: {tables: [shop.gold.refunds]}  # not visible
  ledger: {tables: [shop.finance.ledger]}  # its scope cannot be read
  revenue: {tables: [shop.gold.revenue], cutoff: "*/2 * * * *", deadline: 30s}  # suspended, and late

jobs:
  export: {triggers: [orders], catch-up: all, worker: {}}  # one run succeeded, one is running and one waits
  publish: {triggers: [orders], catch-up: all, after: [export], worker: {}}
  train: {triggers: [orders], worker: {}}  # failed
  archive: {triggers: [orders], worker: {}}  # has no worker
  backup: {triggers: [orders], worker: {}}  # paused
  report: {triggers: [revenue], deadline: 40s, worker: {}}  # late

subscribers:
  chat: {slack: {url: "${SLACK_URL}"}}
  oncall: {pagerduty: {url: "${PAGERDUTY_URL}", routing-key: 0123456789abcdef0123456789abcdef}}
  console: {stdout: {}, events: [landed, alerts]}
  resting: {stdout: {}, triggers: [orders]}  # paused
  down: {http: {url: "${DOWN_URL}", give-up-after: 10s}, triggers: [orders]}  # answers 503
