version: 1
title: Host
parameters:
  - {name: S, first: 3, from: 3, to: 9}
  - {name: D, first: 2, from: 2, to: 8}
require: [S != D]
scenario: |
  vertices: [{name: A, parallelism: ${S}, outputBytes: 1MB}, {name: B, parallelism: ${D}}]
  edges: [{from: A, to: B, movement: one-to-one}]
prompt: A has ${S} tasks and B has ${D}.
hints: {look: Look at the edge., rule: Count its ends., solution: 'A has ${S} tasks.'}
questions:
  …
