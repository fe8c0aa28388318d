version: 1
title: Read a log
needs: [size-limits, packing, grouper-log]

parameters:
  - {name: Files, first: 161, from: 70, to: 170}
  - {name: Each, first: 36, oneOf: [4, 6, 30, 36, 400, 500]}
  - {name: Slots, first: 35, from: 10, to: 20}
  - {name: Asked, first: 13, oneOf: [0, 0, 0, 9, 14]}

scenario: |
  settings:
    tez.grouping.split-count: ${Asked}
  cluster: {slots: ${Slots}, nodes: 4}
  inputs:
    - {name: events, size: ${Files * Each}MB, fileCount: ${Files}}
  vertices:
    - {name: Map 1, input: events}
mask:
  vertices: [Map 1]

prompt: |
  A colleague asks why a query got the mappers that it did, and sends you the grouper's lines.

  ${"\n".join(["- `%s`" % line for line in vertex("Map 1").input.log[3:-2]])}

questions:
  - id: mappers
    ask: How many mappers ran?
    number: {is: vertex("Map 1").parallelism, unit: mappers}
    worked: int(vertex("Map 1").input.log[-3].split("created:")[1].split()[0])
    mistakes:
      - gives: step(vertex("Map 1").why, "groups").values[0].value
        when: step(vertex("Map 1").why, "groups").values[0].value != vertex("Map 1").parallelism
        say: That is how many were desired. How many were made?
      - gives: vertex("Map 1").input.rawSplits
        say: Those are the raw splits that went in. A mapper is a group that came out.

  - id: raw
    ask: How many raw splits did they read between them?
    number: {is: vertex("Map 1").input.rawSplits, unit: splits}
    worked: int(vertex("Map 1").input.log[-3].split("splitsProcessed:")[1].strip())
    mistakes:
      - gives: step(vertex("Map 1").why, "groups").values[0].value
        say: The log says “splits” there, but means groups. Look for the *original* ones.

  - id: limit
    ask: What decided the aim?
    choice:
      options:
        - {id: split-waves, text: The slots}
        - {id: min-size, text: '`min-size`'}
        - {id: max-size, text: '`max-size`'}
        - {id: split-count, text: '`split-count`'}
      is: '[s.setting for s in vertex("Map 1").why if s.rule in ["desired", "size-bounds"] and "setting" in s][-1].split(".")[-1]'
    worked: |-
      ("split-count" if Asked else
       "min-size" if Files * Each * 1000000 // (Slots * 17 // 10) < 52428800 else
       "max-size" if Files * Each * 1000000 // (Slots * 17 // 10) > 1073741824 else "split-waves")
    mistakes:
      - gives: '"split-waves"'
        when: Asked > 0 or "bounds" in vertex("Map 1").input.log[4]
        say: The slots gave the first aim, but the second line says that something replaced it.
      - gives: '"split-count"'
        when: Asked == 0
        say: Then a line would say `overridden by config`.
    why: vertex("Map 1").why

hints:
  look: The last line has the result. The second tells whether anything replaced the first aim.
  rule: >-
    `created` is the mappers, and `numOriginalSplits` the raw splits. `overridden` points to
    `split-count`, `bounds` to the limit that `Desired splitLength` crosses, and neither to the slots.
  solution: >-
    ${vertex("Map 1").input.rawSplits} raw splits became ${vertex("Map 1").parallelism} mappers.
    ${"The second line shows that split-count set the aim." if Asked else step(vertex("Map 1").why, "size-bounds").text}

debrief: Select Map 1 and open **Why this number?** to see the same story in plain words.
