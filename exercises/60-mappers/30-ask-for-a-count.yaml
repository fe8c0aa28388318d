version: 1
title: 'Experiment 3: ask for a count'
needs: [splits, size-limits]

parameters:
  - {name: T, first: 5775556608, oneOf: [4200000000, 4800000000, 5400000000, 6000000000, 7200000000]}
  - {name: K, first: 13, oneOf: [2, 3, 10, 12, 15, 20, 24, 30]}

scenario: |
  settings:
    tez.grouping.split-count: ${K}
  cluster: {slots: 35, nodes: 4}
  inputs:
    - {name: passwords, size: ${T}, fileCount: 161}
  vertices:
    - {name: Map 1, input: passwords}
mask:
  vertices: [Map 1]

prompt: >-
  The table has ${T} bytes, and the cluster 35 slots. The size limits have their defaults, 50 MiB and
  1 GiB, and `tez.grouping.split-count` is ${K}.

questions:
  - id: length
    ask: What is the length per group, rounded down?
    number: {is: 'step(vertex("Map 1").why, "group-limit").values[0].value', unit: bytes}
    worked: T // K
    mistakes:
      - {gives: T // 59, say: 'That goes by the slots, and `split-count` overrides them.'}
      - {gives: T // (K + 1), say: 'The plus 1 belongs to the size limits. A `split-count` is taken as it is.'}
      - {gives: 1073741824, say: 'With a `split-count`, the size limits are not looked at.'}

  - id: both
    ask: You now set `min-size` to 1 GiB as well. What is the grouper's desired count?
    number:
      is: step(ask("plan", text = put("settings/tez.grouping.min-size", "1GiB")).vertices[0].why, "groups").values[0].value
      unit: groups
    worked: K
    mistakes:
      - {gives: T // 1073741824 + 1, say: 'That is what `min-size` would give alone. Which of the two settings wins?'}
    why: vertex("Map 1").why

hints:
  look: Of the slots, the limits and `split-count`, which has the last word?
  rule: A `split-count` above 0 is the desired count, whatever the limits say. The length is bytes ÷ the desired count, rounded down.
  solution: ${T} ÷ ${K} rounds down to ${T // K} bytes. The desired count stays ${K}, whatever `min-size` is.

debrief: >-
  You asked for ${K}, and these files make ${vertex("Map 1").parallelism}. The real table, asked for 13,
  got 15. Even `split-count` is only a desired count, and the next lesson shows why.
