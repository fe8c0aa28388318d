version: 1
title: A range-partitioned merge
covers: [validation-5]
needs: [writing-a-router, keys-and-outputs]

parameters:
  - {name: S, first: 5, from: 4, to: 7}
  - {name: K, first: 3, from: 3, to: 6}
require: [S != K]

scenario: |
  edges:
    - from: Sorted
      to: Merge
      movement: custom
      router:
        script: |
          def outputs(edge, source):
              return 1

          def inputs(edge, destination):
              return 1

          def route(edge, source, output, destination):
              return 0 if source == destination else None

          def blame(edge, destination, input):
              return destination
      partition:
        script: |
          def partition(r, source, outputs):
              return 0
    # The rest is locked. Sorted.i gets the 60 keys from 60 × i on.
    - from: Load
      to: Sorted
      movement: scatter-gather
      partition: {script: r.key // 60}
  vertices:
    - name: Load
      input: keys
      operators: [{map: '{"key": r.id - 1}', columns: [key]}]
    - {name: Sorted, parallelism: ${S}}
    - {name: Merge, parallelism: ${K}, output: merged}
  inputs:
    - {name: keys, generate: {records: ${60 * S}}}
  faults:
    - {vertex: Sorted, task: ${S - 1}, loseOutput: true}

prompt: >-
  Task i of Sorted holds the keys `r.key` from i × R to (i + 1) × R − 1, where R = 60. The K
  tasks of Merge are to share all the keys, in order. Here there are S = ${S} sources and K = ${K}, but
  your design is run with K below, equal to and above S, and with no factor in common with it. The starter
  copes only with K = S. To try another K, press + or − on Merge in the figure.

functions: |
  def sized(sources, destinations):
      return put(
          "vertices/Sorted/parallelism", sources,
          "vertices/Merge/parallelism", destinations,
          "inputs/keys/generate/records", 60 * sources,
          "faults/Sorted.%d/task" % (written("vertices/Sorted/parallelism") - 1), sources - 1,
      )

  # Where keys go is judged without the fault, so that wrong blame fails only its own goal.
  def shares(s, k):
      text = put("faults/Sorted.%d/loseOutput" % (s - 1), False)
      if ask("run", text = text).state != "SUCCEEDED":
          return None
      pages = [ask("records", text = text, vertex = "Merge", task = d, window = {"first": 0, "count": 1000}) for d in range(k)]
      return [sorted([int(row[0]) for row in page.written.rows]) for page in pages]

  def miscounted(s, k):
      held = shares(s, k)
      if held == None:
          return problem()
      times = [0] * (60 * s)
      for keys in held:
          for key in keys:
              times[key] += 1
      for key, n in enumerate(times):
          if n != 1:
              return "Key %d, of Sorted.%d, %s." % (key, key // 60, "arrives %d times" % n if n else "never arrives")
      return ""

  def misplaced(s, k):
      held = shares(s, k)
      if held == None:
          return problem()
      for d, keys in enumerate(held):
          if abs(len(keys) * k - 60 * s) > 6 * s:
              return "Merge.%d gets %s, and an equal share is %d." % (d, count(len(keys), "key"), 60 * s // k)
          if d > 0 and keys[0] < held[d - 1][-1]:
              return "Merge.%d has key %d, but Merge.%d has %d." % (d - 1, held[d - 1][-1], d, keys[0])
      return ""

  def misblamed(s):
      for d in plan().diagnostics:
          if d.code == "wrong-blame":
              return d.message
      if not succeeds():
          return problem()
      if [t.attempts for t in ran("Sorted").tasks] != [1] * (s - 1) + [2]:
          return "Sorted.%d loses its output, so it, and no other task, should run again." % (s - 1)
      return ""

  def par(s, k):
      return s + k - max([n for n in range(1, s + 1) if s % n == 0 and k % n == 0])

  def design(place = "source - writers(edge, destination)[0]",
             blamed = "writers(edge, destination)[input]",
             output = "share - source * destinations // sources"):
      return swap(
          "def outputs(edge, source):\n            return 1",
          "\n        ".join([
              "# Which of m equal shares overlap share i of n?",
              "def overlap(i, n, m):",
              "    return range(i * m // n, ((i + 1) * m - 1) // n + 1)",
              "def readers(edge, source):",
              "    return overlap(source, edge.sources, edge.destinations)",
              "def writers(edge, destination):",
              "    return overlap(destination, edge.destinations, edge.sources)",
              "def outputs(edge, source):",
              "    return len(readers(edge, source))",
          ]),
          "destination):\n            return 1",
          "destination):\n            return len(writers(edge, destination))",
          "return 0 if source == destination else None",
          "if readers(edge, source)[output] == destination:\n                return " + place,
          "return destination", "return " + blamed,
          "outputs):\n            return 0",
          "outputs):\n            share = r.key * destinations // (60 * sources)\n            return " + output,
      )

questions:
  - id: merge
    ask: Write the edge manager (`router`) and the partitioner of the edge from Sorted to Merge.
    edit:
      mayChange: [edges/Sorted->Merge/router/script, edges/Sorted->Merge/partition/script, vertices/Merge/parallelism]
      cases:
        each: >-
          sorted([(2, 1), (1, 2), (2, 2), (3, 2), (2, 3), (4, 2), (3, 5), (5, 3)] + ([] if (S, K) == (5, 3) else [(S, K)]),
          key = lambda c: c[0] + c[1])
        patch: sized(*case)
        text: "The smallest case that fails is S = ${case[0]}, K = ${case[1]}."
      goals:
        - text: Every record arrives exactly once
          holds: not miscounted(*case)
          cause: ${miscounted(*case)}
          praise: >-
            Your design makes ${edge("Sorted", "Merge").connections} connections here. Par, the fewest
            possible, is ${par(S, vertex("Merge").parallelism)}.
        - text: The tasks of Merge hold ascending key ranges, each within a tenth of an equal share
          holds: not misplaced(*case)
          cause: ${misplaced(*case)}
        - text: A lost input reruns the source that fed it
          holds: not misblamed(case[0])
          cause: ${misblamed(case[0])}
    worked: design()
    mistakes:
      - gives: design(output = "share")
        say: That is the index of the destination. A source numbers its own outputs from 0, wherever they go.
      - gives: design(blamed = "input")
        say: An input's number is a source's only if the task reads from Sorted.0 on.
      - gives: design(place = "source")
        say: A destination numbers its inputs from 0, even if its first source is not Sorted.0.
    why: edge("Sorted", "Merge").why

hints:
  look: >-
    Draw the keys as one line. Cut it into S equal pieces from above, and K from below. A connection is
    needed only where two pieces overlap. To begin with, you may connect everything to everything.
  rule: >-
    Key k belongs to destination `k * K // (60 * S)`. Source i overlaps the destinations from
    `i * K // S` to `((i + 1) * K - 1) // S`. Swap S and K, and that gives a destination's sources.
  solution: Each task has one port for each piece that it overlaps, and numbers them from the first.

debrief: >-
  Scatter-gather with a range partitioner is correct too, but makes S × K connections, most of which
  carry nothing. Joining only the pieces that overlap takes S + K − gcd(S, K). In Tez, your four functions are
  `getNumSourceTaskPhysicalOutputs`, `getNumDestinationTaskPhysicalInputs`,
  `routeDataMovementEventToDestination` and `routeInputErrorEventToSource`.
