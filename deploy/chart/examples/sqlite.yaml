# One replica, with SQLite on a volume. The Secret `landed` has the keys key.p8 and oncall-token.
secrets:
  - name: landed

config:
  snowflake:
    account: myorg-myaccount
    user: LANDED
    role: LANDED
    private-key-file: key.p8
  http:
    tokens:
      oncall: {secret: "${file:oncall-token}", role: operator}
  triggers:
    executive-dashboard:
      tables:
        - ecommerce.analytics.customer_lifetime_value
        - ecommerce.analytics.daily_revenue_rollup
  subscribers:
    console:
      stdout: {}
