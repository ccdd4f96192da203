# Over the SQLite example. Finance has yet to make its ConfigMap and its Secret.
teams:
  growth:
    files:
      churn.yaml: |
        triggers:
          growth-churn: {tables: [ml.features.customer_daily]}
  finance:
    prefix: fin-
    configMaps: [{name: finance}]
    secrets: [{name: finance}]
