version: 1
title: Outlast a flaky task
needs: [retries]

parameters:
  - {name: F, first: 5, from: 5, to: 20}

scenario: |
  settings:
    tez.am.task.max.failed.attempts: 4
  vertices:
    - {name: A, parallelism: 3}
    - {name: B, parallelism: 2}
  edges:
    - {from: A, to: B, movement: scatter-gather}
  faults:
    - {vertex: A, task: 1, fail: ${F}}

prompt: >-
  A.1 calls a service that is slow to wake up. Its first ${F} attempts fail, and the next would work.

questions:
  - id: limit
    ask: Give the job just enough patience.
    edit:
      mayChange: [settings/tez.am.task.max.failed.attempts]
      goals:
        - text: The job succeeds
          holds: succeeds()
        - text: It would still give up on a task that failed ${F + 1} times
          holds: ask("run", text = put("faults/A.1/fail", F + 1)).state == "FAILED"
          cause: The limit is higher than it need be, so a task that is really broken wastes more time.
    worked: put("settings/tez.am.task.max.failed.attempts", F + 1)
    mistakes:
      - gives: put("settings/tez.am.task.max.failed.attempts", F)
        say: The setting is not a number of retries. The DAG fails as soon as the failures *reach* it.
      - gives: put("settings/tez.am.task.max.failed.attempts", F + 2)
        say: That works, with one failure to spare.

hints:
  look: Press **Run**, and count A.1's attempts. How many did a limit of 4 allow?
  rule: A limit of n ends the DAG at a task's nth failure, so it forgives one fewer than n.
  solution: To forgive ${F} failures, the limit must be ${F + 1}.
