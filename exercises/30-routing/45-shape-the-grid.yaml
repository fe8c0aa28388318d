version: 1
title: Reshape a cross join
needs: [cartesian-products]

parameters:
  - {name: P, first: 6, from: 5, to: 12}
  - {name: Q, first: 2, from: 2, to: 4}

scenario: |
  vertices:
    - {name: Shirts, parallelism: 4, outputBytes: 600MB}
    - {name: Colours, parallelism: 1, outputBytes: 60MB}
    - name: Pairs
      manager:
        type: cartesian
        partitions: {Shirts: 1, Colours: ${P * Q}}
  edges:
    - {from: Shirts, to: Pairs, movement: custom}
    - {from: Colours, to: Pairs, movement: custom}

prompt: >-
  Every one of the ${P * Q} tasks of Pairs reads all of Shirts, which is forty times the size of Colours.
  But Colours is held in memory, and a task has room for only ${60 // Q} MB of it.

questions:
  - id: reshape
    ask: Cut the two sides so that far less is copied.
    edit:
      mayChange: [vertices/Pairs/manager/partitions]
      goals:
        - text: The job succeeds, and Pairs still has ${P * Q} tasks
          holds: succeeds() and ran("Pairs").parallelism == P * Q
          cause: ${problem() or "It has %s." % count(ran("Pairs").parallelism, "task")}
        - text: Each byte of Shirts is delivered at most ${Q} times
          holds: succeeds() and moved("Shirts").amplification <= Q
          cause: ${problem() or "It is delivered %d times, once for each partition of Colours." % moved("Shirts").amplification}
        - text: No task reads more than ${60 // Q} MB of Colours
          holds: succeeds() and moved("Colours").read.bytes * Q <= 60000000 * ran("Pairs").parallelism
          cause: ${problem() or "Colours is in too few pieces."}
    worked: put("vertices/Pairs/manager/partitions/Shirts", P, "vertices/Pairs/manager/partitions/Colours", Q)
    mistakes:
      - gives: put("vertices/Pairs/manager/partitions/Shirts", Q, "vertices/Pairs/manager/partitions/Colours", P)
        say: That is the wrong way round. A side is copied once for each partition of the *other* side.
      - gives: put("vertices/Pairs/manager/partitions/Shirts", P * Q, "vertices/Pairs/manager/partitions/Colours", 1)
        say: That copies least, and is a broadcast of Colours. But then every task holds all 60 MB.
    why: vertex("Pairs").why

functions: |
  def moved(source):
      return [e for e in run().edges if e["from"] == source][0]

hints:
  look: One of the two numbers decides both how often Shirts is copied and how much of Colours a task holds.
  rule: Shirts is copied once for each partition of Colours, and the two counts multiply to the task count.
  solution: Colours needs ${Q} partitions to fit, and may have no more. That leaves ${P * Q} ÷ ${Q} = ${P} for Shirts.
