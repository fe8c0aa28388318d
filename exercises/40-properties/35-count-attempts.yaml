version: 1
title: Who runs again?
needs: [retries]

parameters:
  - {name: S, first: 5, from: 4, to: 9}
  - {name: D, first: 3, from: 2, to: 5}
  - {name: F, first: 2, from: 1, to: 3}
require: [S != D]

scenario: |
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: B, parallelism: ${D}}
  edges:
    - {from: A, to: B, movement: scatter-gather}
  faults:
    - {vertex: A, task: 0, fail: ${F}}
    - {vertex: A, task: 2, loseOutput: true}
mask:
  vertices: [A, B]

prompt: >-
  A has ${S} tasks and B has ${D}. A.0 fails ${count(F, "time")} before it works. A.2 succeeds, but
  its output is gone when B comes for it. The DAG still finishes.

questions:
  - id: sources
    ask: How many attempts do the tasks of A make in all, good and bad?
    number: {is: 'ran("A").completed + ran("A").failedAttempts + ran("A").killedAttempts', unit: attempts}
    worked: S + F + 1
    mistakes:
      - {gives: S + F, say: 'That leaves out A.2. Its output can only be had by making it again.'}
      - {gives: S + F + D, say: 'Every task of B misses that output, but one new attempt of A.2 serves them all.'}
      - {gives: S + F + S, say: 'The edge manager names the one source task to blame. The others keep their outputs.'}
      - {gives: F + 1, say: 'Those are the failed attempts. Count the good ones too.'}

  - id: destinations
    ask: And the tasks of B?
    number: {is: 'ran("B").completed + ran("B").failedAttempts + ran("B").killedAttempts', unit: attempts}
    worked: D
    mistakes:
      - {gives: 2 * D, say: 'A task that cannot fetch does not fail. It reports the loss and waits.'}
      - {gives: D + 1, say: 'No task of B has to start again. The one that is blamed is the source.'}

hints:
  look: Start with one good attempt for each task. Then add what each fault costs, and to whom.
  rule: A failed attempt costs one more of that task. So does a lost output, while its readers wait.
  solution: >-
    A makes ${S} good attempts, ${F} more for A.0 and 1 more for A.2: ${S + F + 1}. Each task of B
    makes one: ${D}.

debrief: >-
  Press **Run**, choose **Events** in the timeline, and list the **Failures** to find the InputReadErrorEvent.
  The complaint comes from B, but
  the failed attempt is A.2's. In a real log, too, the task that complains is seldom the one at fault.
