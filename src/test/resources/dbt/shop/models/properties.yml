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
