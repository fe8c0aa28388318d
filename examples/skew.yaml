name: Why does one reducer get most of the work?
# Six records in ten have one key, and a key
# cannot be split. More reducers will not
# help. Uncomment the combiner, which does.
inputs:
  - {name: clicks, generate: {records: 100000, keys: 200, hot: 0.6}}
settings: {tez.grouping.split-count: 4, tez.grouping.min-size: 1kB}
vertices:
  - name: Map
    input: clicks
    operators:
      - select: [key, value]
      # - aggregate: {by: [key], compute: [sum(value)], combiner: true}
  - name: Reduce
    parallelism: 4
    operators:
      - aggregate: {by: [key], compute: [sum(value)]}
    output: totals
edges:
  - {from: Map, to: Reduce, movement: scatter-gather, key: [key]}
