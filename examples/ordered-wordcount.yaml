name: How do several tasks sort one list?
# Each task of Sort gets a range of the
# keys, in order, so their outputs, one
# after another, are sorted too.
inputs:
  - name: lines
    text: |
      one wing above and one wing below
      the upper wing is the plan you write
      the lower wing is the plan that runs
      and the struts say why
settings: {tez.grouping.split-count: 3, tez.grouping.min-size: 40}
vertices:
  - name: Split
    input: lines
    operators:
      - splitWords: line
  - name: Count
    parallelism: 2
    operators:
      - aggregate: {by: [word], compute: [count]}
  - {name: Sort, parallelism: 3, output: counts}
edges:
  - {from: Split, to: Count, movement: scatter-gather, key: [word]}
  - from: Count
    to: Sort
    movement: scatter-gather
    key: [count desc, word]
    partition: range
