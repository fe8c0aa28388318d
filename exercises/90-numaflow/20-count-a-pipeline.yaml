version: 1
title: Count edges, buffers and buckets
needs: [edges-and-buffers, buckets]

parameters:
  - {name: S, first: 2, from: 2, to: 3}
  - {name: K, first: 1, from: 1, to: 2}
  - {name: M, first: 3, from: 2, to: 5}
  - {name: R, first: 4, from: 2, to: 5}
functions: |
  def lines(pattern, names):
      return "\n    ".join([pattern % name for name in names])

  def sources(n):
      return ["web", "app", "till"][:n]

  def sinks(n):
      return ["store", "audit"][:n]

showText: true
scenario: |
  apiVersion: numaflow.numaproj.io/v1alpha1
  kind: Pipeline
  metadata: {name: shop}
  spec:
    vertices:
      ${lines("- {name: %s, source: {http: {}}}", sources(S))}
      - name: clean
        partitions: ${M}
        udf: {container: {image: example/clean}}
      - name: tally
        partitions: ${R}
        udf:
          container: {image: example/tally}
          groupBy:
            window: {fixed: {length: 60s}}
            keyed: true
            storage: {emptyDir: {}}
      ${lines("- {name: %s, sink: {log: {}}}", sinks(K))}
    edges:
      ${lines("- {from: %s, to: clean}", sources(S))}
      - {from: clean, to: tally}
      ${lines("- {from: tally, to: %s}", sinks(K))}
mask: {buffers: true, buckets: true}

prompt: >-
  ${S} sources feed the map `clean`, which has ${M} partitions. It feeds the reduce `tally`, which has
  ${R}, and that feeds ${count(K, "sink")}.

questions:
  - id: edges
    ask: How many edges does the pipeline have?
    number: {is: len(plan().edges), unit: edges}
    worked: S + 1 + K
    mistakes:
      - gives: S * M + M * R + R * K
        say: That joins each partition to each, as Tez's connections do. An edge is one line of `spec.edges`.
      - gives: S + R + K
        say: The edge into `tally` is one edge, however many partitions the reduce has.

  - id: buffers
    ask: How many buffers?
    number: {is: len(plan().buffers), unit: buffers}
    worked: M + R + K
    mistakes:
      - gives: M + R
        say: A sink reads from a buffer too. Without `partitions`, it owns one.
      - gives: S * M + R + K
        say: That gives each edge into `clean` its own buffers. They belong to the reader, so the edges share them.
      - gives: S + M + R + K
        when: S + M != S * M
        say: A source reads from outside the pipeline, so it owns no buffer.
      - gives: S + 1 + K
        when: S + 1 != M + R and S + 1 + K != M + R
        say: That is one for each edge. Count one for each partition of each vertex that reads.
    why: '[step(v.why, "partitions") for v in plan().vertices[S - 1:S + 2]]'

  - id: buckets
    ask: How many buckets?
    number: {is: len(plan().buckets), unit: buckets}
    worked: (S + 1 + K) + S + K
    mistakes:
      - gives: S + 1 + K
        say: Those are the edges' buckets. Two kinds of vertex have one too.
      - gives: (S + 1 + K) + S
        say: Each sink has a bucket as well.
      - gives: (S + 1 + K) + S + K + 2
        say: A map or a reduce has no bucket of its own. Its watermark goes into those of its edges.
    why: '[step(x.bucket.why, "bucket") for x in [edge("clean", "tally"), vertex("web"), vertex("store")]]'

hints:
  look: Read `spec.edges` for the edges. For the rest, go through the vertices and ask what kind each is.
  rule: >-
    Each vertex but a source owns one buffer for each partition. There is one bucket for each edge,
    each source and each sink.
  solution: >-
    Edges: ${S} + 1 + ${K} = ${S + 1 + K}. Buffers: ${M} for `clean`, ${R} for `tally` and one for each
    sink make ${M + R + K}. Buckets: ${S + 1 + K} edges, ${S} sources and ${count(K, "sink")} make ${2 * S + 1 + 2 * K}.

debrief: >-
  The figure shows them all now. One more source would add an edge and two buckets, and no buffer.
