version: 1
title: Shrink to a chosen count
needs: [auto-parallelism]

parameters:
  - {name: P, first: 100, from: 30, to: 70}
  - {name: G, first: 6, from: 3, to: 7}
  - {name: Z, first: 200, oneOf: [200, 300, 400, 500]}
require: [P % G != 0, P // (P // G) == G, (P - 1) // (P // (P // G + 1)) != P // G]

scenario: |
  settings:
    tez.shuffle-vertex-manager.enable.auto-parallel: true
    tez.shuffle-vertex-manager.desired-task-input-size: 100MiB
  vertices:
    - {name: A, parallelism: 2, outputBytes: ${P // G * Z // 2}MiB}
    - {name: R, parallelism: ${P}}
  edges:
    - {from: A, to: R, movement: scatter-gather}

prompt: >-
  A writes ${P // G * Z} MiB in all, and R is declared with ${P} tasks. You have been promised
  ${P // G + 1} slots for R, and want to fill each of them once.

questions:
  - id: size
    ask: Choose a desired size that gives that many tasks.
    edit:
      mayChange: [settings/tez.shuffle-vertex-manager.desired-task-input-size]
      goals:
        - text: R shrinks to exactly ${P // G + 1} tasks
          holds: vertex("R").forecast.parallelism == P // G + 1
          cause: It ends with ${count(ran("R").parallelism, "task")}. Select R to see the steps.
    worked: put("settings/tez.shuffle-vertex-manager.desired-task-input-size", "%dMiB" % Z)
    mistakes:
      - gives: put("settings/tez.shuffle-vertex-manager.desired-task-input-size", "%dMiB" % (P // G * Z // (P // G + 1) + 1))
        say: That makes the *estimate* ${P // G + 1}. Its range is too short to give that many tasks.
    why: ran("R").why

hints:
  look: Work backwards. Which range turns ${P} partitions into ${P // G + 1} tasks? Which estimate gives that range?
  rule: The range is declared ÷ estimate, rounded down. So the estimate has to be a little under the count that you want.
  solution: >-
    A range of ${G} gives ${P // G + 1} tasks, and an estimate of ${P // G} gives that range.
    ${P // G * Z} MiB ÷ ${P // G} is ${Z} MiB.

debrief: >-
  Most counts cannot be had at all. From ${P} tasks, the largest that a shrink can give are
  ${(P + 1) // 2}, ${(P + 2) // 3} and ${(P + 3) // 4}, with nothing in between.
