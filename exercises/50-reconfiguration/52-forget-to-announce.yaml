version: 1
title: Reconfigure unannounced
covers: [prose-2]
needs: [announcing]

parameters:
  - {name: N, first: 8, from: 6, to: 10}
  - {name: K, first: 3, from: 2, to: 5}

scenario: |
  vertices:
    - name: B
      parallelism: ${N}
      manager:
        script: |
          def initialize(ctx):
              pass

          def on_start(ctx):
              ctx.schedule(range(ctx.tasks))
    - {name: C, parallelism: 2}
  edges:
    - {from: B, to: C, movement: scatter-gather}

prompt: B declares ${N} tasks, and its manager is to cut them to ${K}. First get that wrong, then right.

functions: |
  def manager(initialize, *start):
      lines = list(start) + ["ctx.schedule"]
      return swap("pass", initialize, "ctx.schedule", "\n            ".join(lines))

  def resize(tasks):
      return "ctx.reconfigure(%d)" % tasks

  def fate(text):
      result = ask("run", text = text)
      if result.state == "SUCCEEDED":
          return "runs"
      return "hangs" if "stalled" in [d.code for d in result.diagnostics] else "fails"

questions:
  - id: throw
    ask: Make Tez refuse the reconfiguration because it was not told beforehand.
    edit:
      mayChange: [vertices/B/manager]
      goals:
        - text: The run fails with “Vertex is fully configured but still the reconfiguration API has been called”
          holds: throws("reconfigure-unannounced")
          cause: ${"It fails in another way. " + problem() if errors() else "The job succeeds. The guard is inside `ctx.reconfigure`."}
    worked: manager("pass", resize(K))
    mistakes:
      - gives: swap("ctx.tasks))", "ctx.tasks))\n            " + resize(K))
        say: That trips another guard, which Tez tests first. Reconfigure before you schedule.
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
    worked: manager("ctx.announce()", resize(K), "ctx.done()")
    mistakes:
      - gives: manager("pass", "ctx.announce()", resize(K), "ctx.done()")
        say: Before the reconfiguration is not early enough. Tez takes an announcement only in `initialize`.
      - gives: manager("ctx.announce()", resize(K))
        say: Nothing throws, but C still waits to hear that B's task count is final.
    why: ran("B").why
  - id: exempt
    ask: Suppose that B declared no parallelism, and its manager reconfigured it in `initialize`, unannounced. The DAG…
    choice:
      options:
        - {id: fails, text: fails in the same way}
        - {id: hangs, text: hangs}
        - {id: runs, text: runs}
      is: fate(put("vertices/B/parallelism", -1, text = manager(resize(K))))
    worked: '"runs"'
    constant: true
    mistakes:
      - {gives: '"fails"', say: "The guard protects a count that others may rely on. Has this vertex given one?"}
      - {gives: '"hangs"', say: "Only an announcement holds the news back, and there was none."}
  - id: words
    ask: In your own words, what must a manager call before `reconfigureVertex`, and what if it forgets?
    paragraph:
      model: >-
        It must call `vertexReconfigurationPlanned()`, inside its `initialize`. Otherwise Tez tells the
        consumers of a fully defined vertex that its task count is final. A later `reconfigureVertex` then
        throws `IllegalStateException`, and the vertex and the DAG fail. A vertex at -1 is exempt.

hints:
  look: The error needs one new line. The cure needs two more, in different functions.
  rule: Announce in `initialize`. Later reconfigure, say that you are done, and only then schedule.
  solution: A vertex without a task count needs no announcement, so that DAG runs.

debrief: >-
  Tez throws an `IllegalStateException` here. To see how narrow the window is, move `ctx.announce()` to
  the top of `on_start` and run again.
