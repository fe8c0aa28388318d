…
  - {name: A, parallelism: 2}
  - {name: B, parallelism: 2}
edges: [{from: A, to: X, movement: custom}, {from: B, to: X, movement: custom}]
