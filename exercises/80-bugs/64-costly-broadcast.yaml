version: 1
title: A small join with heavy traffic
symptom: An edge delivers a hundred times the bytes that its source wrote
needs: [joins, broadcast]

parameters:
  - {name: D, first: 100, from: 6, to: 12}
  - {name: N, first: 200, from: 24, to: 40}

scenario: |
  inputs:
    - {name: sales, generate: {records: ${N}, keys: 3}}
    - {name: shops, format: csv, text: "key,city\nk1,Lyon\nk2,Osaka\nk3,Quito"}
  vertices:
    - {name: Sales, input: sales}
    - {name: Shops, input: shops}
    - name: Join
      parallelism: ${D}
      operators:
        - hashJoin: {with: Shops, on: [key]}
      output: report
  edges:
    - {from: Sales, to: Join, movement: broadcast}
    - {from: Shops, to: Join, movement: scatter-gather, key: [key]}

prompt: >-
  The report is right: ${N} sales, each with its city. But Join reads ${ran("Join").read.records} records
  to make it. Stale statistics told Hive that the sales were the small table.

questions:
  - id: cure
    ask: Make the same report with far less traffic.
    edit:
      mayChange: [edges/*/key, edges/*/movement]
      goals:
        - text: Each sale is delivered once
          holds: '[e.read.records for e in run().edges if e["from"] == "Sales"] == [N]'
          cause: ${problem() or "Each is delivered %d times." % D}
        - text: The report still has ${N} rows
          holds: run().outputs[0].total == N
          cause: ${problem() or "It has %s." % count(run().outputs[0].total, "row")}
    worked: >-
      swap("broadcast", "scatter-gather", "scatter-gather, key: [key]", "broadcast")
    mistakes:
      - gives: put("edges/Sales->Join/movement", "scatter-gather")
        say: The traffic has gone, and so have most matches. With no key, a sale seldom lands in the task that has its shop.
      - gives: put("edges/Shops->Join/movement", "broadcast")
        say: With both sides broadcast, every task makes the whole report.
      - gives: put("vertices/Join/parallelism", 2)
        say: Fewer readers mean fewer copies, but each task still reads every sale. Which side should be copied?

hints:
  look: Run it, and compare what each edge's source wrote with what Join read.
  rule: A broadcast delivers each record once for each reading task. Copy the small side, or shuffle both by the key.
  solution: >-
    The large side is broadcast, so each sale is delivered ${D} times. Divide the sales with
    scatter-gather and broadcast the shops. Shuffling both with `key: [key]` also works.

debrief: >-
  Try the other cure too, and compare the tasks of Join. A shuffle by three shops keeps at most three
  of the ${D} tasks busy. With the shops broadcast, all of them share the sales.
