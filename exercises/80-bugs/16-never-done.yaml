version: 1
title: It only hangs on busy days
symptom: The job hangs with free slots and no error, and a vertex never starts although its source has succeeded
needs: [reading-a-run, announcing]

parameters:
  - {name: N, first: 4, from: 3, to: 8}
  - {name: D, first: 2, from: 2, to: 3}
  - {name: MB, first: 300, oneOf: [150, 200, 300, 400, 500]}

scenario: |
  vertices:
    - {name: Map, parallelism: 1, outputBytes: ${MB}MB}
    - name: Reduce
      parallelism: ${N}
      manager:
        script: |
          def initialize(ctx):
              ctx.announce()

          def on_report(ctx, report):
              if report.bytes < 100000000:
                  # Little data: one task reads every partition.
                  whole = {"type": "RANGE", "partitions": ${N}, "range": ${N}}
                  ctx.reconfigure(1, routers = {"Map": whole})
                  ctx.done()
              ctx.schedule(range(ctx.tasks))
    - {name: Write, parallelism: ${D}}
  edges:
    - {from: Map, to: Reduce, movement: scatter-gather}
    - {from: Reduce, to: Write, movement: scatter-gather}

prompt: >-
  Tez calls `on_report` when Map says how much it wrote. Below 100 MB, this manager shrinks Reduce to
  one task. It passed every test on small data. Today Map writes ${MB} MB, and Write never starts.

questions:
  - id: cure
    ask: Fix the manager. It is tried on today's data, and on a quiet day's.
    edit:
      mayChange: [vertices/Reduce/manager/script]
      cases:
        each: '[MB, 1]'
        patch: put("vertices/Map/outputBytes", "%dMB" % case)
        text: 'With ${case} MB:'
      goals:
        - text: The job succeeds, and loses no partitions
          holds: succeeds() and not warns("lost-partitions")
          cause: ${problem() or "Reduce shrinks, and its edge is not given a new router."}
        - text: Reduce has one task on small data, and ${N} on large
          holds: ran("Reduce").parallelism == (1 if case < 100 else N)
          cause: ${problem() or "Reduce ends with %s." % count(ran("Reduce").parallelism, "task")}
    worked: swap("    ctx.done()", "ctx.done()")
    mistakes:
      - gives: swap("ctx.announce()", "pass")
        say: That ends today's hang. But on a quiet day the manager now reconfigures unannounced.
      - gives: swap("ctx.announce()", "ctx.announce()\n            ctx.done()")
        say: That closes the announcement before the manager has decided, so it may no longer reconfigure.
      - gives: put("vertices/Map/outputBytes", "1MB")
        say: With less data it works, as it did in the tests. Which line does the large data never reach?

hints:
  look: Run it, and follow the stall upstream from Write. Then read `on_report` as it goes for ${MB} MB.
  rule: A manager that has announced must call `ctx.done()` on every path, even when it changes nothing.
  solution: >-
    The manager says that it is done only when it shrinks. Otherwise the task count of Reduce never
    becomes final, and the shuffle manager of Write waits for it. Move `ctx.done()` out of the `if`.

debrief: >-
  Tez has no timeout for an open announcement. Reduce even runs and succeeds, so the only vertex that
  looks ill is the innocent one after it.
