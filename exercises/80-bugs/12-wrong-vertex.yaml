version: 1
title: More attempts, and it still fails
symptom: '`Vertex did not succeed due to OWN_TASK_FAILURE`, even after the limit on attempts was raised'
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
      settings:
        tez.am.task.max.failed.attempts: 10
  edges:
    - {from: Fetch, to: Sum, movement: scatter-gather}
  faults:
    - {vertex: Fetch, task: ${T}, fail: ${F}}
    - {vertex: Sum, task: 0, fail: 1}

prompt: >-
  The last lines of this job's log were about Sum, so someone gave Sum more attempts. The job fails
  just as before. The `faults` stand for the world outside, which you cannot change.

functions: |
  LIMIT = "settings/tez.am.task.max.failed.attempts"

  def moved(owner, limit):
      undone = swap("    settings:\n      tez.am.task.max.failed.attempts: 10\n", "")
      return put(owner + LIMIT, limit, text = undone)

questions:
  - id: cure
    ask: Give more attempts to the vertex that needs them, and to no other.
    edit:
      mayChange: [settings/tez.am.task.max.failed.attempts]
      goals:
        - text: The job succeeds
          holds: succeeds()
        - text: A task of Sum that failed 4 times would end the job, as it does by default
          holds: >-
            ask("run", text = put("faults/Sum.0/fail", 4, "faults/Fetch.%d/fail" % T, 0)).state == "FAILED"
          cause: Sum gets more attempts than that, so a real bug in it would take longer to show.
    worked: moved("vertices/Fetch/", 10)
    mistakes:
      - gives: put("vertices/Sum/" + LIMIT, 20)
        say: Sum was only killed. The limit that counts is that of the vertex that failed.
      - gives: moved("vertices/Fetch/", F)
        say: The right vertex. But the limit counts failures, not retries, so failure number ${F} ends the job.
      - gives: moved("", 10)
        say: At the top of the file, a setting holds for every vertex, and so for Sum too.

hints:
  look: Run it. Whose task does the error name, and which vertex was only killed?
  rule: A vertex's `settings` hold for its own tasks alone. A task gets another attempt only while its failures are below the limit.
  solution: >-
    Sum was killed because Fetch failed, and Fetch still has the default limit of 4. Fetch.${T} fails
    ${F} times before it works, so move the setting to Fetch, with a value of ${F + 1} or more.

debrief: >-
  More attempts cure only a fault that passes. A bad record or too little memory fails every attempt
  alike, so on a real cluster read the log of the first one before you raise the limit.
