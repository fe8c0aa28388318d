version: 1
title: From the estimate to the task count
needs: [auto-parallelism]

parameters:
  - {name: P, first: 100, from: 40, to: 200}
  - {name: E, first: 16, oneOf: [P // 4, P // 5, P // 6, P // 7]}
require:
  - P // E != P // (E + 1)
  - P % E != 0 and P % (P // E) != 0
  - P // (E + 1) >= 2 and (P - 1) // (P // (E + 1)) > E

scenario: |
  settings:
    tez.shuffle-vertex-manager.enable.auto-parallel: true
    tez.shuffle-vertex-manager.desired-task-input-size: 100MiB
  vertices:
    - {name: A, parallelism: 10, outputBytes: ${10 * E}MiB}
    - {name: R, parallelism: ${P}}
  edges:
    - {from: A, to: R, movement: scatter-gather}
mask:
  vertices: [R]

prompt: >-
  R is declared with ${P} tasks, and aims for 100 MiB a task. On Monday, each of A's 10 tasks writes
  ${10 * E} MiB. On Tuesday, each writes a little more: ${10 * E + 5} MiB.

questions:
  - id: monday
    ask: Follow the manager's three steps on Monday.
    table:
      columns: [Monday]
      rows:
        - text: Estimate
          cells: [{id: estimate, number: {is: 'step(vertex("R").forecast.why, "estimate").values[0].value'}}]
        - text: Partitions in a range
          cells: [{id: range, number: {is: 'step(vertex("R").forecast.why, "range").values[0].value'}}]
        - text: Tasks that R runs
          cells: [{id: tasks, number: {is: 'vertex("R").forecast.parallelism'}}]
    worked: '{"estimate": E, "range": P // E, "tasks": (P - 1) // (P // E) + 1}'
    mistakes:
      - {gives: '{"estimate": (E + 9) // 10}', say: 'That is for the output of one task of A. The manager goes by all 10.'}
      - {gives: '{"range": P // E + 1}', say: 'The range is rounded down, so that tasks stay within the desired size.'}
      - {gives: '{"tasks": P // (P // E)}', say: 'Some partitions are left over after the full ranges, and they need a task too.'}
    why: vertex("R").forecast.why

  - id: tuesday
    ask: How many tasks does R run on Tuesday?
    number:
      is: ask("plan", text = put("vertices/A/outputBytes", "%dMiB" % (10 * E + 5))).vertices[1].forecast.parallelism
      unit: tasks
    worked: (P - 1) // (P // (E + 1)) + 1
    mistakes:
      - gives: E + 1
        say: >-
          That is Tuesday's estimate. Descriptions of auto-parallelism often stop there, but Tez goes
          on to assign whole partitions. What is the range now?

hints:
  look: Start from all that A writes. Then take the three steps, and mind which way each rounds.
  rule: >-
    Estimate = total ÷ desired size, rounded up. Range = declared ÷ estimate, rounded down.
    Tasks = declared ÷ range, rounded up.
  solution: >-
    Monday: ${100 * E} MiB gives an estimate of ${E}, a range of ${P // E}, and
    ${(P - 1) // (P // E) + 1} tasks. Tuesday: ${100 * E + 50} MiB gives an estimate of ${E + 1}, a
    range of ${P // (E + 1)}, and ${(P - 1) // (P // (E + 1)) + 1} tasks.

debrief: >-
  You may read that the manager calls `reconfigureVertex` with its estimate, as in “100 → 17”. It
  calls it with the third step's count. From 100 tasks, an estimate of 16 gives 17, and an estimate of
  17 gives 20. To see Tuesday's jump, show the text, change `outputBytes` to ${10 * E + 5}MiB and press **Run**.
