version: 1
title: 'Experiment 1: change nothing'
needs: [splits]

parameters:
  - {name: Slots, first: 35, from: 12, to: 36}
  - {name: T, first: 5775556608, oneOf: [3600000000, 4200000000, 4800000000, 5400000000, 6000000000, 7200000000]}
  - {name: Files, first: 161, from: 110, to: 170}
require: [Slots % 10 != 0]

scenario: |
  cluster: {slots: ${Slots}, nodes: 4}
  inputs:
    - {name: passwords, size: ${T}, fileCount: ${Files}}
  vertices:
    - {name: Map 1, input: passwords}
mask:
  vertices: [Map 1]

prompt: >-
  Hive counts the rows of a table of ${T} bytes in ${Files} files. The cluster has ${Slots} slots, and
  every setting has its default. A calculator will help.

questions:
  - id: desired
    ask: What desired count is the grouper given?
    number: {is: vertex("Map 1").input.desired, unit: groups}
    worked: Slots * 17 // 10
    mistakes:
      - {gives: Slots, say: 'That fills the slots once. Hive aims for more than one wave of tasks.'}
      - {gives: Slots * 17 // 10 + 1, say: 'Nearly. The product is rounded down.'}
      - {gives: Files, say: 'That is one for each file. The desired count comes from the cluster, not the table.'}

  - id: length
    ask: What is the length per group, rounded down?
    number: {is: 'step(vertex("Map 1").why, "group-limit").values[0].value', unit: bytes}
    worked: T // (Slots * 17 // 10)
    mistakes:
      - {gives: T // Files, say: 'That is the average file. A group may hold several.'}
      - {gives: T // Slots, say: 'That divides by the slots. Divide by the desired count.'}
      - {gives: T // (Slots * 17 // 10) + 1, say: 'One byte too many. Round down.'}
    why: vertex("Map 1").why

hints:
  look: Start from the slots. The files play no part in either answer.
  rule: The desired count is slots × 1.7. The length per group is the bytes ÷ that count. Both are rounded down.
  solution: >-
    ${Slots} × 1.7 rounds down to ${Slots * 17 // 10}, and ${T} ÷ ${Slots * 17 // 10} to
    ${T // (Slots * 17 // 10)} bytes.

debrief: >-
  A desired count is not a result: these files make ${vertex("Map 1").parallelism} mappers. A real table of
  5,775,556,608 bytes in 161 files, with a desired count of 59, got 69. Nobody could have worked that out from
  the totals, because it depends on each file's size and on which machines hold it. Here the files
  are all of one size. The example “Why 69 mappers?” has uneven ones that give 69.
