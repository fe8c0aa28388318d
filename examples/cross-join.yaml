name: How does every shirt meet every colour?
# Each side is cut into partitions, and each
# task of Pairs gets one partition of each:
# 3 × 2 = 6 tasks.
inputs:
  - {name: shirts, format: csv, text: "size\nS\nM\nL\n"}
  - {name: colours, format: csv, text: "colour\nink\nrust\nsky\nmoss\n"}
vertices:
  - {name: Shirts, input: shirts}
  - {name: Colours, input: colours}
  - name: Pairs
    manager: {type: cartesian, partitions: {Shirts: 3, Colours: 2}}
    operators:
      - crossProduct: Colours
    output: pairs
edges:
  - {from: Shirts, to: Pairs, movement: custom}
  - {from: Colours, to: Pairs, movement: custom}
