name: How does a union reach a task?
# Select a task of Total: it has two
# InputSpecs and one GroupInputSpec, and
# reads one merged, sorted input.
inputs:
  - name: web
    format: csv
    text: |
      item,price
      map,12
      scarf,30
      goggles,45
  - name: store
    format: csv
    text: |
      item,price
      scarf,28
      map,14
vertices:
  - {name: Web, input: web}
  - {name: Store, input: store}
  - name: Total
    parallelism: 2
    operators:
      - aggregate: {by: [item], compute: [count, average(price)]}
    output: totals
groups:
  - {name: Sales, members: [Web, Store]}
edges:
  - {from: Sales, to: Total, movement: scatter-gather, key: [item]}
