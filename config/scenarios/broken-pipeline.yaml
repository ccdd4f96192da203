# Bronze starts to fail after two minutes. Its fifth failure suspends it and the 31 tables below, until it is resumed.
tables:
  - {name: shop.raw.orders, kind: table}
  - {name: shop.bronze.orders, reads: [shop.raw.orders], filled: true, every: 48s, takes: 2s}
  - {name: shop.silver.orders, reads: [shop.bronze.orders], columns: {target_lag: DOWNSTREAM}, takes: 3s}
  - {name: "shop.gold.report_{n}", count: 30, reads: [shop.silver.orders], every: 96s, takes: {min: 1s, max: 5s}}
steps:
  - {at: 2m, do: break, table: shop.bronze.orders, code: 100038, message: "Numeric value 'n/a' is not recognized"}
  - {at: 15m, do: repair, table: shop.bronze.orders}
  - {at: 15m, do: resume, table: shop.bronze.orders}
