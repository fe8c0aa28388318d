version: 1
title: Reconfigure after scheduling
covers: [validation-4]
needs: [announcing, too-late]

parameters:
  - {name: N, first: 9, from: 6, to: 10}
  - {name: K, first: 4, from: 2, to: 5}

scenario: |
  vertices:
    - name: B
      parallelism: ${N}
      manager:
        script: |
          def initialize(ctx):
              ctx.announce()

          def on_start(ctx):
              ctx.done()
              ctx.schedule(range(ctx.tasks))

prompt: This manager announces a change, and never makes it. B is to go from ${N} tasks to ${K}.

functions: |
  def after(line, tasks):
      return swap(line, line + "\n            ctx.reconfigure(%d)" % tasks)

questions:
  - id: throw
    ask: Make Tez refuse the reconfiguration because a task is already scheduled.
    edit:
      mayChange: [vertices/B/manager]
      goals:
        - text: The run fails with “setParallelism cannot be called after scheduling tasks”
          holds: throws("reconfigure-after-scheduling")
          cause: ${"It fails in another way. " + problem() if errors() else "The job succeeds. Which call has to come first?"}
    worked: after("range(ctx.tasks))", K)
    mistakes:
      - gives: after("ctx.done()", K)
        say: That throws because `ctx.done()` has closed the announcement. No task is scheduled by then.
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
    worked: after("def on_start(ctx):", K)
    mistakes:
      - gives: after("ctx.done()", K)
        say: That is before scheduling, but after `ctx.done()`, which closes the announcement.
    why: ran("B").why
  - id: line
    ask: >-
      Paste the line of `VertexImpl.setParallelismWrapper` whose test rejects the late call, from your own
      `grep -n` or from the link. Any path and line number will do.
    quote: {line: "if (!tasksNotYetScheduled) {"}
    source:
      label: Checked against Tez 0.10.5's source
      url: https://github.com/apache/tez/blob/rel/release-0.10.5/tez-dag/src/main/java/org/apache/tez/dag/app/dag/impl/VertexImpl.java#L1872-L1900
    worked: '"1880:      if (!tasksNotYetScheduled) {"'
    constant: true
    mistakes:
      - gives: '"throw new TezUncheckedException(msg);"'
        say: That line does the throwing, so you are in the right block. We ask for the test that leads into it.
      - gives: '''String msg = "setParallelism cannot be called after scheduling tasks. Vertex: "'''
        say: That is the message, so you are in the right block. The test is one line up.
      - gives: '"if (tasksNotYetScheduled) {"'
        say: That is the right flag, in another method. The guard fires when tasks *have* been scheduled.
      - gives: '"if (fromVertexManager && canInitVertex()) {"'
        say: That is the next guard, which asks for the announcement.

hints:
  look: One new line does both. Only its place differs.
  rule: Reconfigure while the announcement is open, and before the first task is scheduled.
  solution: The test is `if (!tasksNotYetScheduled) {`, on line 1880 in Tez 0.10.5.

debrief: >-
  This guard comes before the one for the announcement. To see it, go back to your first text and
  replace `ctx.announce()` and `ctx.done()` with `pass`: the error stays the same.
