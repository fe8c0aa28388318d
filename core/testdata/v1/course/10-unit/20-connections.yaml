version: 1
title: Count the connections
needs: [lesson]
parameters:
  - {name: S, first: 3, from: 2, to: 6}
  - {name: D, first: 2, oneOf: [2, 4, 8]}
functions: |
  def product(a, b):
      return a * b
require: [S * D != S + D, S != D]
scenario: |
  vertices: [{name: A, parallelism: ${S}}, {name: B, parallelism: ${D}}]
  edges: [{from: A, to: B, movement: scatter-gather}]
prompt: A has ${S} tasks and B has ${D}.
questions:
  - id: connections
    ask: How many connections does the edge make?
    number: {is: 'edge("A", "B").connections', unit: connections}
    worked: product(S, D)
    mistakes:
      - {gives: S + D, say: That adds the two counts.}
    why: edge("A", "B").why
  - id: ends
    ask: Count each end of the edge.
    table:
      columns: [Count]
      rows:
        - text: Outputs of A.0
          cells: [{id: outputs, number: {is: 'task("A", 0).outputSpecs[0].physicalEdgeCount'}}]
        - text: Inputs of B.0
          cells: [{id: inputs, number: {is: 'task("B", 0).inputSpecs[0].physicalEdgeCount'}}]
    worked: '{"outputs": D, "inputs": S}'
  - id: larger
    ask: Which vertex has more tasks?
    choice:
      is: '"a" if vertex("A").parallelism > vertex("B").parallelism else "b"'
      options: [{id: a, text: A}, {id: b, text: B}]
    worked: '"a" if S > D else "b"'
  - id: readers
    ask: Which tasks read from A.0?
    pick:
      tasks: [B]
      is: task_names("B", [d for s, _, d, _ in links("A", "B") if s == 0])
    worked: task_names("B", range(D))
hints:
  look: Count the wires that leave A.0.
  rule: Every source is connected to every destination.
  solution: ${S} × ${D} = ${S * D}.
debrief: Connections grow with both ends.
