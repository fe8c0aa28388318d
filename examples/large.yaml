name: What does 10,000 × 10,000 look like?
# Go to any task of Reduce to see its routes.
vertices:
  - {name: Map, parallelism: 10000}
  - {name: Reduce, parallelism: 10000}
edges:
  - from: Map
    to: Reduce
    movement: scatter-gather
