version: 1
title: Count the inputs after a shrink
needs: [auto-parallelism, after-the-shrink]

parameters:
  - {name: S, first: 2, from: 2, to: 5}
  - {name: P, first: 100, from: 20, to: 60}
  - {name: G, first: 6, from: 3, to: 8}
require: [P % G > 1, P // (P // G) == G, S != G, S != P % G, S * (P % G) != G]

scenario: |
  settings:
    tez.shuffle-vertex-manager.enable.auto-parallel: true
  vertices:
    - {name: A, parallelism: ${S}, outputBytes: ${P // G * 100 // S}MiB}
    - {name: R, parallelism: ${P}}
  edges:
    - {from: A, to: R, movement: scatter-gather}
mask:
  vertices: [R]

prompt: >-
  A has ${S} tasks. R is declared with ${P}, and auto-parallelism shrinks it to ${P // G + 1}, with
  a range of ${G} partitions.

questions:
  - id: counts
    ask: Count each end of the edge after the shrink.
    table:
      columns: [Count]
      rows:
        - text: Partitions that A.0 writes
          cells: [{id: outputs, number: {is: 'ran("A").tasks[0].outputs["R"]'}}]
        - text: Physical inputs of R.0
          cells: [{id: first, number: {is: 'ran("R").tasks[0].inputs["A"]'}}]
        - text: Physical inputs of the last task, R.${P // G}
          cells: [{id: last, number: {is: 'ran("R").tasks[-1].inputs["A"]'}}]
    worked: '{"outputs": P, "first": S * G, "last": S * (P % G)}'
    mistakes:
      - {gives: '{"outputs": P // G + 1}', say: 'That would hold on a plain scatter-gather edge. But A was told its count before R shrank.'}
      - {gives: '{"first": S, "last": S}', say: 'One input for each source held before the shrink. Now a task reads several partitions of each.'}
      - {gives: '{"first": G, "last": P % G}', say: 'Those are its partitions of one source task. It reads them from every source task.'}
      - {gives: '{"last": S * G}', say: 'The last task does not get a full range. How many partitions are left for it?'}
    why: ran("R").why

hints:
  look: Give each task ${G} of the ${P} partitions. How many are left for the last?
  rule: Sources write the declared number of partitions. A task has an input for each of its partitions of each source.
  solution: >-
    A.0 writes ${P} partitions. R.0 has ${S} × ${G} = ${S * G} inputs. ${P // G} full ranges leave
    ${P % G} partitions, so the last task has ${S} × ${P % G} = ${S * (P % G)}.

debrief: >-
  The edge has ${run().edges[0].connections} connections, just as many as before. A shrink saves tasks,
  and no fetches, so declaring far too many is not free. Press **Run** and select the edge to see.
