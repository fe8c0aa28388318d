name: How do the three movements differ?
vertices:
  - {name: Scan, parallelism: 3}
  - {name: Filter}  # takes its count from Scan
  - {name: Lookup, parallelism: 2}
  - {name: Join, parallelism: 4}
edges:
  # Task i feeds task i.
  - {from: Scan, to: Filter, movement: one-to-one}
  # Every task gets one partition from each.
  - {from: Filter, to: Join, movement: scatter-gather}
  # Every task gets everything.
  - {from: Lookup, to: Join, movement: broadcast}
