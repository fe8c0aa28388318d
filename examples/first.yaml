name: How many connections does one edge make?
vertices:
  - {name: A, parallelism: 3}
  - {name: B, parallelism: 2}
edges:
  - from: A
    to: B
    movement: scatter-gather
