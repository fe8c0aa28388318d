version: 1
title: 'Experiment 1: a self-join'
needs: [reducer-estimate]

parameters:
  - {name: S, first: 11500, from: 11000, to: 30000}
  - {name: T, first: 5775556608, oneOf: ['S * 505000', 'S * 510000', 'S * 520000']}
require: [S % 256 != 0, (2 * T - 1) // 256000000 > S // 256]

scenario: |
  vertices:
    - {name: Map 1, parallelism: 69}
    - {name: Map 4, parallelism: 69}
    - {name: Reducer 2, reducer: {dataSize: ${S}MB}}
  edges:
    - {from: Map 1, to: Reducer 2, movement: scatter-gather}
    - {from: Map 4, to: Reducer 2, movement: scatter-gather}
mask:
  vertices: [Reducer 2]

prompt: >-
  A query joins a table to itself, so Map 1 and Map 4 each read all ${T} bytes of its files. Hive's
  estimated size for the two sides together is ${S * 1000000} bytes. Every setting has its default.

questions:
  - id: reducers
    ask: How many tasks does Reducer 2 get?
    number: {is: vertex("Reducer 2").parallelism, unit: reducers}
    worked: S // 256 + 1
    mistakes:
      - gives: (2 * T - 1) // 256000000 + 1
        say: That comes from twice the files' size, which is a fair guess. But Hive divides its own estimate.
      - {gives: S // 256, say: 'Round up. The bytes that are left over need a reducer too.'}
      - {gives: S * 1000000 // 268435456 + 1, say: 'That divides by 256 MiB. The default is 256,000,000 bytes.'}
      - {gives: (T - 1) // 256000000 + 1, say: 'That goes by the files of one side. Use the estimated size, which covers both.'}
    why: vertex("Reducer 2").why

  - id: files
    ask: How many would it get if the estimate were exactly twice the files' size?
    number:
      is: ask("plan", text = put("vertices/Reducer 2/reducer/dataSize", 2 * T)).vertices[2].parallelism
      unit: reducers
    worked: (2 * T - 1) // 256000000 + 1
    mistakes:
      - {gives: (T - 1) // 256000000 + 1, say: 'That is for the files once. Both sides of the join read them.'}
      - {gives: S // 256 + 1, say: 'That is the count for the estimate as given. Double the size of the files, divide that, and round up.'}

hints:
  look: There are two sizes in the question. Which of them does Hive divide?
  rule: Reducers = the estimated size ÷ 256,000,000, rounded up.
  solution: >-
    ${S * 1000000} ÷ 256,000,000 rounds up to ${S // 256 + 1}. Twice the files is ${2 * T} bytes, which
    would give ${(2 * T - 1) // 256000000 + 1}.

debrief: >-
  A real self-join of a 5,775,556,608-byte table got 45 reducers, though twice that size gives 46. So
  Hive's estimate must have been a little under twice the files: above 11,264,000,000 bytes, and at most
  11,520,000,000. It was not recorded, and 11,500 MB is our pick from that range. Try `dataSize` at
  11520MB and at 11521MB. To predict your own query, take the size from `EXPLAIN`, not from the disk.
