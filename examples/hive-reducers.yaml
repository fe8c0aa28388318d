name: Why 45 reducers?
# select count(*) from passwords a, passwords b
# where a.col0 = b.col1
settings:
  # For 23 reducers, change this to 512MB.
  hive.exec.reducers.bytes.per.reducer: 256MB
  # For 10, change this to 10.
  hive.exec.reducers.max: 1009
  # For 90 that shrink to 12, make this true.
  hive.tez.auto.reducer.parallelism: false
vertices:
  # The sizes are chosen to fit a real
  # query's counts.
  - {name: Map 1, parallelism: 69, outputBytes: 20MB}
  - {name: Map 4, parallelism: 69, outputBytes: 20MB}
  - {name: Reducer 2, reducer: {dataSize: 11.5GB}}
  - {name: Reducer 3, reducer: {count: 1}}
edges:
  - {from: Map 1, to: Reducer 2, movement: scatter-gather}
  - {from: Map 4, to: Reducer 2, movement: scatter-gather}
  - {from: Reducer 2, to: Reducer 3, movement: scatter-gather}
