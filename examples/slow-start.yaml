name: Why do reducers start before the mappers finish?
# Run it, and watch Reduce wait for the Map task that failed.
vertices:
  - {name: Map, parallelism: 8, outputBytes: 100MB}
  - {name: Reduce, parallelism: 4}
edges:
  - {from: Map, to: Reduce, movement: scatter-gather}
faults:
  - {vertex: Map, task: 5, fail: 2}
