# The variables come from compose.yaml. Edits to triggers and subscribers apply without a restart.
snowflake:
  account: ${SNOWFLAKE_ACCOUNT}
  user: ${SNOWFLAKE_USER}
  role: ${SNOWFLAKE_ROLE}
  private-key: ${SNOWFLAKE_PRIVATE_KEY}
  private-key-passphrase: ${SNOWFLAKE_PRIVATE_KEY_PASSPHRASE:-}

store:
  url: jdbc:postgresql://postgres/landed
  user: landed
  password: ${STORE_PASSWORD}

kafka:
  bootstrap.servers: kafka:19092

http:
  host: 0.0.0.0
  tokens:
    admin: {secret: "${LANDED_TOKEN}", role: operator}

triggers:
  executive-dashboard:
    tables:
      - ecommerce.analytics.customer_lifetime_value
      - ecommerce.analytics.daily_revenue_rollup

subscribers:
  bus:
    kafka: {topic: refresh-landed}
