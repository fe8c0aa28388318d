version: 1
title: A thousand reducers for a small query
symptom: Every Hive query starts exactly 1,009 reducers, however little it reads
needs: [reducer-estimate, reducer-settings]

parameters:
  - {name: MB, first: 256, oneOf: [64, 128, 200, 256, 500, 512]}
  - {name: K, first: 8, from: 5, to: 20}

scenario: |
  settings:
    hive.exec.reducers.max: 1009
    hive.exec.reducers.bytes.per.reducer: ${MB}
  vertices:
    - {name: Map 1, parallelism: 4}
    - {name: Reducer 2, reducer: {dataSize: ${K * MB}MB}}
  edges:
    - {from: Map 1, to: Reducer 2, movement: scatter-gather}

prompt: >-
  The cluster's settings are meant to give each reducer ${MB} MB. Hive expects ${K * MB} MB from this
  query, and starts ${vertex("Reducer 2").parallelism} reducers.

functions: |
  SHARE = "settings/hive.exec.reducers.bytes.per.reducer"

questions:
  - id: cure
    ask: Fix the settings. They are tried on this query, and on one twice as large.
    edit:
      mayChange: [settings/hive.exec.reducers.*, settings/mapreduce.job.reduces]
      cases:
        each: '[K, 2 * K]'
        patch: put("vertices/Reducer 2/reducer/dataSize", "%dMB" % (case * MB))
        text: 'With ${case * MB} MB:'
      goals:
        - text: There is one reducer for each ${MB} MB
          holds: vertex("Reducer 2").parallelism == case
          cause: Hive starts ${count(vertex("Reducer 2").parallelism, "reducer")}, not ${case}.
    worked: put(SHARE, MB * 1000000)
    mistakes:
      - gives: put("settings/hive.exec.reducers.max", K)
        say: The cap hides the symptom for one query, and starves every larger one. Why is the estimate so high?
      - gives: put("settings/mapreduce.job.reduces", K)
        say: A fixed count suits one size of query. Fix the estimate instead.
      - gives: put(SHARE, MB * 1000)
        say: That is ${MB} kB. A megabyte is a million bytes.
    why: vertex("Reducer 2").why

hints:
  look: Select Reducer 2 and read the steps behind its count. What is the data divided by?
  rule: The estimate is the data size ÷ the bytes per reducer, held to the cap. A bare number is in bytes.
  solution: >-
    The setting is in bytes, so it asks for a reducer for every ${MB} bytes, and only the cap of 1,009
    stops it. For ${MB} MB, write ${str(MB * 1000000)}.

debrief: >-
  A count that sits exactly on a limit is a sign that the estimate behind it is absurd. The same slip
  in `tez.grouping.max-size` makes a mapper of every split.
