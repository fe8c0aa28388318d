version: 1
title: Shrink a one-to-one source
covers: [reading-2]
needs: [following-a-shrink]

parameters:
  - {name: P, first: 100, oneOf: [12, 18, 24, 30, 36, 42, 48]}
  - {name: T, first: 16, oneOf: [2, 3, 6]}

scenario: |
  vertices:
    - {name: A, parallelism: 4, outputBytes: ${25 * T}MB}
    - name: R
      parallelism: ${P}
      settings:
        tez.shuffle-vertex-manager.enable.auto-parallel: true
        tez.shuffle-vertex-manager.desired-task-input-size: 100000000
    - {name: C, parallelism: ${P}}
  edges:
    - {from: A, to: R, movement: scatter-gather}
    - {from: R, to: C, movement: one-to-one}
mask:
  vertices: [C]

prompt: >-
  R and C both declare ${P} tasks. During the run, auto-parallelism shrinks R to ${ran("R").parallelism}.
  Answer the first question before you run it.

functions: |
  def stubborn():
      return put("vertices/C/manager", "immediate-start")

  def steady(text):
      return put("vertices/R/settings/tez.shuffle-vertex-manager.enable.auto-parallel", False, text = text)

questions:
  - id: default
    ask: With the default managers, as given, what does Tez 0.10.5 do?
    choice:
      options:
        - {id: throws, text: The one-to-one edge throws}
        - {id: follows, text: Nothing throws. C shrinks with R}
        - {id: idles, text: "Nothing throws. C keeps ${P} tasks, and some get no input"}
      is: '"throws" if errors() else "follows" if ran("C").parallelism == ran("R").parallelism else "idles"'
    worked: '"follows"'
    constant: true
    mistakes:
      - gives: '"throws"'
        say: >-
          You may have read that it does, and the edge does have that check. But it is made at the first
          event, and by then C's default manager has acted. The next question shows what it takes to throw.
      - gives: '"idles"'
        say: One-to-one never routes between unequal counts. Either they are made equal, or it throws.
    why: ran("C").why
  - id: throw
    ask: Make the edge throw during the run.
    edit:
      mayChange: [vertices/C/manager]
      goals:
        - text: The run fails with “1-1 source and destination task counts must match”
          holds: throws("one-to-one-mismatch")
          cause: ${"It fails in another way. " + problem() if errors() else "The job succeeds, because C follows R."}
    worked: stubborn()
    mistakes:
      - gives: put("vertices/C/manager", "input-ready")
        say: That is the manager that C has by default, and the one that follows R.
      - gives: put("vertices/C/parallelism", P + 1)
        say: Counts that differ in the text are refused before anything runs. Let them differ only later.
  - id: mend
    ask: Suppose that C needs that manager. Fix the job without taking it away.
    edit:
      mayChange: [vertices/C/manager, settings/tez.shuffle-vertex-manager.*]
      goals:
        - text: C names a manager other than `input-ready`
          holds: written("vertices/C/manager/type") not in (None, "INPUT_READY")
          cause: Letting C follow is one cure. Find the other.
        - text: The job succeeds
          holds: succeeds()
    worked: steady(stubborn())
    mistakes:
      - gives: put("vertices/C/settings/tez.shuffle-vertex-manager.enable.auto-parallel", True, text = stubborn())
        say: Only the shuffle manager reads that setting, and C does not have it.
  - id: precondition
    ask: Which precondition failed, in `OneToOneEdgeManager.checkState`?
    choice:
      options:
        - {id: equal, text: "`getSourceVertexNumTasks() == getDestinationVertexNumTasks()`"}
        - {id: known, text: "`getDestinationVertexNumTasks() >= 0`"}
        - {id: unscheduled, text: "`tasksNotYetScheduled`"}
      is: '"equal"'
    source:
      label: Checked against Tez 0.10.5's source
      url: https://github.com/apache/tez/blob/rel/release-0.10.5/tez-dag/src/main/java/org/apache/tez/dag/app/dag/impl/OneToOneEdgeManager.java#L82-L93
    worked: '"equal"'
    constant: true
    mistakes:
      - {gives: '"known"', say: "`Edge.routingToBegin` asks that, and C has had a count all along."}
      - {gives: '"unscheduled"', say: "That guards reconfiguration, and R shrank in good time."}

hints:
  look: The edge compares two task counts at its first event. Who could change C's before then?
  rule: The default manager of a one-to-one consumer follows its source. Under any other, the source must not shrink.
  solution: By default C shrinks with R. The precondition is that the two task counts are equal.

debrief: >-
  “A shrinking source makes one-to-one throw” is true only if the consumer does not follow. Press
  Start over and run: C ends with ${ran("C").parallelism} tasks, although its text says ${P}.
