version: 1
title: Fix a fan-in edge manager
needs: [writing-a-router]

parameters:
  - {name: W, first: 3, from: 2, to: 5}
  - {name: D, first: 2, from: 2, to: 6}

scenario: |
  vertices:
    - {name: A, parallelism: ${W * D}}
    - {name: B, parallelism: ${D}}
  edges:
    - from: A
      to: B
      movement: custom
      router:
        script: |
          def outputs(edge, source):
              return 1

          def inputs(edge, destination):
              return ${W}

          def route(edge, source, output, destination):
              if source // ${W} == destination:
                  return 0
              return None

          def blame(edge, destination, input):
              return input
  faults:
    - {vertex: A, task: ${W * D - 1}, loseOutput: true}

prompt: >-
  Each task of B is to read ${W} neighbouring tasks of A: B.0 reads A.0 to A.${W - 1}, and so on. The
  job hangs, and behind that bug hides another, which shows when A.${W * D - 1} loses its output.

functions: |
  def flaw(*codes):
      for d in plan().diagnostics:
          if d.code in codes:
              return d.message
      return ""

  def miswired():
      return flaw("input-fed-twice", "input-never-fed", "output-unread")

  def strays(width):
      wires = ask("links", text = scenario(), windows = [{"edge": 0}]).links[0]
      return [w for w in wires if w[0] // width != w[2]]

questions:
  - id: mend
    ask: Fix the edge manager.
    edit:
      mayChange: [edges/A->B/router]
      goals:
        - text: Each input is fed by one output, and each output is read
          holds: not miswired() and edge("A", "B").connections == W * D
          cause: ${miswired() or "Each task of A should have one connection."}
        - text: Each task of B reads its own ${W} neighbours
          holds: not strays(W)
          cause: A.${strays(W)[0][0]} goes to B.${strays(W)[0][2]}.
        - text: A lost input reruns the source that fed it, and the job succeeds
          holds: not flaw("wrong-blame") and succeeds()
          cause: ${flaw("wrong-blame") or problem()}
    worked: swap("return 0", "return source %% %d" % W, "return input", "return destination * %d + input" % W)
    mistakes:
      - gives: swap("return 0", "return source %% %d" % W)
        say: The wires are right now. But `blame` takes an input's number for a source's, which holds only at B.0.
      - gives: swap("return 0", "return source")
        say: That is scatter-gather's rule. Here every task has only ${W} inputs, and numbers them from 0.
    why: edge("A", "B").why

hints:
  look: Select B.1. Which of its inputs do its sources feed? Then ask `blame` about the same inputs.
  rule: "`route` gives a source's place among those that the destination reads, and `blame` undoes that."
  solution: The place is `source % ${W}`. B's task d starts at source d × ${W}, so its input i is fed by d × ${W} + i.
