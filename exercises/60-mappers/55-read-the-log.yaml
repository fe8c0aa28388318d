version: 1
title: Read a log
needs: [size-limits, packing, grouper-log, hosts-and-racks]

parameters:
  - {name: Files, first: 161, from: 70, to: 170}
  - {name: Each, first: 6, oneOf: [4, 6, 30, 36, 400, 500]}
  - {name: Slots, first: 35, from: 10, to: 20}

scenario: |
  cluster: {slots: ${Slots}, nodes: 4}
  inputs:
    - {name: events, size: ${Files * Each}MB, fileCount: ${Files}}
  vertices:
    - {name: Map 1, input: events}
mask:
  vertices: [Map 1]

prompt: |
  A colleague asks why a query got the mappers that it did, and sends you the grouper's lines.

  ${"\n".join(["- `%s`" % line for line in vertex("Map 1").input.log[3:-2]])}

questions:
  - id: mappers
    ask: How many mappers ran?
    number: {is: vertex("Map 1").parallelism, unit: mappers}
    worked: int(vertex("Map 1").input.log[-3].split("created:")[1].split()[0])
    mistakes:
      - gives: step(vertex("Map 1").why, "groups").values[0].value
        when: step(vertex("Map 1").why, "groups").values[0].value != vertex("Map 1").parallelism
        say: That is how many were desired. How many were made?
      - gives: vertex("Map 1").input.rawSplits
        say: Those are the raw splits that went in. A mapper is a group that came out.

  - id: local
    ask: How many of those groups were made by one host, before anything was pooled by rack?
    number: {is: 'step(vertex("Map 1").why, "node-local").values[1].value', unit: groups}
    worked: |-
      [int(line.split(label)[1].split()[0])
       for line in vertex("Map 1").input.log
       for start, label in [("Doing rack local", "totalGroups:"), ("Number of splits desired", "created:")]
       if line.startswith(start)][0]
    mistakes:
      - gives: 0
        say: '`numFullGroupsInRound` counts only the last round, in which the hosts gave up. Look for the total.'
      - gives: vertex("Map 1").parallelism
        when: step(vertex("Map 1").why, "node-local").values[1].value != vertex("Map 1").parallelism
        say: That is all of them. How many were there when the log said `Doing rack local`?

  - id: limit
    ask: What decided the desired count?
    choice:
      options:
        - {id: split-waves, text: The slots}
        - {id: min-size, text: '`min-size`'}
        - {id: max-size, text: '`max-size`'}
        - {id: split-count, text: '`split-count`'}
      is: '[s.setting for s in vertex("Map 1").why if s.rule in ["desired", "size-bounds"] and "setting" in s][-1].split(".")[-1]'
    worked: |-
      ("min-size" if Files * Each * 1000000 // (Slots * 17 // 10) < 52428800 else
       "max-size" if Files * Each * 1000000 // (Slots * 17 // 10) > 1073741824 else "split-waves")
    mistakes:
      - gives: '"split-waves"'
        when: '"bounds" in vertex("Map 1").input.log[4]'
        say: The slots gave the first desired count, but the second line says that something replaced it.
      - gives: '"split-count"'
        say: Then a line would say `overridden by config`.
    why: vertex("Map 1").why

hints:
  look: The last line has the result. The second tells whether anything replaced the first desired count.
  rule: >-
    `created` is the mappers, and `totalGroups` at `Doing rack local` is those that single hosts made.
    If there is no such line, they made them all. `overridden` points to
    `split-count`, `bounds` to the limit that `Desired splitLength` crosses, and neither to the slots.
  solution: >-
    There were ${vertex("Map 1").parallelism} mappers, and single hosts made
    ${step(vertex("Map 1").why, "node-local").values[1].value} of them.
    ${step(vertex("Map 1").why, "size-bounds").text}

debrief: Press **Why** under the figure to see the same story in plain words.
