version: 1
title: Mend the edge
symptom: Tez refuses a one-to-one edge.
parameters:
  - {name: S, first: 3, from: 3, to: 90}
scenario: |
  vertices: [{name: A, parallelism: ${S}}, {name: B, parallelism: 2}]
  edges: [{from: A, to: B, movement: one-to-one}]
prompt: Tez refuses this DAG.
questions:
  - id: mend
    ask: Make the job run.
    edit:
      mayChange: [vertices/B/parallelism]
      goals:
        - {text: The job succeeds, holds: succeeds()}
    worked: put("vertices/B/parallelism", S)
hints:
  look: Compare the two counts.
  rule: A one-to-one edge needs equal counts.
  solution: Give B ${S} tasks.
