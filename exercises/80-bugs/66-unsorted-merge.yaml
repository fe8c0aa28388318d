version: 1
title: A merge join out of order
symptom: '`A merge join needs both inputs sorted by its key`, although every mapper sorts its records'
needs: [joins, reading-a-run, merge-joins]

parameters:
  - {name: N, first: 40, from: 36, to: 60}
  - {name: S, first: 3, from: 3, to: 4}

scenario: |
  inputs:
    - {name: sales, generate: {records: ${N}, keys: 4}}
    - {name: shops, format: csv, text: "key,city\nk1,Lyon\nk2,Osaka\nk3,Quito\nk4,Perth"}
  vertices:
    - name: Sales
      input: sales
      settings: {tez.grouping.split-count: ${S}, tez.grouping.min-size: 50}
      operators:
        - sort: [key]
    - {name: Shops, input: shops}
    - name: Join
      parallelism: 2
      operators:
        - mergeJoin: {with: Shops, on: [key]}
      output: report
  edges:
    - {from: Sales, to: Join, movement: scatter-gather, key: [key], sorted: false}
    - {from: Shops, to: Join, movement: scatter-gather, key: [key]}

prompt: >-
  Each task of Sales sorts its own records, so it seemed a waste to sort them again. The job worked
  while the sales fitted in one mapper. Now it fails.

functions: |
  def report(text):
      return sorted(ask("output", text = text, name = "report").text.splitlines())

  # The same join in a single task, for a number of sales.
  SIMPLE = """
  inputs:
    - {name: sales, generate: {records: %d, keys: 4}}
    - {name: shops, format: csv, text: "key,city\\nk1,Lyon\\nk2,Osaka\\nk3,Quito\\nk4,Perth"}
  vertices:
    - {name: Shops, input: shops}
    - {name: A, input: sales, operators: [{hashJoin: {with: Shops, on: [key]}}], output: report}
  edges: [{from: Shops, to: A, movement: broadcast}]
  """

questions:
  - id: cure
    ask: Make the join work, with all its mappers.
    edit:
      mayChange: [edges/*/sorted, edges/*/key, vertices/Sales/operators, vertices/Join/operators]
      goals:
        - text: The job succeeds
          holds: succeeds()
        - text: The report has each of the ${N} sales, with its city
          holds: report(scenario()) == report(SIMPLE % N)
          cause: ${problem() or "It has %s, with the columns %s." % (count(run().outputs[0].total, "row"), ", ".join(run().outputs[0].columns))}
    worked: >-
      swap(", sorted: false", "")
    mistakes:
      - gives: put("edges/Shops->Join/sorted", False)
        say: The edges now agree, but a merge join needs both to be sorted.
      - gives: >-
          swap("sort: [key]", "sort: [key, id]")
        say: Each mapper's records were in order already. What happens when Join reads one mapper after another?
      - gives: put("vertices/Sales/settings/tez.grouping.split-count", 1)
        say: One mapper's records are in order, which is why it used to work. The cure must work for several.

hints:
  look: Run it, and read which key came after which. Could those two have come from the same mapper?
  rule: An unsorted edge hands over its inputs one after another. Only a sorted edge merges them into one order.
  solution: >-
    Sorted pieces laid end to end are not sorted. Remove `sorted: false`, so that the edge merges them.
    A `sort` in Join before the join, or a `hashJoin`, also works, and costs memory.

debrief: >-
  With the edge sorted, the `sort` in Sales is the needless one: delete it and run again. Biplane checks
  the order as it joins. A merge join that does not check just skips matches, and succeeds.
