version: 1
title: A setting that nobody reads
symptom: '`enable.auto-parallel` works on other vertices, and is ignored on one with a one-to-one in-edge'
needs: [reading-a-run, vertex-managers, auto-parallelism]

parameters:
  - {name: N, first: 8, oneOf: [6, 8, 10, 12]}
  - {name: S, first: 2, from: 2, to: 4}
  - {name: MB, first: 5, from: 1, to: 6}

scenario: |
  vertices:
    - {name: Orders, parallelism: ${N}, outputBytes: ${MB}MB}
    - {name: Returns, parallelism: ${S}, outputBytes: 2MB}
    - name: Join
      parallelism: ${N}
      settings:
        tez.shuffle-vertex-manager.enable.auto-parallel: true
  edges:
    - {from: Orders, to: Join, movement: one-to-one}
    - {from: Returns, to: Join, movement: scatter-gather}

prompt: Join gets only ${N * MB + 2 * S} MB, and has auto-parallelism on. Still, all ${N} of its tasks run.

questions:
  - id: cure
    ask: Let Join shrink.
    edit:
      mayChange: [vertices/Join/manager, edges/*/movement, settings/tez.shuffle-vertex-manager.*]
      goals:
        - text: The job succeeds
          holds: succeeds()
        - text: Join ends with fewer than ${N} tasks
          holds: ran("Join").parallelism < N
          cause: ${problem() or "It keeps all %d." % N}
        - text: Both sources are still divided among the tasks of Join
          holds: >-
            "BROADCAST" not in [written("edges/%s->Join/movement" % v) for v in ["Orders", "Returns"]]
          cause: A broadcast gives every task the whole of its source.
    worked: swap("one-to-one", "scatter-gather")
    mistakes:
      - gives: put("vertices/Join/manager", "shuffle")
        say: Now the setting is read, and Join shrinks. But a one-to-one edge needs ${N} tasks at both ends.
      - gives: put("vertices/Join/settings/tez.shuffle-vertex-manager.desired-task-input-size", 1000000000)
        say: That setting belongs to the shuffle manager too. Which manager does Join have?
      - gives: swap("one-to-one", "broadcast")
        say: That brings the shuffle manager, but every task that remains now reads all the orders.
    why: ran("Join").why

hints:
  look: Read the warning, then select Join and find its manager.
  rule: Only the shuffle manager reads that setting. A single one-to-one in-edge gets a vertex `input-ready` instead.
  solution: >-
    The one-to-one edge gives Join a manager that ignores the setting, and ties it to the ${N} tasks of
    Orders. Make that edge scatter-gather. Join then gets the shuffle manager, which rewires both edges.

debrief: >-
  The cure has a price: the orders are now shuffled. If they were large and already partitioned, ${N}
  small tasks might be the better choice. Tez itself gives no warning that the setting is idle.
