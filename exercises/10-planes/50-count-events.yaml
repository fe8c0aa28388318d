version: 1
title: Count the events
covers: [validation-1]
needs: [scatter-gather, events]

parameters:
  - {name: S, first: 4, from: 2, to: 12}
  - {name: D, first: 3, from: 2, to: 9}
  - {name: t, first: 1, from: 0, to: D - 1}
require: [S != D, S * D != S + D]

scenario: |
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: B, parallelism: ${D}}
  edges:
    - {from: A, to: B, movement: scatter-gather}
mask:
  edges: [{from: A, to: B}]

prompt: >-
  A has ${S} tasks and B has ${D}, joined by scatter-gather. The job runs and nothing fails.
  Work out how many DataMovementEvents reach B.${t}.

questions:
  - id: ends
    ask: Count each end of the edge, and name the method that gives the count.
    table:
      columns: [Count, Method]
      rows:
        - text: Outputs of one task of A
          cells:
            - {id: outputs, number: {is: 'task("A", 0).outputSpecs[0].physicalEdgeCount'}}
            - id: outputs-method
              choice:
                options: &methods
                  - id: getNumDestinationConsumerTasks
                  - id: getNumDestinationTaskPhysicalInputs
                  - id: getNumSourceTaskPhysicalOutputs
                is: method(step(edge("A", "B").why, "outputs"))
        - text: Inputs of B.${t}
          cells:
            - {id: inputs, number: {is: 'task("B", t).inputSpecs[0].physicalEdgeCount'}}
            - {id: inputs-method, choice: {options: *methods, is: 'method(step(edge("A", "B").why, "inputs"))'}}
    worked: >-
      {"outputs": D, "outputs-method": "getNumSourceTaskPhysicalOutputs",
      "inputs": S, "inputs-method": "getNumDestinationTaskPhysicalInputs"}
    mistakes:
      - gives: '{"outputs": S, "inputs": D}'
        say: That is this vertex's own task count. Look at the other end of the edge.
      - gives: '{"outputs": S * D, "inputs": S * D}'
        say: That is the whole edge. Count for one task.
      - gives: '{"outputs": 1, "inputs": 1}'
        say: The edge is one *logical* input or output. Count the physical ones behind it.
      - gives: '{"outputs-method": "getNumDestinationTaskPhysicalInputs", "inputs-method": "getNumSourceTaskPhysicalOutputs"}'
        say: A method is named for the task that it describes, not for where its number comes from.
      - gives: '{"outputs-method": "getNumDestinationConsumerTasks", "inputs-method": "getNumDestinationConsumerTasks"}'
        say: That one counts the readers of a source task, and goes into no TaskSpec.
    why: '[step(edge("A", "B").why, rule) for rule in ["outputs", "inputs"]]'

  - id: total
    ask: How many events do all of B's tasks get together?
    number:
      is: run().edges[0].events
      unit: events
    worked: S * D
    mistakes:
      - gives: S
        say: That is one for each task of A, as when they travel packed. Count them unpacked, one for each partition.
      - gives: D
        say: That is what one task of A reports. Every task of A does so.
      - gives: S + D
        say: That adds the two counts. *Each* source has an event for *each* destination.
    why: '[step(edge("A", "B").why, "connections")]'

  - id: events
    ask: How many of those reach B.${t}?
    number:
      is: ran("B").tasks[t].events["A"]
      unit: events
    worked: S * D // D
    mistakes:
      - gives: S * D
        say: That is every event on the edge. B.${t} gets only those about partition ${t}.
      - gives: D
        say: That is how many events one source reports. We asked how many one destination gets.
      - gives: 1
        say: B.${t} reads only partition ${t}, but more than one task writes a partition ${t}.

hints:
  look: Start at one task of A, and count its partitions. Then ask which of them is meant for B.${t}.
  rule: >-
    Each source has one output for each destination, and each output has one event. A destination
    gets one event for each physical input, and it has one input for each source.
  solution: >-
    Each task of A has ${D} outputs (`getNumSourceTaskPhysicalOutputs`), and B.${t} has ${S} inputs
    (`getNumDestinationTaskPhysicalInputs`). In all there are
    ${S} × ${D} = ${S * D} events. B's ${D} tasks share them equally, so B.${t} gets
    ${S * D} ÷ ${D} = ${S}.

debrief: >-
  The engine ran the job, and B.${t} got ${ran("B").tasks[t].events["A"]} events, one for each
  input: ${task("B", t).inputSpecs[0].summary}.
