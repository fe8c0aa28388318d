name: What if the reducers are far too many?
# Reduce is declared for all 50,000 records,
# but the filter keeps few. Its manager sees
# what the mappers really wrote, and shrinks
# it.
inputs:
  - {name: events, generate: {records: 50000, keys: 500}}
settings: {tez.grouping.split-count: 4, tez.grouping.min-size: 1kB}
vertices:
  - name: Map
    input: events
    operators:
      - filter: r.id % 10 == 0
  - name: Reduce
    parallelism: 12
    settings:
      tez.shuffle-vertex-manager.enable.auto-parallel: true
      tez.shuffle-vertex-manager.desired-task-input-size: 40kB
    operators:
      - aggregate: {by: [key], compute: [count]}
    output: totals
edges:
  - {from: Map, to: Reduce, movement: scatter-gather, key: [key]}
