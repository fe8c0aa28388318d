version: 1
title: More mappers than the data can feed
symptom: A small table gets dozens of mappers, and most of them read 0 bytes
needs: [reading-a-run, size-limits, grouper-log]

parameters:
  - {name: E, first: 24, from: 20, to: 40}
  - {name: F, first: 2, from: 2, to: 4}
  - {name: MB, first: 100, oneOf: [80, 90, 100, 110, 120]}

scenario: |
  cluster: {slots: 4}
  inputs:
    - name: events
      files:
        - {size: ${MB}MB, count: ${F}}
        - {size: 0, count: ${E}}
  vertices:
    - {name: Map 1, input: events}

prompt: >-
  An hourly job adds a file to this table, whether or not anything happened. The table holds only
  ${F * MB} MB, yet a query over it starts ${vertex("Map 1").parallelism} mappers.

questions:
  - id: cure
    ask: Get rid of the needless mappers.
    edit:
      mayChange: [inputs/events/files, settings/tez.grouping.*]
      goals:
        - text: There are at most 10 mappers
          holds: vertex("Map 1").parallelism <= 10
          cause: There are ${vertex("Map 1").parallelism}.
        - text: The grouper works from the table's true size
          holds: '"empty-files" not in [d.code for d in plan().diagnostics]'
          cause: It is still told of gigabytes that do not exist.
        - text: The table still holds its ${F * MB} MB
          holds: vertex("Map 1").input.bytes == F * MB * 1000000
          cause: It now holds ${vertex("Map 1").input.bytes} bytes.
    worked: >-
      swap("      - {size: 0, count: %d}\n" % E, "")
    mistakes:
      - gives: put("settings/tez.grouping.min-size", 1000000000)
        say: The groups are not too small in the grouper's eyes. Read its log. How large does it think the table is?
      - gives: put("settings/tez.grouping.max-size", 100000000000)
        say: That makes room for the false sizes. But real data is now packed as coarsely, and may all land in one mapper.
      - gives: put("settings/tez.grouping.split-count", F)
        say: A forced count hides the symptom. The groups are still balanced by false sizes, so the real data may all land in one.
    why: vertex("Map 1").why

hints:
  look: Read the warning. Then press **Why** under the figure, and compare the length that the grouper was given with the table's size.
  rule: Hive tells the grouper that an empty file holds 2 GiB. That is more than a group may hold, so each gets a mapper.
  solution: >-
    Each of the ${E} empty files counts as 2 GiB. Delete them, or compact the table, and stop the job
    that writes them. No grouping setting makes the sizes true.

debrief: >-
  Hive 2.1 did not do this, so the symptom can arrive with an upgrade. To see it, put the empty files
  back and add the setting `biplane.hive.version: 2.1`.
