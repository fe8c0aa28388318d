version: 1
title: Fewer, larger mappers
needs: [size-limits, packing]

parameters:
  - {name: K, first: 12, from: 10, to: 16}
  - {name: G, first: 2, from: 2, to: 4}

scenario: |
  settings:
    tez.grouping.min-size: 50MiB
    tez.grouping.max-size: 1GiB
  cluster: {slots: 40, nodes: 2}
  inputs:
    - {name: clicks, size: ${K * G}GiB, fileCount: 120, splittable: false}
  vertices:
    - {name: Map 1, input: clicks}

prompt: >-
  This query reads ${K * G} GiB. Each of its mappers first loads a large lookup table, so you want
  few of them. The table grows, so you would rather set a size than a count.

questions:
  - id: fewer
    ask: Use the size limits to get from ${K // 2} to ${K} mappers.
    edit:
      mayChange: [settings/tez.grouping.min-size, settings/tez.grouping.max-size]
      goals:
        - text: Map 1 has from ${K // 2} to ${K} tasks
          holds: K // 2 <= vertex("Map 1").parallelism and vertex("Map 1").parallelism <= K
          cause: It has ${vertex("Map 1").parallelism}.
    worked: put("settings/tez.grouping.min-size", "%dGiB" % (G + 1), "settings/tez.grouping.max-size", "%dGiB" % (G + 1))
    mistakes:
      - gives: put("settings/tez.grouping.max-size", "%dGiB" % (G + 1))
        say: That allows larger groups, but nothing asks for them. Which limit pushes the size up?
      - gives: put("settings/tez.grouping.min-size", "%dGiB" % (G + 1))
        say: That is the right limit to raise, but the least may not be above the most.
      - gives: put("settings/tez.grouping.min-size", "%dGiB" % G, "settings/tez.grouping.max-size", "%dGiB" % G)
        say: Close. The grouper adds 1 to the desired count, and packing may add more, so leave some room.
    why: vertex("Map 1").why

hints:
  look: Press **Why** under the figure. How large would a group have to be?
  rule: Raising `min-size` lowers the desired count, and `max-size` must keep up with it. Expect a few more groups than the desired count.
  solution: ${K} groups would hold ${G} GiB each. To leave room, set both limits to ${G + 1} GiB.
