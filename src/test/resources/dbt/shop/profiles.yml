# dbt parse never connects.
shop:
  target: prod
  outputs:
    prod: {type: snowflake, account: unused, user: unused, password: unused, database: analytics, schema: marts}
