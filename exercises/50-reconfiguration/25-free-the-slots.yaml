version: 1
title: Stop waiting in a slot
needs: [slow-start]

parameters:
  - {name: N, first: 5, from: 4, to: 10}
  - {name: Last, first: 2, from: 1, to: 3}

scenario: |
  settings:
    tez.shuffle-vertex-manager.min-src-fraction: 0.25
    tez.shuffle-vertex-manager.max-src-fraction: 0.75
  cluster: {slots: ${N}}
  vertices:
    - {name: A, parallelism: ${2 * N + Last}, outputBytes: 500MB}
    - {name: B, parallelism: ${N - 1}}
  edges:
    - {from: A, to: B, movement: scatter-gather}

prompt: >-
  This cluster is shared. Press **Run**: while the last tasks of A work, tasks of B sit in slots that
  another job could use.

questions:
  - id: wait
    ask: Keep B out of the slots until all its data is there.
    edit:
      mayChange: [settings/tez.shuffle-vertex-manager.*]
      goals:
        - text: The job succeeds
          holds: succeeds()
        - text: No task of B is scheduled before A has finished
          holds: succeeds() and all([a.scheduled >= ran("A").end for a in trace().attempts if a.vertex == "B"])
          cause: ${"Slow start still lets some of B in early." if succeeds() else problem()}
    worked: put("settings/tez.shuffle-vertex-manager.min-src-fraction", 1, "settings/tez.shuffle-vertex-manager.max-src-fraction", 1)
    mistakes:
      - gives: put("settings/tez.shuffle-vertex-manager.max-src-fraction", 1)
        say: That holds back the *last* task of B. The other fraction holds back the first.
      - gives: put("settings/tez.shuffle-vertex-manager.min-src-fraction", 1)
        say: That is the right fraction to raise, but now it is above the other one.

hints:
  look: Which of the two fractions decides when the first task of B is scheduled?
  rule: Nothing is scheduled until progress passes `min-src-fraction`, and `max-src-fraction` may not be below it.
  solution: Set both fractions to 1.

debrief: >-
  The slots are free for others now. On a real cluster you pay for that: B can no longer fetch the
  early outputs while the last tasks of A run.
