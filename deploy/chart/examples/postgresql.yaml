# Two replicas on PostgreSQL, publishing to Kafka. The Secret `landed` has the keys key.p8 and oncall-token.
replicas: 2

secrets:
  - name: landed
  - name: landed-database
    items: [{key: password, path: store-password}]

config:
  snowflake:
    account: myorg-myaccount
    user: LANDED
    role: LANDED
    private-key-file: key.p8
  store:
    url: jdbc:postgresql://landed-database/landed?sslmode=require   # or verify-full&sslrootcert=/etc/landed/ca.crt
    user: landed
    password: ${file:store-password}
  kafka:
    bootstrap.servers: kafka:9092
  http:
    tokens:
      oncall: {secret: "${file:oncall-token}", role: operator}
  triggers:
    executive-dashboard:
      tables:
        - ecommerce.analytics.customer_lifetime_value
        - ecommerce.analytics.daily_revenue_rollup
  subscribers:
    bus:
      kafka: {topic: refresh-landed}
