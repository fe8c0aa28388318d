name: How many tasks does a cross join get?
# Pairs has no parallelism: its manager
# counts the records first. Run it, then
# make Colours smaller.
cluster: {slots: 8}
vertices:
  - {name: Shirts, parallelism: 4, outputRecords: 1600}
  - {name: Colours, parallelism: 2, outputRecords: 1100}
  - {name: Pairs, manager: fair-cartesian}
edges:
  - {from: Shirts, to: Pairs, movement: custom}
  - {from: Colours, to: Pairs, movement: custom}
