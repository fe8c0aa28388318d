version: 1
inputs:
  - {name: sales, generate: {records: 60, keys: 2, skew: 1.5, hot: 0.5}, seed: 3}
  - name: shops
    format: csv
    delimiter: semicolon
    decimal: comma
    textColumns: [zip]
    text: |
      key;city;zip;rate
      k1;Lyon;69001;1,5
      k2;Osaka;530;2
vertices:
  - {name: Shops, input: shops}
  - name: Sales
    input: sales
    operators:
      - filter: r.id > 10
      - hashJoin: {with: Shops, on: [key]}
      - map: dict(r, value = r.rate * 2)
      - select: [city, value as points]
  - name: Totals
    parallelism: 1
    operators:
      - aggregate: {by: [city], compute: [count, max(points) as most]}
      - sort: [city desc]
      - limit: 5
    output: totals
edges:
  - {from: Shops, to: Sales, movement: broadcast}
  - {from: Sales, to: Totals, movement: scatter-gather, key: [city], partition: hash}
