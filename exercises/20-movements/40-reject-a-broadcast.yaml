version: 1
title: Turn down a broadcast
covers: [validation-3]
needs: [scatter-gather, broadcast, bytes-on-an-edge]

parameters:
  - {name: S, first: 500, oneOf: [40, 50, 80, 100, 200]}
  - {name: D, first: 500, oneOf: [30, 60, 75, 120, 150]}
  - {name: M, first: 1, oneOf: [1, 2, 4, 10]}

scenario: |
  vertices:
    - {name: Lookup, parallelism: ${S}, outputBytes: ${M}MiB}
    - {name: Join, parallelism: ${D}}
  edges:
    - {from: Lookup, to: Join, movement: broadcast}
mask:
  edges: [{from: Lookup, to: Join}]

prompt: >-
  A colleague wants to broadcast Lookup, which has ${S} tasks, to the ${D} tasks of Join: "each task
  writes only ${M} MiB". Get the numbers, and then write your reply.

questions:
  - id: ends
    ask: Count each end of the broadcast edge, and name the method that gives the count.
    table:
      columns: [Count, Method]
      rows:
        - text: Outputs of Lookup.0
          cells:
            - {id: outputs, number: {is: 'task("Lookup", 0).outputSpecs[0].physicalEdgeCount'}}
            - id: outputs-method
              choice:
                options: &methods
                  - id: getNumDestinationConsumerTasks
                  - id: getNumDestinationTaskPhysicalInputs
                  - id: getNumSourceTaskPhysicalOutputs
                is: method(step(edge("Lookup", "Join").why, "outputs"))
        - text: Inputs of Join.0
          cells:
            - {id: inputs, number: {is: 'task("Join", 0).inputSpecs[0].physicalEdgeCount'}}
            - {id: inputs-method, choice: {options: *methods, is: 'method(step(edge("Lookup", "Join").why, "inputs"))'}}
        - text: Tasks that read from Lookup.0
          cells:
            - {id: readers, number: {is: 'task("Lookup", 0).outputSpecs[0].consumers'}}
            - {id: readers-method, choice: {options: *methods, is: 'method(step(edge("Lookup", "Join").why, "amplification"))'}}
    worked: >-
      {"outputs": 1, "outputs-method": "getNumSourceTaskPhysicalOutputs",
      "inputs": S, "inputs-method": "getNumDestinationTaskPhysicalInputs",
      "readers": D, "readers-method": "getNumDestinationConsumerTasks"}
    mistakes:
      - gives: '{"outputs": D}'
        say: That is scatter-gather's rule. A broadcast source does not write a copy for each reader.
      - gives: '{"inputs": 1}'
        say: Each source has one output, but a destination reads that of every source.
      - gives: '{"inputs": D, "readers": S}'
        when: S != D
        say: That is this vertex's own task count. Look at the other end of the edge.
      - gives: '{"inputs": S * D, "readers": S * D}'
        say: That is the whole edge. Count for one task.
      - gives: '{"outputs-method": "getNumDestinationConsumerTasks", "readers-method": "getNumSourceTaskPhysicalOutputs"}'
        say: What a task writes and who reads it are two questions. On a broadcast edge their answers differ.
      - gives: '{"inputs-method": "getNumDestinationConsumerTasks"}'
        say: In spite of its name, that one is asked about a source task.

  - id: costs
    ask: Compare it with scatter-gather between the same vertices.
    table:
      columns: [Broadcast, Scatter-gather]
      rows:
        - text: Connections
          cells:
            - {id: wires, number: {is: 'run().edges[0].connections'}}
            - id: shuffled-wires
              number: {is: 'ask("run", text = swap("broadcast", "scatter-gather")).edges[0].connections'}
        - text: Copies of each byte
          cells:
            - {id: copies, number: {is: 'run().edges[0].amplification'}}
            - id: shuffled-copies
              number: {is: 'ask("run", text = swap("broadcast", "scatter-gather")).edges[0].amplification'}
        - text: MiB read in all
          cells:
            - {id: read, number: {unit: MiB, is: 'run().edges[0].read.bytes >> 20'}}
            - id: shuffled-read
              number: {unit: MiB, is: 'ask("run", text = swap("broadcast", "scatter-gather")).edges[0].read.bytes >> 20'}
    worked: >-
      {"wires": S * D, "shuffled-wires": S * D, "copies": D, "shuffled-copies": 1,
      "read": S * M * D, "shuffled-read": S * M}
    mistakes:
      - gives: '{"copies": S * D}'
        say: >-
          Sources × destinations is often called the amplification, and if you read that, you read it
          right. But it counts connections, and one byte travels only on those of the task that wrote it.
      - gives: '{"shuffled-wires": S}'
        say: Scatter-gather saves no connections. Each source still has a partition for each destination.
      - gives: '{"shuffled-copies": D}'
        say: A source does reach every task, but with a different slice for each.
      - gives: '{"read": S * M}'
        say: That is what Lookup writes, and what *one* task of Join reads.
      - gives: '{"read": S * M * S * D}'
        say: That multiplies all the data by all the connections. One connection carries one task's output.
    why: edge("Lookup", "Join").why

  - id: reply
    ask: Turn the idea down in a paragraph, with the factor that matters.
    paragraph:
      model: >-
        Lookup is small for each task, but every task of Join would read all ${S} outputs, which is
        ${S * M} MiB. With ${D} readers, each byte moves ${D} times: ${S * M * D} MiB in all, and
        more with each task that we add. Scatter-gather has the same ${S * D} connections, but moves
        each byte once. Let us shuffle both tables by the join key, or first cut Lookup down to
        something that is small as a whole.

hints:
  look: Work out what one task of Join reads under each movement. Then count the tasks of Join.
  rule: >-
    Both movements connect every source to every destination. Broadcast delivers each byte to every
    destination, and scatter-gather to one.
  solution: >-
    Lookup.0 has 1 output (`getNumSourceTaskPhysicalOutputs`) with ${D} readers
    (`getNumDestinationConsumerTasks`), and Join.0 has ${S} inputs (`getNumDestinationTaskPhysicalInputs`).
    Either edge has ${S} × ${D} = ${S * D} connections. Lookup writes ${S} × ${M} = ${S * M} MiB.
    Scatter-gather delivers that once, and broadcast ${D} times: ${S * M * D} MiB.

debrief: >-
  The factor is ${D}, and ${S * D} is the number of connections. To tell them apart, show the text,
  halve Lookup's tasks, double its `outputBytes` and press **Run**. The connections halve, and the bytes read stay.
