version: 1
title: Follow a key into a reduce
needs: [which-partition]

parameters:
  - {name: P, first: 5, oneOf: [4, 5]}
  - {name: X, first: '"tea"', oneOf: ['"tea"', '"rice"', '"salt"', '"oats"', '"figs"', '"milk"']}
  - {name: Y, first: '"jam"', oneOf: ['"jam"', '"soap"', '"eggs"', '"corn"', '"kale"', '"nuts"']}
functions: |
  def hash_of(key):
      return int(ask("partition", keys = [key], partitions = 1).hash)
require: ['hash_of(X) % P != hash_of(Y) % P']

scenario: |
  apiVersion: numaflow.numaproj.io/v1alpha1
  kind: Pipeline
  metadata:
    name: shop
    annotations:
      biplane/duration: 5s
  spec:
    vertices:
      - name: web
        source: {http: {}}
        metadata:
          annotations:
            biplane/messages: |
              - {at: 1s, key: ${X}}
              - {at: 3s, key: ${Y}}
      - name: app
        source: {http: {}}
        metadata:
          annotations:
            biplane/messages: |
              - {at: 2s, key: ${X}}
      - name: tally
        partitions: ${P}
        udf:
          container: {image: example/tally}
          groupBy:
            window: {fixed: {length: 60s}}
            keyed: true
            storage: {emptyDir: {}}
      - {name: out, sink: {log: {}}}
    edges:
      - {from: web, to: tally}
      - {from: app, to: tally}
      - {from: tally, to: out}
mask: {outcome: true}

prompt: >-
  The reduce `tally` has ${P} partitions. At 1 s, `web` sends a message with the key `${X}`, and it goes
  to partition ${landed("web", 1, "tally")}.

questions:
  - id: same-key
    ask: At 2 s the other source, `app`, sends one with the key `${X}`. Which partition gets it?
    number: {is: 'landed("app", 1, "tally")'}
    worked: hash_of(X) % P
    mistakes:
      - gives: (hash_of(X) + 1) % P
        say: That takes turns, as into a map. Could `tally` count `${X}` if its messages were in two places?
      - gives: 0
        when: hash_of(X) % P not in [0, P - 1]
        say: A second source does not start afresh. The sender plays no part.
    why: '[step(edge("app", "tally").why, "partitioning")]'

  - id: new-key
    ask: At 3 s, `web` sends the key `${Y}`, whose hash is ${hash_of(Y)}. Which partition gets that?
    number: {is: 'landed("web", 2, "tally")'}
    worked: hash_of(Y) % 100 % P
    mistakes:
      - gives: hash_of(Y) % P + 1
        say: Partitions are numbered from 0, so the remainder is the partition as it stands.
      - gives: hash_of(X) % P
        when: hash_of(X) % P not in [hash_of(Y) % P, hash_of(Y) % P + 1]
        say: That is where `${X}` went. A source is not tied to a partition; a key is.
    why: ask("partition", keys = [Y], partitions = P).why

hints:
  look: Only the key matters. And ${P} divides 100, so only the last two digits of a hash matter.
  rule: Into a reduce, the partition is the remainder of the keys' hash divided by the number of partitions.
  solution: >-
    The same key has the same hash, so `${X}` goes to ${hash_of(X) % P} again. For `${Y}`,
    ${hash_of(Y) % 100} divided by ${P} leaves ${hash_of(Y) % P}.

debrief: >-
  Two keys can keep at most two of the ${P} partitions busy. More partitions help a reduce only if it
  has many more keys than that.
