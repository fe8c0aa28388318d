version: 1
title: Who starts early?
needs: [durability, scheduling]

parameters:
  - {name: S, first: 3, from: 2, to: 13}

scenario: |
  rules: 0.10.5
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: B, parallelism: ${S}}
  edges:
    - {from: A, to: B, movement: scatter-gather}
mask:
  vertices: [B]

prompt: >-
  Here are six ways to write the edge from A to B. There are slots for every task, and all that is
  not named keeps its default.

questions:
  - id: start
    ask: What happens to B in each?
    groups:
      items:
        - {id: shuffle, text: 'Tez 0.10.5: scatter-gather, `concurrent`'}
        - {id: broadcast, text: 'Tez 0.10.5: broadcast, `sequential`'}
        - {id: ephemeral, text: 'Tez 0.10.5: scatter-gather, `ephemeral`'}
        - {id: reliable, text: 'Tez 0.10.5: scatter-gather, `persisted-reliable`'}
        - {id: together, text: 'As documented: scatter-gather, `concurrent`'}
        - {id: stream, text: 'As documented: scatter-gather, `ephemeral`, `sequential`'}
      into:
        - {id: early, text: Starts with A}
        - {id: waits, text: Starts after tasks of A finish}
        - {id: never, text: Never starts}
      is: |-
        {
          item: "never" if r.state != "SUCCEEDED" else "early" if r.vertices[1].start == r.vertices[0].start else "waits"
          for item, text in {
            "shuffle": put("edges/A->B/scheduling", "concurrent"),
            "broadcast": put("edges/A->B/movement", "broadcast"),
            "ephemeral": put("edges/A->B/durability", "ephemeral"),
            "reliable": put("edges/A->B/durability", "persisted-reliable"),
            "together": put("rules", "documented", "edges/A->B/scheduling", "concurrent"),
            "stream": put("rules", "documented", "edges/A->B/durability", "ephemeral"),
          }.items()
          for r in [ask("run", text = text)]
        }
    worked: |-
      {"shuffle": "waits", "broadcast": "early", "ephemeral": "waits", "reliable": "never", "together": "early", "stream": "never"}
    constant: true
    mistakes:
      - {gives: '{"shuffle": "early"}', say: 'That is what the documentation promises. Tez 0.10.5 goes by the movement.'}
      - {gives: '{"broadcast": "waits"}', say: 'That is what `sequential` suggests, but Tez 0.10.5 does not look at the type.'}
      - {gives: '{"ephemeral": "never"}', say: 'That would follow from the documentation. Tez 0.10.5 treats `ephemeral` as `persisted`.'}
      - {gives: '{"reliable": "waits"}', say: 'It would, if Tez 0.10.5 accepted the DAG.'}
      - {gives: '{"stream": "waits"}', say: 'B does wait for A to finish. But can a task with an ephemeral output finish before it is read?'}

hints:
  look: Take the four for Tez 0.10.5 first. Which of their words does it pay attention to?
  rule: >-
    Tez 0.10.5 goes by the movement, and rejects one durability. As documented, `concurrent` starts
    both ends together, and an `ephemeral` source stays until it is read.
  solution: >-
    The broadcast and the documented `concurrent` edge start with A. The `persisted-reliable` DAG is
    rejected, and on the documented `ephemeral` edge each end waits for the other. The other two are
    ordinary shuffles, and wait for tasks of A.

debrief: >-
  Show the text, type any of the six into the edge, and press **Run**. The `ephemeral` one, as documented,
  tells who waits for whom.
