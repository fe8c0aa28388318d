version: 1
title: The setting that does nothing
needs: [size-limits, raw-splits]

parameters:
  - {name: F, first: 4, from: 3, to: 18}

scenario: |
  settings:
    tez.grouping.split-count: ${4 * F}
    mapreduce.input.fileinputformat.split.minsize: 1GiB
  cluster: {slots: 40, nodes: 2}
  inputs:
    - {name: logs, size: ${F}GiB, fileCount: ${F}}
  vertices:
    - {name: Map 1, input: logs}

prompt: >-
  This query asks for ${4 * F} mappers and gets ${F}, so most of the cluster stands idle. Its settings
  were copied from another job.

questions:
  - id: more
    ask: Get the mappers that were asked for.
    edit:
      mayChange: [settings/tez.grouping.*, settings/mapreduce.input.fileinputformat.split.minsize]
      goals:
        - text: Map 1 has from ${4 * F} to ${5 * F} tasks
          holds: 4 * F <= vertex("Map 1").parallelism and vertex("Map 1").parallelism <= 5 * F
          cause: It has ${vertex("Map 1").parallelism}, made from ${vertex("Map 1").input.rawSplits} raw splits.
    worked: put("settings/mapreduce.input.fileinputformat.split.minsize", "256MiB")
    mistakes:
      - gives: put("settings/tez.grouping.split-count", 5 * F)
        say: The desired count was high enough already. What is the grouper given to pack?
      - gives: put("settings/tez.grouping.max-size", "256MiB")
        say: The grouper's limits cut nothing, and with a `split-count` they are not even looked at.
    why: vertex("Map 1").why

hints:
  look: Look at the files in the figure. How many raw splits are there, and why so few?
  rule: There are never more mappers than raw splits, and no file is cut finer than `split.minsize`.
  solution: Lower `split.minsize` to 256 MiB. Each file is then 4 raw splits, ${4 * F} in all.
