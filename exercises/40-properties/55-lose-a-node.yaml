version: 1
title: Keep the work of a lost node
needs: [retries, durability]

parameters:
  - {name: N, first: 3, from: 2, to: 6}
  - {name: Lost, first: 2, from: 1, to: N}

scenario: |
  rules: 0.10.5
  cluster: {slots: ${N}, nodes: ${N}}
  vertices:
    - {name: A, parallelism: ${2 * N}, outputBytes: 200MB}
    - {name: B, parallelism: 1}
  edges:
    - from: A
      to: B
      movement: scatter-gather
      durability: persisted
  faults:
    - {node: n${Lost}, lostAt: 5s}

prompt: >-
  Node n${Lost} is lost after 5 seconds. The task that it is running has to start again, and nothing
  can help that. But it also holds the output of a task that had already finished.

questions:
  - id: keep
    ask: Change the DAG so that finished work is never done twice.
    edit:
      mayChange: [rules, edges/A->B/durability]
      goals:
        - text: The job succeeds
          holds: succeeds()
        - text: No finished task of A has to run again
          holds: succeeds() and ran("A").failedAttempts == 0
          cause: ${"An output went with its node, so its task ran again." if succeeds() else problem()}
    worked: put("rules", "documented", "edges/A->B/durability", "persisted-reliable")
    mistakes:
      - gives: put("edges/A->B/durability", "persisted-reliable")
        say: That is the right durability by the documentation. Tez 0.10.5 rejects it, so it needs other rules.
      - gives: put("rules", "documented")
        say: As documented, too, a `persisted` output outlives only its task, and not its node.
      - gives: put("edges/A->B/durability", "ephemeral")
        say: An `ephemeral` output promises less, not more, and Tez 0.10.5 treats it as `persisted`.

hints:
  look: Press **Run**, and find the task of A that finished and then ran again. Where was its output?
  rule: Only one durability outlives a node, and it works only as documented.
  solution: Make the edge `persisted-reliable`, under the `documented` rules.

debrief: >-
  You have just run something that Tez 0.10.5 cannot. Put `rules` back to `0.10.5` to see it refused.
  On a real cluster, the cure for a lost output is always to make it again.
