name: How does a word find its reducer?
# Run it, select a task of Count, and follow
# a word. To count your own text:
#   biplane run wordcount.yaml --input lines=book.txt --output counts=counts.csv
inputs:
  - name: lines
    text: |
      one wing above and one wing below
      the upper wing is the plan you write
      the lower wing is the plan that runs
      and the struts say why
settings:
  # A few mappers, however small the text.
  tez.grouping.split-count: 3
  tez.grouping.min-size: 40
vertices:
  - name: Split
    input: lines
    operators:
      - splitWords: line
      - aggregate: {by: [word], compute: [count], combiner: true}
  - name: Count
    parallelism: 2
    operators:
      - aggregate: {by: [word], compute: [count]}
    output: counts
edges:
  - {from: Split, to: Count, movement: scatter-gather, key: [word]}
