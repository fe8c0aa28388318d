version: 1
title: How often is it asked?
covers: [reading-4]
needs: [events, life-of-an-edge-manager]

parameters:
  - {name: S, first: 4, from: 2, to: 9}
  - {name: D, first: 3, from: 2, to: 7}
require: [S != D]

scenario: |
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: B, parallelism: ${D}}
  edges:
    - {from: A, to: B, movement: scatter-gather, events: plain}
mask:
  edges: [{from: A, to: B}]

prompt: >-
  A has ${S} tasks and B has ${D}, joined by scatter-gather. A sends a plain event for each
  partition, and nothing fails.

questions:
  - id: rates
    ask: Tez calls each of these methods once for each…
    groups:
      items:
        - id: initialize
        - id: prepareForRouting
        - id: getNumSourceTaskPhysicalOutputs
        - id: getNumDestinationTaskPhysicalInputs
        - id: routeDataMovementEventToDestination
      into:
        - {id: edge, text: edge}
        - {id: source, text: task of A}
        - {id: destination, text: task of B}
        - {id: pair, text: event and task of B}
      is: >-
        {name: {1: "edge", S: "source", D: "destination", run().edges[0].events * D: "pair"}[n]
        for name, n in called("A", "B").items() if n}
    worked: >-
      {"initialize": "edge", "prepareForRouting": "edge", "getNumSourceTaskPhysicalOutputs": "source",
      "getNumDestinationTaskPhysicalInputs": "destination", "routeDataMovementEventToDestination": "pair"}
    constant: true
    mistakes:
      - gives: '{"routeDataMovementEventToDestination": "destination"}'
        say: >-
          You may have read that routing happens when a destination task starts, and that is when it
          begins. But the task then asks about every event in turn.
      - gives: '{"initialize": "destination"}'
        say: A task does initialize its inputs, but in its container. The edge manager is one object, which serves every task.
      - gives: '{"prepareForRouting": "pair"}'
        say: It prepares what routing needs, so that the work is not done again for each event.
      - gives: '{"prepareForRouting": "destination"}'
        say: The destination's first scheduling sets it off, but it takes no task's index. Its tables serve them all.
      - gives: '{"getNumSourceTaskPhysicalOutputs": "edge", "getNumDestinationTaskPhysicalInputs": "edge"}'
        say: Here every task gets the same answer, but Tez cannot know that. It asks for each TaskSpec.
      - gives: '{"getNumSourceTaskPhysicalOutputs": "destination", "getNumDestinationTaskPhysicalInputs": "source"}'
        say: That is where its answer comes from. Whose TaskSpec is it called for?

  - id: calls
    ask: Count the calls in the whole run.
    table:
      columns: [Calls]
      rows:
        - text: "`prepareForRouting`"
          cells: [{id: prepare, number: {is: 'called("A", "B")["prepareForRouting"]'}}]
        - text: "`routeDataMovementEventToDestination`"
          cells: [{id: plain, number: {is: 'called("A", "B")["routeDataMovementEventToDestination"]'}}]
        - text: The composite method, if A sent composite events instead
          cells:
            - id: composite
              number:
                is: >-
                  [c.count for c in ask("run", text = swap("plain", "composite")).edges[0].calls
                  if c.method == "routeCompositeDataMovementEventToDestination"][0]
    worked: '{"prepare": 1, "plain": S * D * D, "composite": S * D}'
    mistakes:
      - gives: '{"prepare": D, "plain": D}'
        say: That is once for each task of B, which is the rate of `getNumDestinationTaskPhysicalInputs`.
      - gives: '{"plain": S * D}'
        say: That is the events, and the calls that say yes. Each event is also checked against the tasks that it is not for.
      - gives: '{"composite": S}'
        say: That is the composite events. Each is checked against every task of B.
    why: edge("A", "B").why

hints:
  look: Think of what each method has to be told. Does it need a source task, a destination task, both or neither?
  rule: >-
    Setting up happens once for the edge, and counting once for each task at that end. Routing happens
    once for each event and destination task. A source sends one plain event for each partition, or one composite.
  solution: >-
    `initialize` and `prepareForRouting` run once. The outputs are counted for each task of A, and the
    inputs for each task of B. There are ${S} × ${D} = ${S * D} plain events, each checked against ${D}
    tasks: ${S * D * D} calls. ${S} composite events would take ${S} × ${D} = ${S * D}.

debrief: >-
  Texts on Tez often show `routeDataMovementEventToDestination` as the way that a shuffle is routed.
  But Tez's own partitioned outputs send composite events, so a real shuffle never calls it. Show the
  text, change `plain` to `composite`, press **Run** and select the edge.
