# The Snowflake account that the stores beside this file have watched. Tests play it again from the same start.
tables:
  - {name: shop.gold.orders, filled: true, columns: &daily {target_lag: 1 day}}
  - {name: shop.gold.products, filled: true, columns: *daily}
  - {name: shop.gold.customers, rows: {columns: [id], values: [[1], [null]]}, columns: *daily}
  - {name: shop.gold.returns, columns: *daily}
  - {name: shop.gold.stock, filled: true}
  - {name: shop.gold.refunds, filled: true, columns: *daily}
  - {name: shop.finance.ledger, filled: true, columns: *daily}
  - {name: shop.bronze.payments, filled: true, every: 2s, columns: *daily}
  - {name: shop.gold.revenue, reads: [shop.bronze.payments], filled: true, every: 10s, columns: *daily}
steps:
  - {at: 90s, do: refresh, table: shop.gold.orders}
  - {at: 120s, do: refresh, table: shop.gold.orders}
  - {at: 120s, do: revoke, table: shop.gold.refunds}
  - {at: 120s, do: fail, code: 3001, matching: '"FINANCE"'}
  - at: 13m
    do: break
    table: shop.bronze.payments
    code: 100038
    message: Numeric value 'a.b@example.com' is not recognized
