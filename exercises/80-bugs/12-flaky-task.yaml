version: 1
title: One task brings the job down
symptom: '`Vertex did not succeed due to OWN_TASK_FAILURE`, and the other vertices are killed'
needs: [reading-a-run, retries]

parameters:
  - {name: S, first: 3, from: 2, to: 5}
  - {name: T, first: 1, from: 0, to: S - 1}
  - {name: F, first: 5, from: 5, to: 9}

scenario: |
  vertices:
    - name: Fetch
      parallelism: ${S}
    - name: Sum
      parallelism: 2
  edges:
    - {from: Fetch, to: Sum, movement: scatter-gather}
  faults:
    - {vertex: Fetch, task: ${T}, fail: ${F}}
    - {vertex: Sum, task: 0, fail: 1}

prompt: >-
  Fetch calls a service that is slow to wake, and nobody can change that. Sum calls nothing, so if one
  of its tasks keeps failing, you want to hear of it soon.

functions: |
  LIMIT = "settings/tez.am.task.max.failed.attempts"

questions:
  - id: cure
    ask: Get the job through, without making it patient with everything.
    edit:
      mayChange: [settings/tez.am.task.max.failed.attempts]
      goals:
        - text: The job succeeds
          holds: succeeds()
        - text: If a task of Sum failed 4 times, Sum would still fail
          holds: >-
            ask("run", text = put("faults/Sum.0/fail", 4, "faults/Fetch.%d/fail" % T, 1)).state == "FAILED"
          cause: Sum now gets more attempts too.
    worked: put("vertices/Fetch/" + LIMIT, F + 1)
    mistakes:
      - gives: put("vertices/Fetch/" + LIMIT, F)
        say: The limit counts failures, not retries. Failure number ${F} reaches a limit of ${F}, and ends the job.
      - gives: put(LIMIT, F + 1)
        say: At the top of the file, a setting holds for every vertex. A vertex can have `settings` of its own.
      - gives: put(LIMIT, F)
        say: The limit counts failures, so failure number ${F} reaches it. And at the top of the file it holds for Sum too.
      - gives: put("vertices/Sum/" + LIMIT, F + 1)
        say: Sum was only killed. The limit that counts is that of the vertex that failed.

hints:
  look: Run it. Which vertex is `FAILED`, and which setting does its error name?
  rule: A task gets another attempt only while its failures are below the limit. A vertex's own `settings` win over the DAG's.
  solution: >-
    A task failed as often as `tez.am.task.max.failed.attempts` allows. Fetch.${T} fails ${F} times
    before it works, so give Fetch alone a limit of ${F + 1} or more.

debrief: >-
  More attempts cure only a fault that passes. A bad record or too little memory fails every attempt
  alike, so on a real cluster read the log of the first one before you raise the limit.
