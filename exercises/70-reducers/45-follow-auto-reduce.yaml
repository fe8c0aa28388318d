version: 1
title: 'Experiment 4: auto-reduce'
needs: [auto-parallelism, reducer-estimate, auto-reduce]

parameters:
  - {name: N, first: 45, from: 21, to: 70}
  - {name: Each, first: 20, oneOf: [10, 20, 30, 40, 50]}
  - {name: Aim, first: 11, oneOf: ['max(N // 4, 138 * Each // 256 + 1)']}
require: [N % 4 != 0, 2 * N // Aim >= 2, 2 * N % (2 * N // Aim) != 0]

scenario: |
  settings:
    hive.tez.auto.reducer.parallelism: true
  vertices:
    - {name: Map 1, parallelism: 69, outputBytes: ${Each}MB}
    - {name: Map 4, parallelism: 69, outputBytes: ${Each}MB}
    - {name: Reducer 2, reducer: {dataSize: ${N * 256 - 20}MB}}
  edges:
    - {from: Map 1, to: Reducer 2, movement: scatter-gather}
    - {from: Map 4, to: Reducer 2, movement: scatter-gather}
mask:
  vertices: [Reducer 2]

prompt: >-
  Auto-reduce is on. Hive's estimated size is ${N * 256 - 20} MB, which at 256 MB each is ${N} reducers.
  The mappers really write ${138 * Each} MB between them.

questions:
  - id: steps
    ask: Follow Reducer 2 from Hive's guess to the tasks that run.
    table:
      columns: [Count]
      rows:
        - text: Tasks at the start
          cells: [{id: start, number: {is: 'vertex("Reducer 2").parallelism'}}]
        - text: The floor
          cells: [{id: floor, number: {is: 'step(vertex("Reducer 2").why, "floor").values[0].value'}}]
        - text: Partitions in a range
          cells: [{id: range, number: {is: 'step(vertex("Reducer 2").forecast.why, "range").values[0].value'}}]
        - text: Tasks that run
          cells: [{id: tasks, number: {is: 'vertex("Reducer 2").forecast.parallelism'}}]
    worked: '{"start": 2 * N, "floor": N // 4, "range": 2 * N // Aim, "tasks": 2 * N // (2 * N // Aim) + 1}'
    mistakes:
      - {gives: '{"start": N}', say: 'That is the estimate. Tez cannot add tasks, so Hive starts above it.'}
      - {gives: '{"floor": N // 2}', say: 'That is a quarter of the start. The floor is a quarter of the estimate.'}
      - {gives: '{"floor": N // 4 + 1}', say: 'The floor is rounded down.'}
      - {gives: '{"range": 2 * N // Aim + 1}', say: 'The range is rounded down.'}
      - gives: '{"range": 2 * N // (138 * Each // 256 + 1)}'
        when: 2 * N // (138 * Each // 256 + 1) > 2 * N // Aim + 1
        say: Tez's own estimate is below the floor here, so it is raised first.
      - {gives: '{"tasks": Aim}', say: 'That is the desired task count. Tez still has to assign whole partitions, and some are left over.'}
    why: list(vertex("Reducer 2").why) + list(vertex("Reducer 2").forecast.why)

hints:
  look: Hive's two numbers come from its estimate of ${N}. Tez's come from the start, the floor and the real bytes.
  rule: >-
    Start = 2 × the estimate. Floor = the estimate ÷ 4, rounded down. The desired count is the real bytes ÷ 256 MB,
    rounded up, or the floor if that is more. Range = start ÷ the desired count, rounded down. Tasks = start ÷ range, rounded up.
  solution: >-
    The start is ${2 * N} and the floor ${N // 4}. The real bytes call for ${138 * Each // 256 + 1} tasks, so
    The desired count is ${Aim}. The range is ${2 * N // Aim}, which gives ${2 * N // (2 * N // Aim) + 1} tasks.

debrief: >-
  The real self-join logged `Reducing auto parallelism for vertex: Reducer 2 from 90 to 12`. That takes
  a desired count of 11, which was also its floor, so its mappers wrote at most about a quarter of what Hive
  expected. How much less, the log cannot tell. To see the floor hold, show the text, set both
  `outputBytes` to 1MB and press **Run**.
