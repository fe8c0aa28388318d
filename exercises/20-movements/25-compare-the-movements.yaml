version: 1
title: Compare the three
needs: [scatter-gather, one-to-one, broadcast]

parameters:
  - {name: S, first: 3, from: 2, to: 7}
  - {name: P, first: 4, from: 2, to: 7}
  - {name: Q, first: 5, from: 2, to: 7}
require: [S != P, S != Q]

scenario: |
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: Sort, parallelism: ${P}}
    - {name: Probe, parallelism: ${Q}}
    - {name: Save, parallelism: ${S}}
  edges:
    - {from: A, to: Sort, movement: scatter-gather}
    - {from: A, to: Probe, movement: broadcast}
    - {from: A, to: Save, movement: one-to-one}
mask:
  edges: [{from: A, to: Sort}, {from: A, to: Probe}, {from: A, to: Save}]

prompt: >-
  A has ${S} tasks. It feeds Sort (${P} tasks) by scatter-gather, Probe (${Q}) by broadcast, and
  Save (${S}) one-to-one.

questions:
  - id: counts
    ask: For each edge, count the outputs of one source task, the inputs of one destination task, and all the connections.
    table:
      columns: [Outputs, Inputs, Connections]
      rows:
        - text: Sort
          cells:
            - {id: sort-out, number: {is: 'edge("A", "Sort").outputs.max'}}
            - {id: sort-in, number: {is: 'edge("A", "Sort").inputs.max'}}
            - {id: sort-all, number: {is: 'edge("A", "Sort").connections'}}
        - text: Probe
          cells:
            - {id: probe-out, number: {is: 'edge("A", "Probe").outputs.max'}}
            - {id: probe-in, number: {is: 'edge("A", "Probe").inputs.max'}}
            - {id: probe-all, number: {is: 'edge("A", "Probe").connections'}}
        - text: Save
          cells:
            - {id: save-out, number: {is: 'edge("A", "Save").outputs.max'}}
            - {id: save-in, number: {is: 'edge("A", "Save").inputs.max'}}
            - {id: save-all, number: {is: 'edge("A", "Save").connections'}}
    worked: >-
      {"sort-out": P, "sort-in": S, "sort-all": S * P, "probe-out": 1, "probe-in": S, "probe-all": S * Q,
      "save-out": 1, "save-in": 1, "save-all": S}
    mistakes:
      - gives: '{"sort-out": S, "sort-in": P}'
        say: On a scatter-gather edge, each end's count is the task count at the *other* end.
      - gives: '{"probe-out": Q}'
        say: That is how many tasks read the output. A broadcast source does not write a copy for each.
      - gives: '{"probe-in": 1}'
        say: Each source has one output, but a destination reads that of every source.
      - gives: '{"probe-all": S}'
        say: That is one for each output. But each output has a connection to every task that reads it.
      - gives: '{"save-out": S, "save-in": S, "save-all": S * S}'
        say: That is scatter-gather's rule. Here each task has one partner.
    why: '[step(edge("A", to).why, "connections") for to in ["Sort", "Probe", "Save"]]'

hints:
  look: For each edge, ask whether a source splits its data, and whether a destination hears from every source.
  rule: >-
    Only scatter-gather splits, into one output for each destination. Only one-to-one does not hear
    from every source. The connections are one destination's inputs, times the destinations.
  solution: "Sort: ${P}, ${S} and ${S * P}. Probe: 1, ${S} and ${S * Q}. Save: 1, 1 and ${S}."

debrief: >-
  From the destination's side, broadcast and scatter-gather look alike. Select A.0 to see how they
  differ: all its wires to Probe carry output 0.
