name: How does a union reach a task?
# Select a task of Count: it has two InputSpecs and one GroupInputSpec.
vertices:
  - {name: Web, parallelism: 3}
  - {name: Store, parallelism: 2}
  - {name: Count, parallelism: 2}
groups:
  - {name: Sales, members: [Web, Store]}
edges:
  - {from: Sales, to: Count, movement: scatter-gather}
