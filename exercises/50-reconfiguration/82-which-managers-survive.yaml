version: 1
title: Which edge managers survive?
covers: [validation-2]
needs: [life-of-an-edge-manager, replaced-or-kept]

parameters:
  - {name: P, first: 100, oneOf: [20, 30, 40]}
  - {name: W, first: 6, from: 4, to: 7}
  - {name: N, first: '"Rates"', oneOf: ['"Rates"', '"Shops"']}
  - {name: F, first: 2, from: 1, to: 3}

showText: true
scenario: |
  vertices:
    - {name: Map, parallelism: 2}
    - {name: Rates, parallelism: 1}
    - {name: Shops, parallelism: 1}
    - name: R
      parallelism: ${P}
      manager:
        script: |
          def initialize(ctx):
              ctx.announce()

          def on_start(ctx):
              ctx.reconfigure(${(P + W - 1) // W}, routers = {
                  "Map": {"type": "RANGE", "partitions": ${P}, "range": ${W}},
                  "${N}": {"type": "BROADCAST"},
              })
              ctx.done()
              ctx.schedule(range(ctx.tasks))
    - {name: Save, parallelism: 2}
  edges:
    - {from: Map, to: R, movement: scatter-gather}
    - {from: Rates, to: R, movement: broadcast}
    - {from: Shops, to: R, movement: broadcast}
    - {from: R, to: Save, movement: scatter-gather}
  faults:
    - {vertex: Map, task: 0, fail: ${F}}
mask:
  edges: [{from: Map, to: R}, {from: Rates, to: R}, {from: Shops, to: R}, {from: R, to: Save}]

prompt: >-
  R's manager shrinks it from ${P} tasks to ${(P + W - 1) // W}. Its edge map gives Map an edge manager that
  reads ranges of partitions, and gives ${N} a broadcast, which it has already. Map.0 fails
  ${count(F, "time")} before it succeeds.

questions:
  - id: edges
    ask: What becomes of each edge's manager?
    groups:
      items:
        - {id: Map, text: Map → R}
        - {id: Rates, text: Rates → R}
        - {id: Shops, text: Shops → R}
        - {id: R, text: R → Save}
      into:
        - {id: replaced, text: It is replaced}
        - {id: kept, text: It survives}
      is: >-
        {e["from"]: "replaced" if e["from"] in [r.source for r in happened("edge-manager-replaced")] else "kept"
        for e in plan().edges}
    worked: '{source: "replaced" if source in ["Map", N] else "kept" for source in ["Map", "Rates", "Shops", "R"]}'
    mistakes:
      - gives: '{N: "kept"}'
        say: Its property is the same as before, but Tez does not compare. What does it go by?
      - gives: '{"Shops" if N == "Rates" else "Rates": "replaced"}'
        say: You may have read that a reconfiguration installs new managers on the incoming edges. It does, but only on those in the edge map.
      - gives: '{"R": "replaced"}'
        say: Its source did shrink, but a manager reads the task counts afresh. Can an edge map name an out-edge?
      - gives: '{"Map": "kept"}'
        say: An edge manager cannot be given a new rule. A new property means a new object.

  - id: made
    ask: How often is `initialize` called on a manager of Map → R, in the whole run?
    number:
      is: called("Map", "R")["initialize"]
      unit: times
    worked: 1 + 1
    constant: true
    mistakes:
      - gives: 1
        say: That is once for each *manager*. How many does this edge have in its life?
      - gives: 2 + F
        say: That counts the failures of Map.0 too. A new attempt uses the edge as it finds it.

  - id: method
    ask: Which method puts a new manager in an old one's place?
    choice:
      options: [{id: Edge.routingToBegin}, {id: Edge.setEdgeProperty}, {id: VertexImpl.scheduleTasks}]
      is: happened("edge-manager-replaced")[0].upstream
    source:
      label: Checked against Tez 0.10.5's source
      url: https://github.com/apache/tez/blob/rel/release-0.10.5/tez-dag/src/main/java/org/apache/tez/dag/app/dag/impl/Edge.java#L227-L238
    worked: '"Edge.setEdgeProperty"'
    constant: true
    mistakes:
      - gives: '"Edge.routingToBegin"'
        say: That one calls `prepareForRouting`, on whichever manager the edge has by then.
      - gives: '"VertexImpl.scheduleTasks"'
        say: By then it is too late. Scheduling asks the managers for the counts in each TaskSpec.

  - id: rule
    ask: In one sentence each, when is an edge manager made anew, and when does it survive?
    paragraph:
      model: >-
        It is made anew when the edge map given to `reconfigureVertex` names its source, because
        `Edge.setEdgeProperty` constructs and initializes a manager even for an unchanged property.
        It survives on in-edges that the map leaves out, on all out-edges, and through any retry.

hints:
  look: Read the keys of `routers` in the script. Nothing else in the DAG matters.
  rule: An edge gets a new manager if, and only if, the edge map names its source. Each manager is initialized once.
  solution: >-
    The map names Map and ${N}, so `Edge.setEdgeProperty` replaces those two, and the others survive.
    Map → R has two managers in its life, so `initialize` is called 2 times.

debrief: >-
  Not every incoming edge is renewed, only those that are named. To see why that matters, delete the
  line for Map from `routers` and press **Run**. R shrinks, the old manager stays, and partitions
  reach nobody.
