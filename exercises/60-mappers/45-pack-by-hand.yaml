version: 1
title: Be the grouper
needs: [size-limits, packing]

parameters:
  - {name: A, first: 120, oneOf: [110, 120, 140, 160]}
  - {name: B, first: 90, oneOf: [80, 90, 100]}
  - {name: C, first: 70, oneOf: [60, 70]}
  - {name: D, first: 50, oneOf: [40, 50]}
  - {name: E, first: 30, oneOf: [20, 30]}
  - {name: K, first: 4, from: 2, to: 5}
require: [(A + B + 2 * C + D + 2 * E + 20) % K == 0]

scenario: |
  settings:
    tez.grouping.split-count: ${K}
  inputs:
    - name: orders
      hosts: 1
      splittable: false
      files: [${", ".join(["%dMB" % n for n in [A, B, C, C, D, E, E, 20]])}]
  vertices:
    - {name: Map 1, input: orders}
mask:
  vertices: [Map 1]

prompt: >-
  One host stores eight raw splits, of ${A}, ${B}, ${C}, ${C}, ${D}, ${E}, ${E} and 20 MB. That is
  ${A + B + 2 * C + D + 2 * E + 20} MB in all, and `split-count` is ${K}.

questions:
  - id: length
    ask: What is the length per group, in MB?
    number: {is: 'step(vertex("Map 1").why, "group-limit").values[0].value // 1000000', unit: MB}
    worked: (A + B + 2 * C + D + 2 * E + 20) // K
    mistakes:
      - {gives: (A + B + 2 * C + D + 2 * E + 20) // K * 1000000, say: 'That is right in bytes. Give it in MB.'}

  - id: mappers
    ask: Pack the splits. How many mappers are there?
    number: {is: vertex("Map 1").parallelism, unit: mappers}
    worked: |-
      len([
        groups
        for groups in [[]]
        for size in [A, B, C, C, D, E, E, 20]
        for fits in [len(groups) > 0 and groups[-1] + size <= (A + B + 2 * C + D + 2 * E + 20) // K]
        if groups.append(groups.pop() + size if fits else size) or not fits
      ])
    mistakes:
      - gives: K
        when: vertex("Map 1").parallelism != K
        say: That is the desired count. A group stops at the first split that does not fit, even with room left.
      - {gives: 8, say: 'That is one for each split. Some of them fit into a group together.'}
    why: vertex("Map 1").why

hints:
  look: Go along the list with a running total. Start a new group whenever the next split would take it over the length.
  rule: A group takes at least one split, may reach the length exactly, and never skips ahead.
  solution: >-
    The length is ${(A + B + 2 * C + D + 2 * E + 20) // K} MB. The groups are
    ${"; ".join([" + ".join([str(s.length // 1000000) for s in g.splits]) for g in ask("splits", text = scenario(), vertex = "Map 1", each = 8).groups])}.
    That makes ${vertex("Map 1").parallelism} mappers.

debrief: >-
  The figure shows the room left in each group. You could do this by hand because you saw every
  split and its host. For a real table you see neither, so you read the count in the log.
