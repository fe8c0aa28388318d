version: 1
title: Pick the right setting
needs: [reducer-settings]

parameters:
  - {name: Big, first: 45, oneOf: [36, 45, 60, 75, 90]}
  - {name: Small, first: 6, oneOf: [6, 9, 12]}
  - {name: M, first: 20, oneOf: [15, 20, 24]}

scenario: |
  settings:
    hive.exec.reducers.bytes.per.reducer: 256MB
    hive.exec.reducers.max: 1009
    mapreduce.job.reduces: -1
  vertices:
    - {name: Map 1, parallelism: 8}
    - {name: Reducer 2, reducer: {dataSize: ${Big * 256}MB}}
    - {name: Reducer 3, reducer: {dataSize: ${Small * 256}MB}}
  edges:
    - {from: Map 1, to: Reducer 2, movement: scatter-gather}
    - {from: Reducer 2, to: Reducer 3, movement: scatter-gather}

prompt: >-
  Reducer 2 joins with ${Big} tasks, and Reducer 3 groups the result with ${Small}. Your share of the
  cluster is ${M} slots.

questions:
  - id: trim
    ask: Make the join fit in your share, and leave the grouping alone.
    edit:
      mayChange: [settings/hive.exec.reducers.*, settings/mapreduce.job.reduces]
      goals:
        - text: Reducer 2 has ${M} tasks
          holds: vertex("Reducer 2").parallelism == M
          cause: It has ${vertex("Reducer 2").parallelism}.
        - text: Reducer 3 still has ${Small}
          holds: vertex("Reducer 3").parallelism == Small
          cause: It has ${vertex("Reducer 3").parallelism}.
    worked: put("settings/hive.exec.reducers.max", M)
    mistakes:
      - gives: put("settings/mapreduce.job.reduces", M)
        say: That gives the same count to every reducer vertex, large or small.
      - gives: put("settings/hive.exec.reducers.bytes.per.reducer", "%dMB" % ((Big * 256 - 1) // M + 1))
        say: That scales every estimate, the small one too.
    why: vertex("Reducer 2").why

hints:
  look: Try each of the three settings, and watch both vertices.
  rule: One setting scales every vertex, one makes them all alike, and one trims only those that are over it.
  solution: Set the cap, `hive.exec.reducers.max`, to ${M}.
