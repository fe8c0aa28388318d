version: 1
name: Kept from version 1
rules: 0.10.5
cluster: {slots: 12, nodes: 4, racks: 2}
settings:
  tez.grouping.min-size: 64MiB
inputs:
  - {name: events, fileCount: 4, size: 1GiB, blockSize: 128MiB, replication: 2, hosts: 4, racks: 2, seed: 7, placement: seeded, storage: text}
  - name: archive
    files: [1MB, {path: old.gz, size: 20MB, hosts: [n1], count: 2, format: gzip}]
    assumed: The sizes are rounded.
vertices:
  - {name: Events, input: events, observed: 8}
  - {name: Archive, input: archive}
  - {name: Reduce, reducer: {dataSize: 1GB}}
  - &sized {name: Left, parallelism: 3, outputBytes: 1MB, outputRecords: 1000}
  - {<<: *sized, name: Right, parallelism: 2}
  - {name: Pairs, manager: {type: cartesian, partitions: {Left: 3, Right: 2}, exclude: [[0, 0]]}}
  - name: Shrunk
    parallelism: 10
    settings: {tez.shuffle-vertex-manager.enable.auto-parallel: true}
  - {name: Follower}
  - {name: Ranged, parallelism: 2}
  - name: Scripted
    parallelism: 2
    manager:
      payload: {first: 0}
      script: |
        def on_start(ctx):
            ctx.schedule(range(ctx.payload["first"], ctx.tasks))
groups:
  - {name: All, members: [Events, Archive]}
edges:
  - {from: All, to: Reduce, movement: scatter-gather, bytes: 1GB, records: 1000000}
  - {from: Left, to: Pairs, movement: custom}
  - {from: Right, to: Pairs, movement: custom}
  - {from: Left, to: Shrunk, movement: SCATTER_GATHER, durability: PERSISTED, scheduling: SEQUENTIAL, events: PLAIN, sorted: false}
  - {from: Right, to: Follower, movement: one-to-one}
  - {from: Left, to: Ranged, movement: custom, router: {type: range, partitions: 4, range: 2}}
  - from: Right
    to: Scripted
    movement: custom
    router:
      script: |
        def outputs(edge, source):
            return 1

        def inputs(edge, destination):
            return edge.sources

        def route(edge, source, output, destination):
            return source
faults:
  - {vertex: Left, task: 1, fail: 2}
  - {vertex: Right, task: 0, loseOutput: true}
  - {node: n2, slow: 3}
  - {node: n3, lostAt: 2s}
