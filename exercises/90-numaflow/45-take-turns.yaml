version: 1
title: Route messages to a map
needs: [which-partition]

parameters:
  - {name: P, first: 3, from: 3, to: 5}
  - {name: A, first: 4, from: 4, to: 9}
  - {name: B, first: 4, from: 2, to: 5}
require: [A % P != 0, (A + B) % P != 0]

scenario: |
  apiVersion: numaflow.numaproj.io/v1alpha1
  kind: Pipeline
  metadata:
    name: shop
    annotations:
      biplane/rules: documented
      biplane/duration: 20s
  spec:
    vertices:
      - name: web
        source: {http: {}}
        metadata:
          annotations:
            biplane/messages: |
              - {at: 1s, every: 1s, until: ${A}s, key: tea}
      - name: app
        source: {http: {}}
        metadata:
          annotations:
            biplane/messages: |
              - {at: 11s, every: 1s, until: ${10 + B}s, key: tea}
      - name: clean
        partitions: ${P}
        udf: {container: {image: example/clean}}
      - {name: out, sink: {log: {}}}
    edges:
      - {from: web, to: clean}
      - {from: app, to: clean}
      - {from: clean, to: out}
mask: {outcome: true}

prompt: >-
  Follow the design page. `web` sends ${A} messages, and after that `app` sends ${B}. All have the key
  `tea`. The map `clean` has ${P} partitions, and the first message goes to partition
  ${landed("web", 1, "clean")}. Both sources share one turn.

questions:
  - id: last
    ask: Which partition gets the last message of `app`?
    number: {is: 'landed("app", B, "clean")'}
    worked: (A + B - 1) % P
    mistakes:
      - gives: (A + B) % P
        say: That is where the next one would go. The first message went to 0, not to 1.
      - gives: (B - 1) % P
        when: (B - 1) % P != (A + B) % P
        say: That starts again at 0 for `app`. The turn goes on from where `web` left it.
      - gives: 0
        when: 0 not in [(A + B - 1) % P, (B - 1) % P]
        say: Equal keys stay together only on the way into a reduce. `clean` is a map.
    why: '[step(edge("app", "clean").why, "partitioning")]'

  - id: first-buffer
    ask: How many messages does partition 0 get in all?
    number:
      is: '[b.written for b in run().buffers if b.vertex == "clean"][0]'
      unit: messages
    worked: (A + B + P - 1) // P
    mistakes:
      - gives: A + B
        say: A map's partitions take turns, whatever the keys.
      - gives: (A + B) // P
        say: That counts the full rounds. The last round is not full, but it starts at 0 too.

hints:
  look: Write the ${A + B} messages in one row, in the order in which they are sent.
  rule: Round robin gives message n, counted from 1, to the remainder of n − 1 divided by the partitions.
  solution: >-
    The messages go to ${", ".join([str(n % P) for n in range(A + B)])}. The last is
    ${(A + B - 1) % P}, and 0 comes ${(A + B + P - 1) // P} times.

debrief: >-
  Under v1.8.3 a hash of the id decides, and in Biplane's run the same messages fill the buffers with
  ${", ".join([str(b.written) for b in run(rules = "v1.8.3").buffers if b.vertex == "clean"])}.
  Either way, two messages of one key can part, and so overtake each other.
