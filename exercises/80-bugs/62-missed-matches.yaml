version: 1
title: A join that misses matches
symptom: A join returns fewer rows than it should, and fewer still with more reducers
needs: [joins]

parameters:
  - {name: N, first: 9, from: 7, to: 12}
  - {name: DAY, first: 1, from: 1, to: 9}
  - {name: D, first: 3, from: 3, to: 5}

scenario: |
  vertices:
    - {name: Sales, input: sales}
    - {name: Shifts, input: shifts}
    - name: Join
      parallelism: ${D}
      operators:
        - hashJoin: {with: Shifts, on: [shop, day]}
      output: report
  edges:
    - {from: Sales, to: Join, movement: scatter-gather, key: [shop, day]}
    - {from: Shifts, to: Join, movement: scatter-gather, key: [day, shop]}
  inputs:
    - name: sales
      format: csv
      text: |
        sale,shop,day
        ${rows(["%d,%s,%d" % (i + 1, SHOPS[i % 2], DAY + i % 3) for i in range(N)])}
    - name: shifts
      format: csv
      text: |
        day,shop,clerk
        ${rows(["%d,%s,c%d" % (DAY + i // 2, SHOPS[i % 2], i + 1) for i in range(6)])}

prompt: >-
  Each shop has one clerk on each day, so each of the ${N} sales has exactly one match. Yet the report has only
  ${count(run().outputs[0].total, "row")}.

functions: |
  SHOPS = ["Lyon", "Osaka"]

  def rows(lines):
      return "\n      ".join(lines)

  def keys(first, second):
      return swap("key: [shop, day]", "key: SALES", "key: [day, shop]", "key: " + second, "SALES", first)

  def sales():
      lines = ask("output", text = scenario(), name = "report").text.splitlines()
      return sorted([int(line.split(",")[0]) for line in lines[1:]])

questions:
  - id: cure
    ask: Match every sale with its clerk.
    edit:
      mayChange: [edges/*/key, edges/*/movement]
      goals:
        - text: The report has ${N} rows, one for each sale
          holds: sales() == list(range(1, N + 1))
          cause: ${problem() or "It has %s." % count(run().outputs[0].total, "row")}
    worked: keys("[shop, day]", "[shop, day]")
    mistakes:
      - gives: keys("[day, shop]", "[shop, day]")
        say: You turned both keys round, so they still differ.
      - gives: keys("[shop, day]", "[shop]")
        say: Either key would do if both edges had it. A hash of one column does not agree with a hash of two.
      - gives: put("edges/Sales->Join/movement", "broadcast", "edges/Shifts->Join/movement", "broadcast")
        say: Now every pair meets in all ${D} tasks. Only one side may be broadcast.
      - gives: put("vertices/Join/parallelism", 1)
        say: In a single task everything meets, which hides the bug until the data grows.

hints:
  look: Run it, and select a task of Join. Are its sales and its shifts for the same shops and days? Then compare the edges.
  rule: A key's hash is made from its values in order. Both sides of a shuffle join need the same columns in the same order.
  solution: >-
    One edge hashes (shop, day) and the other (day, shop), so a sale and its shift meet only by luck.
    Give both edges the same key, or broadcast the small side.

debrief: >-
  Some rows did match, which makes this bug easy to miss. Anything that makes the two sides hash
  differently does the same, such as a number on one side and text on the other.
