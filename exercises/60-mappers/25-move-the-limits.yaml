version: 1
title: 'Experiment 2: move the size limits'
needs: [splits, size-limits]

parameters:
  - {name: T, first: 5775556608, oneOf: [4200000000, 4800000000, 5400000000, 6000000000, 7200000000]}
  - {name: Least, first: 1073741824, oneOf: [20000000, 50000000, 250000000, 500000000]}
  - {name: Most, first: 1073741824, oneOf: [60000000, 70000000, 80000000, 1000000000]}
require: [Least <= Most, T // 59 > Most or T // 59 < Least or Least == 50000000]

scenario: |
  settings:
    tez.grouping.min-size: ${Least}
    tez.grouping.max-size: ${Most}
  cluster: {slots: 35, nodes: 4}
  inputs:
    - {name: passwords, size: ${T}, fileCount: 161}
  vertices:
    - {name: Map 1, input: passwords}
mask:
  vertices: [Map 1]

prompt: >-
  The table has ${T} bytes, and 35 slots give a desired count of 59. This time `min-size` is ${Least}
  bytes, and `max-size` is ${Most}.

questions:
  - id: limit
    ask: What decides the grouper's final desired count?
    choice:
      options:
        - {id: split-waves, text: 'The slots, since neither limit is crossed'}
        - {id: min-size, text: '`min-size`'}
        - {id: max-size, text: '`max-size`'}
      is: '[s.setting for s in vertex("Map 1").why if s.rule in ["desired", "size-bounds"] and "setting" in s][-1].split(".")[-1]'
    worked: '"max-size" if T // 59 > Most else "min-size" if T // 59 < Least else "split-waves"'
    mistakes:
      - {gives: '"max-size"', when: T // 59 <= Most, say: 'That acts only if the average of 59 groups is *above* it.'}
      - {gives: '"min-size"', when: T // 59 >= Least, say: 'That acts only if the average of 59 groups is *below* it.'}
      - {gives: '"split-waves"', when: T // 59 > Most or T // 59 < Least, say: 'Divide the bytes by 59, and compare again.'}

  - id: aim
    ask: What is that desired count?
    number: {is: 'step(vertex("Map 1").why, "groups").values[0].value', unit: groups}
    worked: T // Most + 1 if T // 59 > Most else T // Least + 1 if T // 59 < Least else 59
    mistakes:
      - {gives: T // Least, when: T // 59 < Least, say: 'After rounding down, the grouper adds 1, even if the division was exact.'}
      - {gives: T // Most, when: T // 59 > Most, say: 'After rounding down, the grouper adds 1, even if the division was exact.'}
      - {gives: 59, when: T // 59 > Most or T // 59 < Least, say: 'That is the desired count before the limits are checked.'}

  - id: length
    ask: And the length per group, rounded down?
    number: {is: 'step(vertex("Map 1").why, "group-limit").values[0].value', unit: bytes}
    worked: T // (T // Most + 1 if T // 59 > Most else T // Least + 1 if T // 59 < Least else 59)
    mistakes:
      - {gives: 'Least if T // 59 < Least else Most', say: 'A limit only sets the desired count. The length is then the bytes ÷ that desired count.'}
      - {gives: T // 59, when: T // 59 > Most or T // 59 < Least, say: 'That is the average for the first desired count. Divide by the final one.'}
    why: vertex("Map 1").why

hints:
  look: Divide the bytes by 59. Is that below the least, above the most, or between them?
  rule: If a limit is crossed, the desired count is bytes ÷ that limit, rounded down, plus 1. The length is bytes ÷ the desired count, rounded down.
  solution: >-
    59 groups would average ${T // 59} bytes, which is
    ${"above `max-size`" if T // 59 > Most else "below `min-size`" if T // 59 < Least else "within the limits"}.
    So the desired count is ${step(vertex("Map 1").why, "groups").values[0].value}, and ${T} ÷ that is
    ${step(vertex("Map 1").why, "group-limit").values[0].value} bytes.

debrief: >-
  These files make ${vertex("Map 1").parallelism} mappers. The real table, with both limits at 1 GiB,
  had a desired count of 6 and got 7. Notice that `min-size` is no promise: because of the plus 1, the length
  per group that it leads to is always a little *under* it.
