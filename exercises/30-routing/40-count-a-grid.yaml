version: 1
title: Count a cartesian product
needs: [cartesian-products]

parameters:
  - {name: S, first: 5, from: 2, to: 7}
  - {name: P, first: 4, from: 2, to: 6}
  - {name: Q, first: 3, from: 2, to: 6}
require: [P != Q, P * Q != P + Q, S != P, S != Q]

scenario: |
  vertices:
    - {name: Shirts, parallelism: ${S}, outputBytes: 60MB}
    - {name: Colours, parallelism: 2, outputBytes: 60MB}
    - name: Pairs
      manager:
        type: cartesian
        partitions: {Shirts: ${P}, Colours: ${Q}}
  edges:
    - {from: Shirts, to: Pairs, movement: custom}
    - {from: Colours, to: Pairs, movement: custom}
mask:
  vertices: [Pairs]

prompt: Shirts has ${S} tasks that write ${P} partitions each. Colours has 2 tasks that write ${Q} each.

questions:
  - id: tasks
    ask: How many tasks does Pairs get?
    number: {is: ran("Pairs").parallelism, unit: tasks}
    worked: P * Q
    mistakes:
      - gives: P + Q
        say: That adds the sides. Each partition of one has to meet each of the other.
      - gives: S * 2
        when: S * 2 not in (P * Q, P + Q)
        say: That multiplies the task counts. The grid is made of partitions.
    why: vertex("Pairs").why
  - id: inputs
    ask: How many physical inputs does Pairs.0 have from Shirts?
    number: {is: 'ran("Pairs").tasks[0].inputs["Shirts"]', unit: inputs}
    worked: S
    mistakes:
      - gives: 1
        say: It reads one partition, but every task of Shirts has written a piece of that.
      - gives: S * P
        say: That is all that Shirts writes. One task reads only the partition that its cell names.
  - id: copies
    ask: How many times is each byte of Shirts delivered?
    number: {is: 'run().edges[0].amplification', unit: times}
    worked: Q
    mistakes:
      - gives: P
        say: Cutting Shirts more finely makes no copies of it. What must each of its partitions meet?
      - gives: P * Q
        say: That would be a broadcast. Only one row of the grid reads a given partition.

hints:
  look: Draw the grid, with a row for each partition of Shirts and a column for each of Colours.
  rule: A cell is a task. It reads its row's partition from every source, and a whole row reads the same one.
  solution: >-
    The grid has ${P} × ${Q} = ${P * Q} cells. A cell reads one partition from each of ${S} tasks. A row
    has ${Q} cells, so each byte of Shirts goes to ${Q} tasks.
