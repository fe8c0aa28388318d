name: Does my router deliver every record?
# The ids 1 to 30 lie in 5 sorted ranges,
# and are to end up in 3. Records take the
# routes that the script gives: break it,
# and run again.
inputs:
  - {name: numbers, generate: {records: 30}}
vertices:
  - name: Read
    input: numbers
    operators: [{select: [id]}]
  - {name: Sorted, parallelism: 5}
  - {name: Merge, parallelism: 3, output: merged}
edges:
  - from: Read
    to: Sorted
    movement: scatter-gather
    partition: {script: (r.id - 1) * outputs // 30}
  - from: Sorted
    to: Merge
    movement: custom
    key: [id]
    sorted: true
    # The record's task, counted from this source's first reader.
    partition:
      script: (r.id - 1) * destinations // 30 - source * destinations // sources
    router:
      script: |
        # Which of m equal shares overlap share i of n?
        def overlap(i, n, m):
            return range(i * m // n, ((i + 1) * m - 1) // n + 1)

        def outputs(edge, source):
            return len(overlap(source, edge.sources, edge.destinations))

        def inputs(edge, destination):
            return len(overlap(destination, edge.destinations, edge.sources))

        def route(edge, source, output, destination):
            if overlap(source, edge.sources, edge.destinations)[output] == destination:
                return source - destination * edge.sources // edge.destinations
            return None
