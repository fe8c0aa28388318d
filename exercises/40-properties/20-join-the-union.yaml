version: 1
title: Bring a source into the union
needs: [merged-inputs]

parameters:
  - {name: Late, first: '"Phone"', oneOf: ['"Phone"', '"Post"', '"Kiosk"', '"Market"']}
  - {name: N, first: 4, from: 2, to: 6}

scenario: |
  vertices:
    - {name: Web, parallelism: 2}
    - {name: Store, parallelism: 3}
    - {name: ${Late}, parallelism: ${N}}
    - {name: Total, parallelism: 2}
  groups:
    - {name: Sales, members: [Web, Store]}
  edges:
    - {from: Sales, to: Total, movement: scatter-gather}
    - {from: ${Late}, to: Total, movement: scatter-gather}

prompt: >-
  ${Late} was added later, with an edge of its own. Now Total's code has two readers to keep in
  step, where one would do.

questions:
  - id: merge
    ask: Let Total read all three sources through one merged input.
    edit:
      mayChange: [groups/Sales/members, 'edges/${Late}->Total']
      goals:
        - text: Total's GroupInputSpec lists Web, Store and ${Late}
          holds: sorted(task("Total", 0).groupInputSpecs[0].groupVertices) == sorted(["Web", "Store", Late])
          cause: It lists ${", ".join(task("Total", 0).groupInputSpecs[0].groupVertices)}.
    worked: |-
      swap("[Web, Store]", "[Web, Store, %s]" % Late, "  - {from: %s, to: Total, movement: scatter-gather}\n" % Late, "")
    mistakes:
      - gives: swap("[Web, Store]", "[Web, Store, %s]" % Late)
        say: The group's edge now stands for an edge from ${Late} too, so there are two of them.
      - gives: |-
          swap("  - {from: %s, to: Total, movement: scatter-gather}\n" % Late, "")
        say: Now nothing reads ${Late}. It has to reach Total through the group.

hints:
  look: Look at `members`, and then at which edges the group's edge stands for.
  rule: An edge from a group is an edge from each member. Two vertices may have only one edge between them.
  solution: Make ${Late} a member, and delete its own edge.

debrief: >-
  The connections are exactly those that you began with. Only the TaskSpec's GroupInputSpec has changed.
