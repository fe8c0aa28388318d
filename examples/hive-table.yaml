name: How many mappers will my table get?
# Describe your table. Then try size: 10GB,
# where the slots decide, and size: 1GB,
# where min-size does.
cluster: {slots: 40, nodes: 10, racks: 2}
inputs:
  - {name: events, fileCount: 200, size: 100GB, seed: 1}
vertices:
  - {name: Map 1, input: events}
