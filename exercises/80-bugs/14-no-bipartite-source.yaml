version: 1
title: A job that fails before any task runs
symptom: '`At least 1 bipartite source should exist`'
needs: [reading-a-run, broadcast, vertex-managers]

parameters:
  - {name: N, first: 4, from: 3, to: 8}
  - {name: L, first: 1, from: 1, to: 2}
  - {name: MB, first: 50, oneOf: [20, 30, 50, 80, 100]}

scenario: |
  vertices:
    - {name: Parse, parallelism: ${N}, outputBytes: ${MB}MB}
    - {name: Lookup, parallelism: ${L}, outputBytes: 1MB}
    - name: Enrich
      parallelism: ${N}
      manager: shuffle
  edges:
    - {from: Parse, to: Enrich, movement: one-to-one}
    - {from: Lookup, to: Enrich, movement: broadcast}

prompt: >-
  Each task of Enrich takes the rows of one task of Parse, and looks them up in a small table. The
  vertex was copied from a reducer in another job.

questions:
  - id: cure
    ask: Make the job run, and move the data as it was meant to move.
    edit:
      mayChange: [vertices/Enrich/manager, edges/*/movement]
      goals:
        - text: The job succeeds
          holds: succeeds()
        - text: Each task of Enrich reads from one task of Parse
          holds: edge("Parse", "Enrich").connections == N
          cause: Each now reads from all ${N}.
        - text: Each task of Enrich gets the whole of Lookup
          holds: written("edges/Lookup->Enrich/movement") == "BROADCAST"
          cause: Each now gets only a part, and would miss rows.
    worked: >-
      swap("    manager: shuffle\n", "")
    mistakes:
      - gives: swap("one-to-one", "scatter-gather")
        say: That gives the manager the edge that it asks for, and costs a shuffle that the job does not need. Does Enrich need this manager?
      - gives: swap("broadcast", "scatter-gather")
        say: The error has gone, but the table is now cut into ${N} pieces. Change the manager to suit the edges.
      - gives: put("vertices/Enrich/manager", "fair-shuffle")
        say: That is a shuffle manager too, and needs the same kind of edge.

hints:
  look: “Bipartite” is Tez's word for a scatter-gather edge. Who in this file wants one?
  rule: >-
    A shuffle manager paces its vertex by the scatter-gather sources, and refuses to start without one.
    A vertex that names no manager gets one that suits its edges.
  solution: >-
    Enrich names the shuffle manager but has no scatter-gather in-edge. Delete the `manager` line, and
    Tez picks `input-ready`, which suits a one-to-one edge.

debrief: >-
  Tez accepts this DAG when it is submitted, because it checks the graph and not the managers. The
  error comes from the manager itself, when the vertex initialises.
