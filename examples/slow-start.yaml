name: Why do reducers start before the mappers finish?
# Run it. Reduce takes the slots that the
# last wave of Map leaves free, and waits
# there.
cluster: {slots: 6}
vertices:
  - {name: Map, parallelism: 8, outputBytes: 300MB}
  - {name: Reduce, parallelism: 4}
edges:
  - {from: Map, to: Reduce, movement: scatter-gather}
