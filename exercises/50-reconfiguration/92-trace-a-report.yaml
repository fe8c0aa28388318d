version: 1
title: Trace a VertexManagerEvent
covers: [validation-6]
needs: [way-of-a-report]

parameters:
  - {name: S, first: 10, from: 3, to: 9}
  - {name: P, first: 100, oneOf: [30, 40, 50]}
  - {name: M, first: 160, oneOf: [100, 120, 140]}

scenario: |
  vertices:
    - {name: Map, parallelism: ${S}, outputBytes: ${M}MiB}
    - name: R
      parallelism: ${P}
      settings:
        tez.shuffle-vertex-manager.enable.auto-parallel: true
  edges:
    - {from: Map, to: R, movement: scatter-gather}
mask:
  edges: [{from: Map, to: R}]

prompt: >-
  Map has ${S} tasks, and auto-parallelism shrinks R from ${P} tasks to ${ran("R").parallelism}.
  Follow one size report from an output's `close()` to `reconfigureVertex`.

questions:
  - id: container
    ask: Which classes have it in turn, inside the container?
    order:
      items: [{id: LogicalIOProcessorRuntimeTask}, {id: OrderedPartitionedKVOutput}, {id: TaskReporter}, {id: TezTaskRunner2}]
      is: happened("vertex-manager-event")[0].via[:4]
    source:
      label: Checked against Tez 0.10.5's source
      url: https://github.com/apache/tez/blob/rel/release-0.10.5/tez-runtime-internals/src/main/java/org/apache/tez/runtime/LogicalIOProcessorRuntimeTask.java#L422
    worked: '["OrderedPartitionedKVOutput", "LogicalIOProcessorRuntimeTask", "TezTaskRunner2", "TaskReporter"]'
    constant: true
    mistakes:
      - gives: '["LogicalIOProcessorRuntimeTask", "OrderedPartitionedKVOutput"]'
        say: The runtime task does call `close()`, but the event is what that call returns.
      - gives: '["TaskReporter", "TezTaskRunner2"]'
        say: The heartbeat leaves the container, so whoever sends it comes last.

  - id: master
    ask: Which have it in the application master? Leave out any that do not.
    order:
      items:
        - id: AsyncDispatcher
        - id: Edge
        - id: ShuffleVertexManager
        - id: TaskCommunicatorContextImpl
        - id: TaskCommunicatorManager
        - id: TezTaskCommunicatorImpl
        - {id: VertexImpl of the destination, text: "`VertexImpl` of R"}
        - {id: VertexImpl of the source, text: "`VertexImpl` of Map"}
        - id: VertexManager
      is: happened("vertex-manager-event")[0].via[4:]
    source:
      label: Checked against Tez 0.10.5's source
      url: https://github.com/apache/tez/blob/rel/release-0.10.5/tez-dag/src/main/java/org/apache/tez/dag/app/dag/impl/VertexImpl.java#L4208-L4233
    worked: >-
      ["TezTaskCommunicatorImpl", "TaskCommunicatorContextImpl", "TaskCommunicatorManager", "AsyncDispatcher",
      "VertexImpl of the source", "VertexImpl of the destination", "VertexManager", "ShuffleVertexManager"]
    constant: true
    mistakes:
      - gives: '["Edge"]'
        say: An `Edge` routes events to *tasks*. This one names the vertex that it is for, and needs no routing.
      - gives: '["VertexImpl of the destination", "VertexImpl of the source"]'
        say: A heartbeat's events all go first to the vertex of the task that sent them.
      - gives: '["ShuffleVertexManager", "VertexManager"]'
        say: "`VertexManager` is Tez's wrapper, and the plugin is inside it."

  - id: call
    ask: Which classes does the call to `reconfigureVertex` then go through?
    order:
      items: [{id: ShuffleVertexManager}, {id: VertexImpl}, {id: VertexManagerPluginContextImpl}]
      is: happened("vertex-reconfigured")[0].via
    source:
      label: Checked against Tez 0.10.5's source
      url: https://github.com/apache/tez/blob/rel/release-0.10.5/tez-dag/src/main/java/org/apache/tez/dag/app/dag/impl/VertexManager.java#L202
    worked: '["ShuffleVertexManager", "VertexManagerPluginContextImpl", "VertexImpl"]'
    constant: true
    mistakes:
      - gives: '["VertexImpl", "VertexManagerPluginContextImpl"]'
        say: A plugin never holds its vertex. It reaches Tez only through its context.

  - id: moments
    ask: In which order do these first happen in the run?
    order:
      items:
        - {id: Map vertex-manager-event, text: A task of Map reports its size}
        - {id: Map attempt-succeeded, text: A task of Map completes}
        - {id: R vertex-reconfigured, text: R is reconfigured}
        - {id: R task-scheduled, text: A task of R is scheduled}
      is: >-
        list({e.vertex + " " + e.kind: None for e in trace().events if e.kind in
        {"Map": ["vertex-manager-event", "attempt-succeeded"], "R": ["vertex-reconfigured", "task-scheduled"]}[e.vertex]})
    worked: '["Map vertex-manager-event", "Map attempt-succeeded", "R vertex-reconfigured", "R task-scheduled"]'
    constant: true
    mistakes:
      - gives: '["R vertex-reconfigured", "Map attempt-succeeded"]'
        say: >-
          The report is often drawn as leading straight to the call, and if you read that, you read it
          right. In Tez 0.10.5 it only adds to a total. Something else makes the manager look at it.
      - gives: '["R task-scheduled", "R vertex-reconfigured"]'
        say: Once a task is scheduled its TaskSpec is fixed, and Tez refuses to reconfigure.
      - gives: '["Map attempt-succeeded", "Map vertex-manager-event"]'
        say: The report comes from `close()`, which is part of the task.

  - id: reports
    ask: How many such reports does Map send in the whole run?
    number:
      is: len(happened("vertex-manager-event"))
      unit: reports
    worked: S
    mistakes:
      - gives: S * P
        say: That is one for each partition, as with DataMovementEvents. One report covers a task's whole output.
      - gives: 1
        say: R is reconfigured once, but each task of Map knows only its own size.
    why: ran("R").why

hints:
  look: The report goes outwards from the output to the heartbeat, and then inwards from the heartbeat to the plugin.
  rule: >-
    A heartbeat's events go to the sender's own vertex, which forwards a report to the vertex that it
    names. Each task reports once. The manager decides on a completion, and schedules afterwards.
  solution: |
    1. `OrderedPartitionedKVOutput`, `LogicalIOProcessorRuntimeTask`, `TezTaskRunner2`, `TaskReporter`.
    2. `TezTaskCommunicatorImpl`, `TaskCommunicatorContextImpl`, `TaskCommunicatorManager`, `AsyncDispatcher`,
       `VertexImpl` of Map, `VertexImpl` of R, `VertexManager`, `ShuffleVertexManager`.
    3. `ShuffleVertexManager`, `VertexManagerPluginContextImpl`, `VertexImpl`.
    4. The report, the completion, the reconfiguration, the scheduling.
    5. ${S}, one for each task of Map.

debrief: >-
  So no one chain of calls leads from `close()` to `reconfigureVertex`. The report ends in a total,
  and a completion starts a second chain. Press **Run** and choose **Events** in the timeline:
  the manager decides
  right after a task succeeds, not after its report.
