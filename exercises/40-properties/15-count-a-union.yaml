version: 1
title: Count a union’s inputs
needs: [scatter-gather, broadcast, merged-inputs]

parameters:
  - {name: W, first: 2, from: 2, to: 7}
  - {name: S, first: 3, from: 2, to: 7}
  - {name: P, first: 4, from: 2, to: 7}
  - {name: D, first: 5, from: 2, to: 6}

scenario: |
  vertices:
    - {name: Web, parallelism: ${W}}
    - {name: Store, parallelism: ${S}}
    - {name: Phone, parallelism: ${P}}
    - {name: Rates, parallelism: 1}
    - {name: Total, parallelism: ${D}}
  groups:
    - {name: Sales, members: [Web, Store, Phone]}
  edges:
    - {from: Sales, to: Total, movement: scatter-gather}
    - {from: Rates, to: Total, movement: broadcast}
mask:
  vertices: [Total]

prompt: >-
  Web (${W} tasks), Store (${S}) and Phone (${P}) form the group Sales, which scatter-gathers to
  Total (${D}). Rates, with one task, broadcasts to Total. Think of the TaskSpec of Total.0.

questions:
  - id: specs
    ask: How many InputSpecs does it have?
    number: {is: 'len(task("Total", 0).inputSpecs)'}
    worked: 3 + 1
    constant: true
    mistakes:
      - {gives: 2, say: 'That is how many readers its code sees. Under the merged one, each member keeps its own edge.'}
      - {gives: 3, say: 'That covers the group. Does Total have another source?'}
      - {gives: W + S + P + 1, say: 'That counts source tasks. An InputSpec stands for a whole source vertex.'}

  - id: groups
    ask: How many GroupInputSpecs?
    number: {is: 'len(task("Total", 0).groupInputSpecs)'}
    worked: 1
    constant: true
    mistakes:
      - {gives: 3, say: 'The members are listed inside a GroupInputSpec. They do not get one each.'}
      - {gives: 2, say: 'Rates is in no group, so nothing wraps its input.'}

  - id: merged
    ask: How many physical inputs lie behind its merged input?
    number:
      is: len([link for member in task("Total", 0).groupInputSpecs[0].groupVertices for link in links(member, "Total") if link[2] == 0])
      unit: inputs
    worked: W + S + P
    mistakes:
      - {gives: 3, say: 'That counts the members. Each has several tasks, and each task is a physical input.'}
      - {gives: W + S + P + 1, say: 'That includes Rates, which is not a member.'}
      - {gives: (W + S + P) * D, say: 'That is for all the tasks of Total together. We ask about one.'}
    why: '[spec.why[0] for spec in task("Total", 0).inputSpecs]'

hints:
  look: Replace the edge from Sales with one edge from each member. Then count as you did before.
  rule: >-
    There is an InputSpec for each source vertex, and a GroupInputSpec for each group. A
    scatter-gather edge gives a task one physical input for each source task.
  solution: >-
    Three members and Rates make 4 InputSpecs. Sales makes 1 GroupInputSpec. Behind it lie
    ${W} + ${S} + ${P} = ${W + S + P} physical inputs.

debrief: >-
  A union saves the task's code some work, and the network none. Select Total.0 to see all four
  InputSpecs, then take Phone out of `members`: its InputSpec goes with it.
