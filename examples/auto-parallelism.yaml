name: How do 100 reducers become 17?
# The maps write 1,600 MiB, enough for 16
# tasks. Tez merges whole partitions, 6 to a
# task, and gets 17. Change 160MiB to
# 170MiB: an estimate of 17 merges only 5 to
# a task, and gives 20.
vertices:
  - {name: Map, parallelism: 10, outputBytes: 160MiB}
  - name: Reduce
    parallelism: 100
    settings:
      tez.shuffle-vertex-manager.enable.auto-parallel: true
edges:
  - {from: Map, to: Reduce, movement: scatter-gather}
