version: 1
title: Count a range edge's inputs
needs: [custom-edges]

parameters:
  - {name: S, first: 3, from: 2, to: 6}
  - {name: W, first: 4, from: 3, to: 7}
  - {name: P, first: 18, from: 2 * W + 1, to: 5 * W}
require: [P % W > 1]

scenario: |
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: B, parallelism: ${P // W + 1}}
  edges:
    - from: A
      to: B
      movement: custom
      router: {type: range, partitions: ${P}, range: ${W}}
mask:
  edges: [{from: A, to: B}]

prompt: >-
  A has ${S} tasks and B has ${P // W + 1}. The edge manager has ${P} partitions, and gives them out in
  ranges of ${W}.

questions:
  - id: outputs
    ask: How many outputs does A.0 write?
    number: {is: 'task("A", 0).outputSpecs[0].physicalEdgeCount', unit: outputs}
    worked: P
    mistakes:
      - gives: P // W + 1
        say: One for each destination is scatter-gather's rule. This edge manager has its own count of partitions.
      - gives: 1
        say: That holds for broadcast and one-to-one. Here a source splits its data.
  - id: first
    ask: How many physical inputs does B.0 have?
    number: {is: 'task("B", 0).inputSpecs[0].physicalEdgeCount', unit: inputs}
    worked: S * W
    mistakes:
      - gives: S
        say: That is one for each source. But each partition of each source is an input of its own.
      - gives: W
        when: W != S
        say: That is what it reads from one source.
  - id: last
    ask: And B.${P // W}, the last task?
    number: {is: 'task("B", P // W).inputSpecs[0].physicalEdgeCount', unit: inputs}
    worked: S * (P % W)
    mistakes:
      - gives: S * W
        say: The partitions do not come out even. How many are left for the last task?
      - gives: P % W
        say: That is how many partitions it reads. It reads them from every source.
    why: edge("A", "B").why

hints:
  look: Assign the partitions to the tasks of B first, and think of the sources afterwards.
  rule: A source writes every partition. A destination has an input for each of its partitions, from each source.
  solution: >-
    A.0 writes all ${P}. B.0 reads ${W} partitions from ${S} sources: ${S * W} inputs. The last task is
    left with ${P % W}, so it has ${S * (P % W)}.

debrief: Tez puts this very edge manager on a scatter-gather edge when it shrinks the destination during a run.
