vertices:
  - {name: A, parallelism: 3}
  - {name: B, parallelism: 2}
edges:
  - {from: A, to: B, movement: one-to-one}
