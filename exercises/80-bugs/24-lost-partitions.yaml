version: 1
title: It succeeds, and rows are missing
symptom: The job succeeds, but rows have gone missing since auto-parallelism was turned on
needs: [reading-a-run, following-a-shrink, replaced-or-kept]

parameters:
  - {name: N, first: 6, oneOf: [6, 8, 10, 12]}
  - {name: S, first: 2, from: 1, to: 4}
  - {name: MB, first: 80, oneOf: [60, 70, 80, 90, 100]}

scenario: |
  vertices:
    - {name: Orders, parallelism: 2, outputBytes: ${MB}MB}
    - name: Totals
      parallelism: ${N}
      outputBytes: 1MB
      settings:
        tez.shuffle-vertex-manager.enable.auto-parallel: true
    - {name: Customers, parallelism: ${S}, outputBytes: ${N}MB}
    - {name: Join, parallelism: ${N}}
  edges:
    - {from: Orders, to: Totals, movement: scatter-gather}
    - {from: Totals, to: Join, movement: one-to-one}
    - {from: Customers, to: Join, movement: scatter-gather}

prompt: Every task succeeds, yet most customers are missing from the report that Join writes.

functions: |
  AUTO = "settings/tez.shuffle-vertex-manager.enable.auto-parallel"

  def unbalanced():
      return [
          "%s writes %s bytes, and %s reads %s." % (e["from"], grouped(e.written.bytes), e.to, grouped(e.read.bytes))
          for e in run().edges
          if e.read.bytes != e.written.bytes
      ]

questions:
  - id: cure
    ask: Get every customer to Join. There is more than one cure.
    edit:
      mayChange: [vertices/Join/manager, edges/*/movement, settings/tez.shuffle-vertex-manager.*]
      goals:
        - text: The job succeeds
          holds: succeeds()
        - text: On every edge, each byte is read exactly once
          holds: succeeds() and not unbalanced()
          cause: ${problem() or " ".join(unbalanced())}
    worked: swap("one-to-one", "scatter-gather")
    mistakes:
      - gives: put("vertices/Join/" + AUTO, True)
        say: A shuffle manager would rewire the edge, but Join has `input-ready`, which does not read that setting.
      - gives: put("vertices/Join/manager", "immediate-start")
        say: Join now keeps its ${N} tasks while Totals shrinks, and their one-to-one edge cannot bear that.
      - gives: put("edges/Customers->Join/movement", "broadcast")
        say: Nothing is lost now, but every task reads all the customers. Look for a cure that keeps them divided.

hints:
  look: Run it. How many partitions does Customers write, and how many tasks of Join are left to read them?
  rule: >-
    A vertex that follows a shrink over a one-to-one edge keeps the edge managers of its other in-edges.
    Scatter-gather sends partition i to task i, and so to nobody if that task has gone.
  solution: >-
    Totals shrinks and Join follows it, but Customers has already been told to write ${N} partitions.
    Keep Join from following: make the edge from Totals scatter-gather, or turn auto-parallelism off
    for Totals.

debrief: >-
  Tez 0.10.5 really does this, and logs no warning. Beware of any vertex that has both a one-to-one
  and a scatter-gather in-edge, behind one that may shrink.
