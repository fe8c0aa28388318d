name: Which settings give 20 mappers?
# select count(*) from passwords a, passwords b
# where a.col0 = b.col1
# The observed counts are a real query's. Try
#   biplane tune hive-observed.yaml --mappers 20
cluster: {slots: 35, nodes: 4}
inputs:
  # All that the query's log says of the table.
  - name: passwords
    fileCount: 161
    size: 5775556608
    splittable: false
    placement: unknown
vertices:
  - {name: Map 1, input: passwords, observed: 69}
  - {name: Map 4, input: passwords, observed: 69}
  # The data size is chosen to fit the count.
  - {name: Reducer 2, reducer: {dataSize: 11.5GB}, observed: 45}
  - {name: Reducer 3, reducer: {count: 1}, observed: 1}
edges:
  - {from: Map 1, to: Reducer 2, movement: scatter-gather}
  - {from: Map 4, to: Reducer 2, movement: scatter-gather}
  - {from: Reducer 2, to: Reducer 3, movement: scatter-gather}
