version: 1
title: Count partitions and inputs
covers: [reading-1]
needs: [scatter-gather]

parameters:
  - {name: S, first: 3, from: 2, to: 9}
  - {name: D, first: 2, from: 2, to: 9}
require: [S != D]

scenario: |
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: B, parallelism: ${D}}
  edges:
    - {from: A, to: B, movement: scatter-gather}
mask:
  edges: [{from: A, to: B}]

prompt: A has ${S} tasks and B has ${D}. A scatter-gather edge joins them.

questions:
  - id: outputs
    ask: How many partitions does each task of A write?
    number:
      is: task("A", 0).outputSpecs[0].physicalEdgeCount
      unit: partitions
    worked: D
    mistakes:
      - gives: S
        say: That is A's own task count. Whom does a source write each partition for?
      - gives: S * D
        say: That is all the partitions of all A's tasks. Count those of one task.
      - gives: 1
        say: One output would do if every reader wanted the same data. Here each wants its own part.
    why: '[step(edge("A", "B").why, "outputs")]'

  - id: outputs-method
    ask: Which method tells Tez that number?
    choice:
      options: &methods
        - id: getNumDestinationConsumerTasks
        - id: getNumDestinationTaskPhysicalInputs
        - id: getNumSourceTaskPhysicalOutputs
      is: method(step(edge("A", "B").why, "outputs"))
    worked: '"getNumSourceTaskPhysicalOutputs"'
    constant: true
    mistakes:
      - gives: '"getNumDestinationConsumerTasks"'
        say: On this edge it returns the same number, but it counts a task's readers, not what the task writes.
      - gives: '"getNumDestinationTaskPhysicalInputs"'
        say: A method is named for the task that it describes, not for where its number comes from. A is the source.

  - id: inputs
    ask: How many physical inputs does each task of B have?
    number:
      is: task("B", 0).inputSpecs[0].physicalEdgeCount
      unit: inputs
    worked: S
    mistakes:
      - gives: D
        say: That is B's own task count, and the outputs of one source. Whom does a destination collect from?
      - gives: S * D
        say: That is all the inputs of all B's tasks. Count those of one task.
      - gives: 1
        say: B has one *logical* input, the edge. Count the physical inputs behind it.
    why: '[step(edge("A", "B").why, "inputs")]'

  - id: inputs-method
    ask: Which method tells Tez that one?
    choice:
      options: *methods
      is: method(step(edge("A", "B").why, "inputs"))
    worked: '"getNumDestinationTaskPhysicalInputs"'
    constant: true
    mistakes:
      - gives: '"getNumDestinationConsumerTasks"'
        say: That one is asked about a source task, and counts its readers.
      - gives: '"getNumSourceTaskPhysicalOutputs"'
        say: A method is named for the task that it describes, not for where its number comes from. B is the destination.

hints:
  look: For each count, look at the vertex at the *other* end of the edge.
  rule: >-
    A source writes one partition for each destination task. A destination has one physical input
    for each source task. Each method is named for the task that it describes.
  solution: >-
    B has ${D} tasks, so each task of A writes ${D} partitions: `getNumSourceTaskPhysicalOutputs`.
    A has ${S} tasks, so each task of B has ${S} inputs: `getNumDestinationTaskPhysicalInputs`.

debrief: >-
  From either end, that makes ${edge("A", "B").connections} connections. The figure shows them now:
  select a task to see its TaskSpec.
