version: 1
title: How many are scheduled?
needs: [vertex-managers, slow-start]

parameters:
  - {name: S, first: 16, oneOf: [8, 16, 32]}
  - {name: D, first: 20, from: 5, to: 40}
  - {name: K, first: 7, from: S // 4 + 1, to: 3 * S // 4 - 1}
require:
  - (4 * K - S) * D % (2 * S) != 0
  - (K * D + S - 1) // S not in [(4 * K - S) * D // (2 * S), (4 * K - S) * D // (2 * S) + 1]

scenario: |
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: B, parallelism: ${D}}
  edges:
    - {from: A, to: B, movement: scatter-gather}
mask:
  vertices: [B]

prompt: >-
  A has ${S} tasks, which finish one after another. B has ${D}, and slow start has its default
  fractions, 0.25 and 0.75.

questions:
  - id: first
    ask: How many tasks of A must finish before the first task of B is scheduled?
    number:
      is: |-
        len([n for n in ask("shuffle", manager = "SHUFFLE", parallelism = D,
          sources = [{"name": "A", "movement": "SCATTER_GATHER", "tasks": S}],
          completions = [{"vertex": "A", "task": i} for i in range(S)]).scheduled if n == 0])
      unit: tasks
    worked: S // 4 + 1
    mistakes:
      - {gives: S // 4, say: 'At exactly 0.25 the scheduled share is still zero. Progress has to pass it.'}
      - {gives: S, say: 'B cannot *finish* before then, but slow start lets it begin sooner.'}
      - {gives: 3 * S // 4, say: 'By then all of B is scheduled. When does the first task go?'}

  - id: scheduled
    ask: When ${K} tasks of A have finished, how many tasks of B are scheduled in all?
    number:
      is: |-
        ask("shuffle", manager = "SHUFFLE", parallelism = D,
          sources = [{"name": "A", "movement": "SCATTER_GATHER", "tasks": S}],
          completions = [{"vertex": "A", "task": i} for i in range(K)]).scheduled[-1]
      unit: tasks
    worked: (4 * K - S) * D // (2 * S) + 1
    mistakes:
      - {gives: (4 * K - S) * D // (2 * S), say: 'Nearly. A part of a task is rounded up.'}
      - {gives: (K * D + S - 1) // S, say: 'That is progress × the tasks of B. But the share runs from none at 0.25 to all at 0.75.'}

hints:
  look: Work out the progress, and then how far it has come on the way from 0.25 to 0.75.
  rule: The scheduled count is (progress − 0.25) ÷ 0.5 × the tasks of B, rounded up.
  solution: >-
    With ${S // 4} finished, progress is exactly 0.25 and the count is 0, so it takes ${S // 4 + 1}.
    With ${K} finished, (${K} ÷ ${S} − 0.25) ÷ 0.5 × ${D} rounds up to ${(4 * K - S) * D // (2 * S) + 1}.

debrief: >-
  Here every task of A has a slot, so they all finish together. To see the ramp, show the text, add the
  line `cluster: {slots: 3}`, press **Run**, and choose **Log** in the timeline.
