version: 1
title: Choose the movements
needs: [scatter-gather, one-to-one, broadcast, bytes-on-an-edge]

parameters:
  - {name: S, first: 5, from: 3, to: 7}
  - {name: J, first: 4, from: 3, to: 6}
  - {name: W, first: 2, from: 2, to: 6}
require: [S != J, W != J]

scenario: |
  vertices:
    - {name: Rates, parallelism: 2, outputBytes: 1MiB}
    - {name: Orders, parallelism: ${S}, outputBytes: 600MiB}
    - {name: Total, parallelism: ${J}, outputBytes: 60MiB}
    - {name: Write, parallelism: ${W}}
  edges:
    - {from: Rates, to: Total, movement: scatter-gather}
    - {from: Orders, to: Total, movement: broadcast}
    - {from: Total, to: Write, movement: scatter-gather}

prompt: >-
  Total adds up each customer's orders, which come in any currency, and Write saves the sums.
  The job runs, but all three of its edges have the wrong movement.

questions:
  - id: movements
    ask: Give each edge the movement that it needs.
    edit:
      mayChange: [edges/*/movement, vertices/Write/parallelism]
      goals:
        - text: The job succeeds
          holds: succeeds()
        - text: Every task of Total reads all the exchange rates
          holds: run().edges[0].amplification == J
          cause: Each rate reaches only one task, so the others cannot convert that currency.
        - text: Each order is read once, by a task that hears from all of Orders
          holds: run().edges[1].amplification == 1 and task("Total", 0).inputSpecs[1].physicalEdgeCount == S
          cause: Each order is read ${int(run().edges[1].amplification)} times, so it is counted as often.
        - text: Each task of Write has a single input
          holds: edge("Total", "Write").inputs.max == 1
          cause: Each has ${edge("Total", "Write").inputs.max} inputs, though the sums need no regrouping.
    worked: >-
      put("edges/Rates->Total/movement", "broadcast", "edges/Orders->Total/movement", "scatter-gather",
      "edges/Total->Write/movement", "one-to-one", "vertices/Write/parallelism", J)
    mistakes:
      - gives: >-
          put("edges/Rates->Total/movement", "broadcast", "edges/Orders->Total/movement", "scatter-gather",
          "edges/Total->Write/movement", "one-to-one")
        say: The movements are right. But on a one-to-one edge every task needs a partner, so count the tasks of Write.
      - gives: >-
          put("edges/Rates->Total/movement", "broadcast", "edges/Orders->Total/movement", "scatter-gather",
          "vertices/Write/parallelism", 1)
        say: One task of Write still has an input for each task of Total. Which movement gives it only one?
    why: '[step(e.why, "connections") for e in plan().edges]'

hints:
  look: Ask of each edge whether a reader needs all the data, a share from every source, or what one source made.
  rule: >-
    All the data is broadcast. A share from every source is scatter-gather. What one source made is
    one-to-one, which needs equal task counts.
  solution: Broadcast Rates, scatter-gather Orders, and join Total to Write one-to-one, with ${J} tasks at each end.

debrief: A movement decides what each task sees, so the wrong one gives wrong sums, and no error.
