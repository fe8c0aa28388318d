version: 1
title: Fit a join into its budget
needs: [broadcast, bytes-on-an-edge]

parameters:
  - {name: K, first: 8, from: 5, to: 12}
  - {name: M, first: 20, oneOf: [10, 20, 30, 40]}

scenario: |
  vertices:
    - {name: Sales, parallelism: 4, outputBytes: ${25 * K}MiB}
    - {name: Shops, parallelism: 2, outputBytes: ${M // 2}MiB}
    - {name: Join, parallelism: 20}
  edges:
    - {from: Sales, to: Join, movement: broadcast}
    - {from: Shops, to: Join, movement: scatter-gather}

prompt: >-
  Sales writes ${100 * K} MiB in all, and Shops ${M} MiB. The join is correct, since every task holds
  the whole of one table, but it moves far too much.

questions:
  - id: budget
    ask: Keep it correct, and bring it within both limits.
    edit:
      mayChange: [edges/*/movement, vertices/Join/parallelism]
      goals:
        - text: The job succeeds, and every task of Join reads the whole of one table
          holds: succeeds() and any([e.amplification == ran("Join").parallelism for e in run().edges])
          cause: No task has a whole table, so a sale may never meet its shop.
        - text: No task of Join reads more than ${100 + M} MiB
          holds: max([t.read.bytes for t in ran("Join").tasks]) <= (100 + M) << 20
          cause: One reads about ${max([t.read.bytes for t in ran("Join").tasks]) >> 20} MiB.
        - text: Together they read at most ${100 * K + M * (K + 1)} MiB
          holds: ran("Join").read.bytes <= (100 * K + M * (K + 1)) << 20
          cause: They read ${ran("Join").read.bytes >> 20} MiB.
    worked: >-
      put("edges/Sales->Join/movement", "scatter-gather", "edges/Shops->Join/movement", "broadcast",
      "vertices/Join/parallelism", K)
    mistakes:
      - gives: put("edges/Sales->Join/movement", "scatter-gather", "edges/Shops->Join/movement", "broadcast")
        say: The right table is broadcast now. But each of Join's 20 tasks costs one more copy of it.
      - gives: put("edges/Sales->Join/movement", "scatter-gather")
        say: That moves the least, but this join does not share its tables out by key. One of them must reach every task whole.
      - gives: put("vertices/Join/parallelism", 1)
        say: One task needs no copies, but has to read everything alone.
    why: edge("Shops", "Join").why

hints:
  look: First decide which table to copy. Then write down what one task reads, and what all read, if Join has D tasks.
  rule: >-
    A task reads the whole broadcast table and a D-th of the other. Together they read D copies of
    the one and a single copy of the other. So one limit wants D large, and the other wants it small.
  solution: >-
    Broadcast Shops. A task may read 100 MiB of Sales, so D is at least ${100 * K} ÷ 100 = ${K}. The
    total leaves room for ${K + 1} copies of Shops. So ${K} or ${K + 1} tasks will do.

debrief: More tasks shrink each share of Sales, but never the broadcast table. That is why it must be small.
