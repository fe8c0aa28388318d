name: Broadcast the small side, or shuffle both?
# The same join, twice. Run it and compare
# what each edge moves.
inputs:
  - {name: sales, generate: {records: 20000, keys: 4}}
  - name: shops
    format: csv
    text: |
      key,city
      k1,Lyon
      k2,Osaka
      k3,Quito
      k4,Perth
vertices:
  - {name: Shops, input: shops}
  # A broadcast join: every task has all
  # shops, and no sale moves.
  - name: MapJoin
    input: sales
    settings: &few {tez.grouping.split-count: 4, tez.grouping.min-size: 1kB}
    operators:
      - hashJoin: {with: Shops, on: [key]}
    output: by-broadcast
  # A shuffle join: equal keys meet in one
  # task, and every sale moves.
  - {name: Sales, input: sales, settings: *few}
  - name: MergeJoin
    parallelism: 2
    operators:
      - mergeJoin: {with: Shops, on: [key]}
    output: by-shuffle
edges:
  - {from: Shops, to: MapJoin, movement: broadcast}
  - {from: Sales, to: MergeJoin, movement: scatter-gather, key: [key]}
  - {from: Shops, to: MergeJoin, movement: scatter-gather, key: [key]}
