version: 1
title: 'Experiments 2 and 3: double, then cap'
needs: [reducer-estimate, reducer-settings]

parameters:
  - {name: S, first: 11500, from: 9000, to: 30000}
  - {name: M, first: 10, from: 5, to: 15}
  - {name: J, first: 30, from: 16, to: 40}
require: [S % 512 != 0]

scenario: |
  settings:
    hive.exec.reducers.bytes.per.reducer: 512MB
  vertices:
    - {name: Map 1, parallelism: 69}
    - {name: Reducer 2, reducer: {dataSize: ${S}MB}}
    - {name: Reducer 3, reducer: {count: 1}}
  edges:
    - {from: Map 1, to: Reducer 2, movement: scatter-gather}
    - {from: Reducer 2, to: Reducer 3, movement: scatter-gather}
mask:
  vertices: [Reducer 2, Reducer 3]

prompt: >-
  Reducer 2 has an estimated size of ${S} MB, and Reducer 3 adds up one grand total. You make three
  changes, one after another, and each stays in force.

questions:
  - id: doubled
    ask: First you double `bytes.per.reducer`, to 512 MB. How many tasks has Reducer 2?
    number: {is: vertex("Reducer 2").parallelism, unit: tasks}
    worked: S // 512 + 1
    mistakes:
      - {gives: S // 512, say: 'Round up, as before.'}
      - {gives: 2 * ((S - 1) // 256 + 1), say: 'Each reducer takes more bytes now, so fewer are needed.'}
    why: vertex("Reducer 2").why

  - id: capped
    ask: Next you set `hive.exec.reducers.max` to ${M}. How many now?
    number:
      is: ask("plan", text = put("settings/hive.exec.reducers.max", M)).vertices[1].parallelism
      unit: tasks
    worked: min(M, S // 512 + 1)
    mistakes:
      - {gives: S // 512 + 1, say: 'That is still the estimate, but the cap comes after it.'}

  - id: fixed
    ask: Last, you set `mapreduce.job.reduces` to ${J}. How many has each vertex?
    table:
      columns: [Tasks]
      rows:
        - text: Reducer 2
          cells:
            - id: second
              number:
                is: ask("plan", text = put("settings/hive.exec.reducers.max", M, "settings/mapreduce.job.reduces", J)).vertices[1].parallelism
        - text: Reducer 3
          cells:
            - id: third
              number:
                is: ask("plan", text = put("settings/hive.exec.reducers.max", M, "settings/mapreduce.job.reduces", J)).vertices[2].parallelism
    worked: '{"second": J, "third": 1}'
    mistakes:
      - {gives: '{"second": M}', say: 'The cap trims only an estimate, and this count is not one.'}
      - {gives: '{"third": J}', say: 'That would give several totals. What the query fixes comes first.'}

hints:
  look: For each step, go down the three rules and stop at the first that applies.
  rule: The query's own count wins, then `job.reduces`, then the estimate. Only the estimate is capped.
  solution: >-
    ${S} ÷ 512 rounds up to ${S // 512 + 1}. The cap cuts that to ${M}. Then `job.reduces` gives
    Reducer 2 exactly ${J}, and Reducer 3 keeps its 1.

debrief: >-
  The real self-join went from 45 reducers to 23, and under a cap of 10 to 10. It took 164, 180 and 153
  seconds, so a count alone says little about speed. To watch each step, show the text and add the other
  two settings.
