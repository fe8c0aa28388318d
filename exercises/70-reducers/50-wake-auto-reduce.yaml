version: 1
title: Auto-reduce is on, and nothing shrinks
needs: [reducer-settings, auto-reduce, left-alone]

parameters:
  - {name: N, first: 20, oneOf: [12, 16, 20, 24, 28]}
  - {name: J, first: 40, oneOf: [30, 40, 50]}

scenario: |
  settings:
    hive.tez.auto.reducer.parallelism: true
    hive.exec.reducers.max: 1009
    mapreduce.job.reduces: ${J}
  vertices:
    - {name: Map 1, parallelism: 4, outputBytes: 50MB}
    - {name: Reducer 2, reducer: {dataSize: ${N * 256}MB}}
  edges:
    - {from: Map 1, to: Reducer 2, movement: scatter-gather}

prompt: >-
  Today a filter leaves only 200 MB to shuffle. Auto-reduce is on, and yet ${J} reducers run, each with
  almost nothing to do. On other days this query really does need many.

questions:
  - id: wake
    ask: Let the count follow the data.
    edit:
      mayChange: [settings/hive.*, settings/mapreduce.job.reduces]
      goals:
        - text: Today, at most ${N // 4} reducers run
          holds: ran("Reducer 2").parallelism <= N // 4
          cause: ${ran("Reducer 2").parallelism} run.
        - text: If each mapper wrote 2 GB, at least ${N} would
          holds: ask("run", text = put("vertices/Map 1/outputBytes", "2GB")).vertices[1].parallelism >= N
          cause: The count would stay low on a heavy day too.
    worked: put("settings/mapreduce.job.reduces", -1)
    mistakes:
      - gives: put("settings/mapreduce.job.reduces", N // 4)
        say: That suits today, but it is still a fixed count.
      - gives: put("settings/hive.exec.reducers.max", N // 4)
        say: The cap trims only an estimate, and this count is not one.
    why: ran("Reducer 2").why

hints:
  look: Select Reducer 2 and open **Why this number?** Which rule gave its count?
  rule: Auto-reduce corrects only a count that Hive estimated.
  solution: Set `mapreduce.job.reduces` to -1, or delete it. Reducer 2 then starts at ${2 * N} and shrinks to ${N // 4}.
