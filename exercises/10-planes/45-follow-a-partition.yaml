version: 1
title: Follow a partition
needs: [scatter-gather, events]

parameters:
  - {name: S, first: 3, from: 3, to: 5}
  - {name: D, first: 4, from: 3, to: 5}
  - {name: p, first: 2, from: 1, to: D - 1}
  - {name: s, first: 1, from: 0, to: S - 1}
require: [s != p]

scenario: |
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: B, parallelism: ${D}}
  edges:
    - {from: A, to: B, movement: scatter-gather}
mask:
  edges: [{from: A, to: B}]

prompt: A has ${S} tasks and B has ${D}, joined by scatter-gather. The connections are hidden.

questions:
  - id: routes
    ask: Draw every connection that carries a partition numbered ${p}.
    pick:
      routes: {from: A, to: B}
      is: route_names("A", "B", [(a, b) for a, output, b, _ in links("A", "B") if output == p])
    worked: route_names("A", "B", [(a, p) for a in range(S)])
    mistakes:
      - gives: route_names("A", "B", [(p, b) for b in range(D)])
        when: p < S
        say: That is everything that A.${p} writes. A partition is numbered for its reader, not for its writer.
      - gives: route_names("A", "B", [(p, p)])
        when: p < S
        say: That is one of them. But A.${p} is not the only task that writes a partition ${p}.
      - gives: route_names("A", "B", [(a, p - 1) for a in range(S)])
        say: The shape is right. Partitions count from zero, as tasks do.
      - gives: route_names("A", "B", [(a, b) for a in range(S) for b in range(D)])
        say: That is the whole edge. Each of those connections carries just one partition.

  - id: input
    ask: A.${s} reports its partition ${p}. Which of the reader's inputs does that event fill?
    number:
      is: '[i for a, output, _, i in links("A", "B") if (a, output) == (s, p)][0]'
    worked: s
    mistakes:
      - gives: p
        say: All this reader's events are about partition ${p}, so that number cannot tell its inputs apart.
    why: edge("A", "B").why

hints:
  look: Ask two things. Who writes a partition ${p}, and who reads one?
  rule: >-
    Every source writes every partition. Partition n goes to destination n, where it fills the input
    that has its source's number.
  solution: Each task from A.0 to A.${S - 1} sends its partition ${p} to B.${p}. That of A.${s} fills input ${s}.

debrief: >-
  Your routes are dashed over the real ones. Select B.${p}: the squares on its wires are output
  numbers, and the circles are input numbers.
