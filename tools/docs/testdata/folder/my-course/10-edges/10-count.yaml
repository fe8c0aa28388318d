version: 1
title: Count the connections
parameters:
  - {name: S, first: 3, from: 2, to: 9}
  - {name: D, first: 2, oneOf: [2, 4, 8]}
require: [S * D != S + D]
scenario: |
  vertices: [{name: A, parallelism: ${S}}, {name: B, parallelism: ${D}}]
  edges: [{from: A, to: B, movement: scatter-gather}]
mask:
  edges: [{from: A, to: B}]
prompt: A has ${S} tasks and B has ${D}.
questions:
  - id: connections
    ask: How many connections does the edge make?
    number:
      is: edge("A", "B").connections
    worked: S * D
    mistakes:
      - {gives: S + D, say: That adds the two counts.}
    why: edge("A", "B").why
hints:
  look: Count the wires that leave A.0.
  rule: Every source is connected to every destination.
  solution: ${S} × ${D} = ${S * D}.
