name: How do 5 sorted ranges merge into 3?
# A router of your own. Each task of Sorted
# holds a fifth of the keys, and each task
# of Merge is to get a third. Change either
# count, or break the script: the checker
# gives the smallest case that goes wrong.
vertices:
  - {name: Sorted, parallelism: 5, outputBytes: 60MB}
  - {name: Merge, parallelism: 3}
edges:
  - from: Sorted
    to: Merge
    movement: custom
    router:
      script: |
        # Which of m equal shares overlap share i of n?
        def overlap(i, n, m):
            return range(i * m // n, ((i + 1) * m - 1) // n + 1)

        def readers(edge, source):
            return overlap(source, edge.sources, edge.destinations)

        def writers(edge, destination):
            return overlap(destination, edge.destinations, edge.sources)

        def outputs(edge, source):
            return len(readers(edge, source))

        def inputs(edge, destination):
            return len(writers(edge, destination))

        def route(edge, source, output, destination):
            if readers(edge, source)[output] == destination:
                return source - writers(edge, destination)[0]
            return None

        def blame(edge, destination, input):
            return writers(edge, destination)[input]
