version: 1
title: Trace a physicalEdgeCount
covers: [reading-5]
needs: [scatter-gather, task-spec, from-manager-to-input]

parameters:
  - {name: S, first: 3, from: 2, to: 9}
  - {name: D, first: 2, from: 2, to: 6}
  - {name: F, first: 2, from: 1, to: 3}
require: [S != D]

scenario: |
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: B, parallelism: ${D}}
  edges:
    - {from: A, to: B, movement: scatter-gather}
  faults:
    - {vertex: B, task: 1, fail: ${F}}
mask:
  edges: [{from: A, to: B}]

prompt: >-
  A has ${S} tasks and B has ${D}, joined by scatter-gather. B.1 fails ${count(F, "time")}, and then
  succeeds. Follow the count in its InputSpec from `getNumDestinationTaskPhysicalInputs` to the
  constructor of its input.

questions:
  - id: stamped
    ask: Which classes have the count in turn, until it is kept for the task?
    order:
      items: [{id: Edge}, {id: ScatterGatherEdgeManager}, {id: TaskImpl}, {id: VertexImpl}]
      is: '[e for e in happened("task-scheduled") if e.vertex == "B"][0].via'
    source:
      label: Checked against Tez 0.10.5's source
      url: https://github.com/apache/tez/blob/rel/release-0.10.5/tez-dag/src/main/java/org/apache/tez/dag/app/dag/impl/Edge.java#L318-L328
    worked: '["ScatterGatherEdgeManager", "Edge", "VertexImpl", "TaskImpl"]'
    constant: true
    mistakes:
      - gives: '["VertexImpl", "Edge", "ScatterGatherEdgeManager"]'
        say: That is the way of the *question*, from caller to callee. Follow the answer, which comes back the other way.
      - gives: '["TaskImpl", "VertexImpl"]'
        say: A task does not build its own TaskSpec. It is handed one by the class that knows all the edges.

  - id: shipped
    ask: Which have it after that, until the input is constructed?
    order:
      items:
        - id: AMContainerImpl
        - id: LogicalIOProcessorRuntimeTask
        - id: TaskAttemptImpl
        - id: TaskSchedulerManager
        - id: TezChild
        - id: TezTaskCommunicatorImpl
        - id: TezTaskRunner2
      is: '[e for e in happened("attempt-launched") if e.vertex == "B"][0].via'
    source:
      label: Checked against Tez 0.10.5's source
      url: https://github.com/apache/tez/blob/rel/release-0.10.5/tez-runtime-internals/src/main/java/org/apache/tez/runtime/LogicalIOProcessorRuntimeTask.java#L642-L646
    worked: >-
      ["TaskAttemptImpl", "TaskSchedulerManager", "AMContainerImpl", "TezTaskCommunicatorImpl",
      "TezChild", "TezTaskRunner2", "LogicalIOProcessorRuntimeTask"]
    constant: true
    mistakes:
      - gives: '["AMContainerImpl", "TaskSchedulerManager"]'
        say: An attempt has no container until one is found for it.
      - gives: '["TezChild", "TezTaskCommunicatorImpl"]'
        say: "`TezChild` does ask first, but the TaskSpec is the reply. It leaves the application master before it enters the container."
      - gives: '["TezTaskRunner2", "TezChild"]'
        say: "`TezChild` is the container's main loop. It makes a runner for each piece of work that it fetches."

  - id: counts
    ask: Now the numbers.
    table:
      columns: [Count]
      rows:
        - text: "`numPhysicalInputs` in the last attempt of B.1"
          cells: [{id: inputs, number: {is: 'ran("B").tasks[1].inputs["A"]'}}]
        - text: Times that the edge manager is asked for an input count, in the whole run
          cells: [{id: calls, number: {is: 'called("A", "B")["getNumDestinationTaskPhysicalInputs"]'}}]
    worked: '{"inputs": S, "calls": D}'
    mistakes:
      - gives: '{"inputs": D}'
        say: That is B's own task count. The constructor gets the InputSpec's `physicalEdgeCount`, unchanged.
      - gives: '{"calls": D + F}'
        say: That is one call for each attempt. Where does a second attempt get its TaskSpec?
      - gives: '{"calls": 1}'
        say: The method takes a task's index, since another edge manager might answer each task differently.
    why: '[step(edge("A", "B").why, "inputs")]'

hints:
  look: The count starts in the application master and ends in a container. Sort the classes by where they live.
  rule: >-
    The count goes from the edge to the vertex, the task and the attempt. The attempt gets a container,
    which fetches the TaskSpec and runs it. The edge manager is asked once for each task.
  solution: >-
    `ScatterGatherEdgeManager`, `Edge`, `VertexImpl`, `TaskImpl`. Then `TaskAttemptImpl`,
    `TaskSchedulerManager`, `AMContainerImpl`, `TezTaskCommunicatorImpl`, `TezChild`, `TezTaskRunner2`,
    `LogicalIOProcessorRuntimeTask`. The count is ${S}, one for each task of A, and it is asked for
    ${D} times, once for each task of B.

debrief: >-
  B.1 took ${ran("B").tasks[1].attempts} attempts, and all had the same count. It is fixed when the
  task is scheduled, which is why Tez will not resize a vertex after that.
