# Every kind of line that an export can write, under names that would end a Java literal or comment.
name: "</name> */ \"sample\" \\u000a ${env.HOME}"
cluster: {slots: 64}
settings:
  tez.am.task.max.failed.attempts: 3
  tez.shuffle-vertex-manager.min-task-parallelism: 50
  tez.am.log.level: DEBUG
  hive.tez.auto.reducer.parallelism: true
  tez.grouping.split-count: 2
inputs:
  - {name: class, fileCount: 4, size: 1GB, buckets: 2}
vertices:
  - {name: "a\"b\\u0022\n\r*/", parallelism: 2, outputBytes: 200MB, outputRecords: 1500}
  - {name: "注文 😀\u202e\U000e0001", parallelism: 3, outputBytes: 100MB, outputRecords: 1100}
  - {name: "\0\\", reducer: 2GB}
  - {name: class, input: class}
  - {name: Class, parallelism: 2, manager: concurrent}
  - {name: Fair, parallelism: 2, manager: fair-shuffle, settings: {tez.fair-shuffle-vertex-manager.enable.auto-parallel: fair_parallelism}}
  - {name: Follower, manager: input-ready}
  - {name: Grid, manager: {type: cartesian, partitions: {Class: 2, Fair: 2}, exclude: [[1, 0]]}}
  - {name: Pairs, manager: fair-cartesian, settings: {tez.cartesian-product.disable-grouping: false}}
  - {name: Routed, parallelism: 2}
  - {name: Scan, input: class, manager: root-input}
groups:
  - {name: "%s ${both}", members: ["a\"b\\u0022\n\r*/", "注文 😀\u202e\U000e0001"]}
edges:
  - {from: "%s ${both}", to: "\0\\", movement: scatter-gather, events: plain}
  - {from: "%s ${both}", to: class, movement: custom}
  - {from: class, to: Class, movement: broadcast, durability: ephemeral, scheduling: concurrent}
  - {from: "a\"b\\u0022\n\r*/", to: Fair, movement: scatter-gather}
  - {from: Fair, to: Follower, movement: one-to-one}
  - {from: Class, to: Grid, movement: custom}
  - {from: Fair, to: Grid, movement: custom}
  - {from: "a\"b\\u0022\n\r*/", to: Pairs, movement: custom}
  - {from: "注文 😀\u202e\U000e0001", to: Pairs, movement: custom}
  - {from: "a\"b\\u0022\n\r*/", to: Routed, movement: custom, router: {type: range, partitions: 5, range: 3}}
  - {from: "注文 😀\u202e\U000e0001", to: Routed, movement: custom, router: {type: fair-cartesian, grid: [2, 1], axis: 0, partitions: 3}}
  - {from: Grid, to: Routed, movement: custom, router: {type: cartesian, grid: [1, 3], axis: 1, exclude: [[0, 1]]}}
  - {from: Class, to: Routed, movement: custom, router: one-to-one}
  - {from: Scan, to: Routed, movement: custom, router: {type: range, partitions: 4, range: 2}}
faults:
  - {vertex: Class, task: 1, fail: 1, loseOutput: true}
