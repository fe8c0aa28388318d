name: What happens when an output is lost?
# Map.1 succeeds, but its output is gone
# when Reduce fetches it. Only Map.1 runs
# again, and the totals come out the same.
cluster: {slots: 6, nodes: 3}
inputs:
  - {name: events, generate: {records: 3000, keys: 6}}
settings: {tez.grouping.split-count: 3, tez.grouping.min-size: 1kB}
vertices:
  - {name: Map, input: events}
  - name: Reduce
    parallelism: 2
    operators:
      - aggregate: {by: [key], compute: [count]}
    output: totals
edges:
  - {from: Map, to: Reduce, movement: scatter-gather, key: [key]}
faults:
  - {vertex: Map, task: 1, loseOutput: true}
