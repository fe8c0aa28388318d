version: 1
title: Where did its data come from?
needs: [scatter-gather, one-to-one]

parameters:
  - {name: S, first: 3, from: 2, to: 5}
  - {name: D, first: 4, from: 3, to: 6}
  - {name: t, first: 2, from: 1, to: D - 1}
require: [S != D]

scenario: |
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: B, parallelism: ${D}}
    - {name: C, parallelism: ${D}}
  edges:
    - {from: A, to: B, movement: scatter-gather}
    - {from: B, to: C, movement: one-to-one}
mask:
  edges: [{from: A, to: B}, {from: B, to: C}]

prompt: A feeds B by scatter-gather, and B feeds C one-to-one. C.${t} has found a bad record.

questions:
  - id: suspects
    ask: Pick every task of A and of B that the record may have passed through.
    pick:
      tasks: [A, B]
      is: >-
        [name for b, _, c, _ in links("B", "C") if c == t
        for name in task_names("B", [b]) + task_names("A", [a for a, _, reader, _ in links("A", "B") if reader == b])]
    worked: task_names("A", range(S)) + task_names("B", [t])
    mistakes:
      - gives: task_names("A", range(S)) + task_names("B", range(D))
        say: That would hold if both edges were scatter-gather. How many tasks does C.${t} read from?
      - gives: task_names("A", [t]) + task_names("B", [t])
        when: t < S
        say: That would hold if both edges were one-to-one. Whom does B.${t} collect from?
      - gives: task_names("B", [t])
        say: That is the last step. Now go back over the first edge too.

  - id: counts
    ask: Count on the one-to-one edge.
    table:
      columns: [Count]
      rows:
        - text: Physical inputs of C.${t}
          cells: [{id: inputs, number: {is: 'task("C", t).inputSpecs[0].physicalEdgeCount'}}]
        - text: Connections from B to C
          cells: [{id: connections, number: {is: 'edge("B", "C").connections'}}]
    worked: '{"inputs": 1, "connections": D}'
    mistakes:
      - gives: '{"inputs": D, "connections": D * D}'
        say: That is scatter-gather's rule. Here each task has one partner.
      - gives: '{"connections": 1}'
        say: That is the connections of one task. Count every pair.
    why: edge("B", "C").why

hints:
  look: Work backwards from C.${t}, one edge at a time.
  rule: A one-to-one destination reads only the source with its own number. A scatter-gather destination reads every source.
  solution: >-
    C.${t} has 1 input, from B.${t}, which reads all ${S} tasks of A. B and C make ${D} pairs, so
    there are ${D} connections.

debrief: Your picks are ringed. Select C.${t}, and then B.${t}, to see the wires that lead to them.
