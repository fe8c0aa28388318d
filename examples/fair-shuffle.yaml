name: Can a vertex grow while it runs?
# Each partition is too large for one task,
# so three share it. Try reduce_parallelism,
# which cannot.
cluster: {slots: 8}
vertices:
  - {name: Map, parallelism: 6, outputBytes: 100MiB}
  - name: Reduce
    parallelism: 2
    manager: fair-shuffle
    settings:
      tez.fair-shuffle-vertex-manager.enable.auto-parallel: fair_parallelism
edges:
  - {from: Map, to: Reduce, movement: scatter-gather}
