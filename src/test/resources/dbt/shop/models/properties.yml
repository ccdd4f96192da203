version: 2

sources:
  - name: raw
    tables:
      - name: orders
      - name: clicks
      - name: rates
        identifier: FxRates
        quoting: {identifier: true}
        config:
          meta:
            landed: {signal: refresh}
        columns:
          - name: currency
            data_tests:
              - relationships: {arguments: {to: "ref('countries')", field: currency}}

models:
  - name: customer_value
    data_tests:
      - unique: {arguments: {column_name: "id || day"}}
    columns:
      - name: id
        data_tests:
          - not_null
          - unique: {config: {where: "day > '2026-01-01'", error_if: ">10"}}
          - positive
      - name: Plan Name
        quote: true
        data_tests:
          - accepted_values: {arguments: {values: [free, "it''s pro"]}, config: {severity: warn}}
      - name: referrer
        data_tests:
          - relationships: {arguments: {to: "ref('customer_value')", field: id}}
          - not_null: {config: {limit: 5}}
  - name: live_events
    columns:
      - name: id
        data_tests: [not_null]

exposures:
  - name: executive_dashboard
    type: dashboard
    owner: {name: Finance}
    depends_on: [ref('revenue_overview'), ref('customer_value'), "source('raw', 'rates')"]
  - name: churn_model
    type: ml
    owner: {name: Growth}
    depends_on: [ref('sessions'), ref('live_events'), ref('dim_products')]
    config:
      meta:
        landed: {name: churn-retrain, min-interval: 6h, labels: {team: growth}}
  - name: raw_audit
    type: analysis
    owner: {name: Finance}
    depends_on: ["source('raw', 'orders')"]
