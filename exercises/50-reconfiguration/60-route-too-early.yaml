version: 1
title: Route before the count is known
covers: [prose-1]
needs: [announcing, no-count-no-route]

parameters:
  - {name: S, first: 4, from: 2, to: 5}
  - {name: K, first: 3, from: 2, to: 6}
require: [S != K]

scenario: |
  vertices:
    - {name: A, parallelism: ${S}}
    - name: B
      manager:
        script: |
          def on_source_configured(ctx, source):
              pass
  edges:
    - {from: A, to: B, movement: scatter-gather}
mask:
  edges: [{from: A, to: B}]

prompt: B has no task count, and its manager does nothing yet. B is to run ${K} tasks.

functions: |
  def manager(*lines):
      return swap("pass", "\n            ".join(lines))

  def working(tasks):
      return manager("ctx.reconfigure(%d)" % tasks).replace("edges:", "\n".join([
          "        def on_start(ctx):",
          "            ctx.schedule(range(ctx.tasks))",
          "edges:",
      ]))

  AUTO = """
  settings: {tez.shuffle-vertex-manager.enable.auto-parallel: true}
  vertices: [{name: A, parallelism: 4, outputBytes: 1MB}, {name: B, parallelism: 100}]
  edges: [{from: A, to: B, movement: scatter-gather}]
  """

questions:
  - id: throw
    ask: Make the edge begin to route while B's parallelism is unknown.
    edit:
      mayChange: [vertices/B/manager]
      goals:
        - text: The run fails with “Not expected to route events to a destination until parallelism is determined”
          holds: throws("routing-too-early")
          cause: Routing begins only when B schedules a task. ${problem()}
    worked: manager("ctx.schedule(0)")
    mistakes:
      - gives: swap("on_source_configured(ctx, source)", "on_start(ctx)", "pass", "ctx.schedule(0)")
        say: Tez does not call `on_start` until the vertex has a count, so that line never runs.
  - id: mend
    ask: Now fix it.
    edit:
      mayChange: [vertices/B/manager]
      goals:
        - text: B ends with ${K} tasks
          holds: ran("B").parallelism == K
          cause: ${problem() or "It ends with %d." % ran("B").parallelism}
        - text: The job succeeds
          holds: succeeds()
    worked: working(K)
    mistakes:
      - gives: manager("ctx.reconfigure(%d)" % K)
        say: B has its count now, but nothing runs unless its manager schedules it.
    why: ran("B").why
  - id: outputs
    ask: With B at ${K} tasks, how many partitions does A.0 write? The edge could not have said so before.
    number: {is: 'ask("run", text = working(K)).vertices[0].tasks[0].outputs["B"]', unit: partitions}
    worked: K
    mistakes:
      - {gives: S, say: That is how many inputs a task of B has. A source writes one partition for each destination.}
  - id: auto
    ask: Another vertex declares 100 tasks, and has auto-parallelism. Until it shrinks, the count that its edge sees is…
    choice:
      options:
        - {id: "-1", text: "-1, so this check is what holds its events back"}
        - {id: "100", text: "100, so this check plays no part"}
      is: str(ask("plan", text = AUTO).vertices[1].parallelism)
    worked: '"100"'
    constant: true
    mistakes:
      - gives: '"-1"'
        say: >-
          You may have read that this check puts auto-parallelism before routing, and if so you read it
          right. But in Tez 0.10.5 that vertex is never at -1. Its events wait because it has not scheduled a task.
  - id: words
    ask: In your own words, why must the destination's parallelism be known before any event is routed to it?
    paragraph:
      model: >-
        The edge manager sizes partitions and routes from the destination's task count, so without one an
        event has nowhere to go. Events therefore wait until the destination first schedules, which also
        ends reconfiguration. If the count is still negative then, the `numDestTasks < 0` branch of
        `Edge.routingToBegin` throws.

hints:
  look: Which call of the manager makes the edge begin to route?
  rule: Routing begins at the first `ctx.schedule`. Give the vertex its count before that, and schedule in `on_start`.
  solution: A.0 writes ${K} partitions, one for each task of B. A vertex that declares 100 tasks has 100 until it shrinks.

debrief: >-
  To see that auto-parallelism does without this check, replace B's manager with `parallelism: 100` and
  `settings: {tez.shuffle-vertex-manager.enable.auto-parallel: true}`. The edge has its counts before you run.
