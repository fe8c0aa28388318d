version: 1
title: What a broadcast costs
covers: [reading-3]
needs: [scatter-gather, broadcast]

parameters:
  - {name: S, first: 500, oneOf: [20, 30, 40, 50, 80, 100, 200, 250, 400]}
  - {name: D, first: 500, oneOf: [25, 60, 75, 120, 150, 300, 500, 600, 1000]}

scenario: |
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: B, parallelism: ${D}}
  edges:
    - {from: A, to: B, movement: broadcast}
mask:
  edges: [{from: A, to: B}]

prompt: A has S = ${S} tasks, and broadcasts to B, which has D = ${D}.

questions:
  - id: ends
    ask: Count each end of the broadcast edge, and name the method that gives the count.
    table:
      columns: [Count, Method]
      rows:
        - text: Outputs of A.0
          cells:
            - {id: outputs, number: {is: 'task("A", 0).outputSpecs[0].physicalEdgeCount'}}
            - id: outputs-method
              choice:
                options: &methods
                  - id: getNumDestinationConsumerTasks
                  - id: getNumDestinationTaskPhysicalInputs
                  - id: getNumSourceTaskPhysicalOutputs
                is: method(step(edge("A", "B").why, "outputs"))
        - text: Inputs of B.0
          cells:
            - {id: inputs, number: {is: 'task("B", 0).inputSpecs[0].physicalEdgeCount'}}
            - {id: inputs-method, choice: {options: *methods, is: 'method(step(edge("A", "B").why, "inputs"))'}}
        - text: Tasks that read from A.0
          cells:
            - {id: readers, number: {is: 'task("A", 0).outputSpecs[0].consumers'}}
            - {id: readers-method, choice: {options: *methods, is: 'method(step(edge("A", "B").why, "amplification"))'}}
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

  - id: connections
    ask: How many connections does the edge make?
    number:
      is: edge("A", "B").connections
      unit: connections
    worked: S * D
    mistakes:
      - gives: D
        say: That is the connections of one task. Count those of all the tasks at that end.
      - gives: S
        when: S != D
        say: That is one for each output. But each output has a connection to every task that reads it.
      - gives: S + D
        say: That adds the two counts. *Each* source is connected to *each* destination.
    why: edge("A", "B").why

  - id: copies
    ask: Follow one byte that A.0 writes. How many copies of it are delivered?
    number:
      is: task("A", 0).outputSpecs[0].consumers
      unit: copies
    worked: D
    mistakes:
      - gives: S * D
        say: &product >-
          Sources × destinations is often called the amplification, and if you read that, you read
          it right. But it counts connections, and one byte travels only on those of the task that wrote it.
      - gives: S
        when: S != D
        say: That is how many tasks write. Copies are made for the tasks that read.
      - gives: 1
        say: The byte is written once, and scatter-gather would deliver it once. Who reads a broadcast output?

  - id: formula
    ask: Now for any S and D. All the bytes that B reads, divided by all that A writes, is…
    formula:
      over: [S, D]
      is: task("A", 0).outputSpecs[0].consumers
    worked: '"D"'
    constant: true
    mistakes:
      - gives: '"S × D"'
        say: >-
          That is the traffic measured in *one task's* output, which is why it too is called the
          amplification. We divide by the output of all S tasks.
      - gives: '"S"'
        say: More sources write more bytes, but each byte is read just as often. Which end makes the copies?
      - gives: '"1"'
        say: That holds for scatter-gather, where each byte has one reader.

hints:
  look: Keep two things apart. One is all the wires of the edge; the other is the wires that leave A.0.
  rule: >-
    Every destination reads the one output of every source. A byte is delivered once for each task
    that reads it.
  solution: >-
    A.0 has 1 output (`getNumSourceTaskPhysicalOutputs`) with ${D} readers (`getNumDestinationConsumerTasks`),
    and B.0 has ${S} inputs (`getNumDestinationTaskPhysicalInputs`).
    There are ${S} × ${D} = ${S * D} connections. A byte of A.0 goes to each task of B: ${D} copies.
    If each source writes n bytes, A writes S × n and B reads S × D × n. The ratio is D.

debrief: >-
  You will see broadcast's amplification given as S × D. That is the number of connections,
  ${edge("A", "B").connections} here, and the traffic in units of one task's output. Each *byte* is
  copied D times. To see it, give A one task: the connections fall, but A.0 keeps all its readers.
