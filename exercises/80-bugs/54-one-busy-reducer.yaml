version: 1
title: One reducer has all the work
symptom: The job sits at 99% while one reducer runs on, long after the others have finished
needs: [records-and-keys]

parameters:
  - {name: N, first: 300, oneOf: [240, 280, 300, 320, 360]}
  - {name: HOT, first: 7, from: 6, to: 8}
  - {name: D, first: 4, from: 3, to: 5}

scenario: |
  inputs:
    - {name: clicks, generate: {records: ${N}, keys: 10, hot: 0.${HOT}}}
  settings: {tez.grouping.split-count: 3, tez.grouping.min-size: 100}
  vertices:
    - name: Map
      input: clicks
      operators:
        - select: [key]
    - name: Reduce
      parallelism: ${D}
      operators:
        - aggregate: {by: [key], compute: [count]}
      output: totals
  edges:
    - {from: Map, to: Reduce, movement: scatter-gather, key: [key]}

prompt: >-
  This job counts ${N} clicks by page, the column `key`. The counts are right, but one of the ${D}
  reducers reads most of the records.

functions: |
  def heaviest():
      return max([t.read.records for t in ran("Reduce").tasks if "read" in t])

  # The same count in a single task.
  def totals(records, hot):
      return sorted(ask("run", text = """
  inputs: [{name: clicks, generate: {records: %d, keys: 10, hot: 0.%d}}]
  vertices: [{name: A, input: clicks, operators: [{aggregate: {by: [key], compute: [count]}}], output: totals}]
  """ % (records, hot)).outputs[0].rows)

  def after_select(operator):
      return swap("select: [key]", "select: [key]\n      - " + operator)

questions:
  - id: cure
    ask: Take the load off that reducer.
    edit:
      mayChange: [vertices/Map/operators, vertices/Reduce/parallelism, edges/Map->Reduce/key, edges/Map->Reduce/partition]
      goals:
        - text: No reducer reads more than ${N // 4} records
          holds: succeeds() and heaviest() <= N // 4
          cause: ${problem() or "One reads %d." % heaviest()}
        - text: The counts are still right
          holds: sorted(run().outputs[0].rows) == totals(N, HOT)
          cause: ${problem() or "The page k1 should have one row, with %s clicks. Is every click still sent, and are partial counts marked as such?" % totals(N, HOT)[0][1]}
    worked: >-
      after_select("aggregate: {by: [key], compute: [count], combiner: true}")
    mistakes:
      - gives: put("vertices/Reduce/parallelism", 2 * D)
        say: More reducers share out the keys, but all the records of one key still go to one of them.
      - gives: >-
          swap(", key: [key]", "")
        say: The load is even now, but a page's clicks are spread over the reducers, and each writes a part of its count.
      - gives: >-
          after_select("aggregate: {by: [key], compute: [count]}")
        say: >-
          Nearly. Without `combiner: true`, Reduce takes each partial count for one click, and counts the mappers.
      - gives: put("edges/Map->Reduce/partition", "range")
        say: Ranges balance many small keys. No partitioner by key can split a single large one.

hints:
  look: Run it, and select the busiest task of Reduce. How many different keys fill its records?
  rule: One key goes to one task, however many tasks there are. So send fewer records for each key.
  solution: >-
    About ${HOT} clicks in 10 have the same key, and more reducers cannot split it. Add a combiner to
    Map, so that each mapper sends one partial count for each page.

debrief: >-
  Hive's map-side aggregation is this cure. It works because counts can be added up in parts. A join on
  a hot key has no such parts: there, broadcast the other side.
