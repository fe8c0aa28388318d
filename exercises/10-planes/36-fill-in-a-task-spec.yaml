version: 1
title: Fill in a TaskSpec
needs: [scatter-gather, task-spec]

parameters:
  - {name: U, first: 3, from: 3, to: 9}
  - {name: C, first: 6, from: 3, to: 9}
  - {name: J, first: 4, from: 3, to: 9}
  - {name: R, first: 5, from: 3, to: 9}
require: ['len({n: None for n in [U, C, J, R]}) == 4', 'U + C not in [J, U * J, C * J]']

scenario: |
  vertices:
    - {name: Users, parallelism: ${U}}
    - {name: Clicks, parallelism: ${C}}
    - {name: Join, parallelism: ${J}}
    - {name: Rank, parallelism: ${R}}
  edges:
    - {from: Users, to: Join, movement: scatter-gather}
    - {from: Clicks, to: Join, movement: scatter-gather}
    - {from: Join, to: Rank, movement: scatter-gather}
mask:
  edges: [{from: Users, to: Join}, {from: Clicks, to: Join}, {from: Join, to: Rank}]

prompt: >-
  Users (${U} tasks) and Clicks (${C}) feed Join (${J}), which feeds Rank (${R}). Every edge is
  scatter-gather.

questions:
  - id: spec
    ask: Write each `physicalEdgeCount` in the TaskSpec of Join.1.
    table:
      columns: [Count]
      rows:
        - text: InputSpec from Users
          cells: [{id: users, number: {is: 'task("Join", 1).inputSpecs[0].physicalEdgeCount'}}]
        - text: InputSpec from Clicks
          cells: [{id: clicks, number: {is: 'task("Join", 1).inputSpecs[1].physicalEdgeCount'}}]
        - text: OutputSpec to Rank
          cells: [{id: rank, number: {is: 'task("Join", 1).outputSpecs[0].physicalEdgeCount'}}]
    worked: '{"users": U, "clicks": C, "rank": R}'
    mistakes:
      - gives: '{"users": J, "clicks": J, "rank": J}'
        say: That is Join's own task count. Look at the other end of this edge.
      - gives: '{"users": U + C, "clicks": U + C}'
        say: That adds two edges. Each has a manager and a count of its own.
      - gives: '{"users": U * J, "clicks": C * J, "rank": J * R}'
        say: That is all the connections of the edge. A TaskSpec describes one task.
    why: >-
      [step(edge("Users", "Join").why, "inputs"), step(edge("Clicks", "Join").why, "inputs"),
      step(edge("Join", "Rank").why, "outputs")]

hints:
  look: Take one edge at a time, and look at its other end.
  rule: >-
    Each in-edge has one InputSpec. On a scatter-gather edge, `physicalEdgeCount` is the task count
    at the other end.
  solution: >-
    Two edges come in, so there are 2 InputSpecs, with the counts ${U} and ${C}. Rank has ${R} tasks,
    so the OutputSpec's count is ${R}.

debrief: Select Join.1 in the figure to see this TaskSpec, and then Join.0. The counts are the same.
