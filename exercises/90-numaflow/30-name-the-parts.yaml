version: 1
title: Name the buffers and buckets
needs: [page-and-release]

parameters:
  - {name: NS, first: '"prod"', oneOf: ['"prod"', '"test"']}
  - {name: PL, first: '"fleet"', oneOf: ['"fleet"', '"meters"']}
  - {name: P, first: 3, from: 2, to: 4}
  - {name: I, first: 3, from: P - 1, to: P}
functions: |
  def names(ns, pl, p, i):
      return {
          "a": "%s-parse-%d" % (pl, i),
          "b": "%s-%s-parse-%d" % (ns, pl, 2 * p - 1 - i),
          "c": "%s-%s-in-0" % (ns, pl),
          "d": "%s-in-SOURCE" % pl,
          "e": "%s-%s-out_SINK" % (ns, pl),
          "f": "%s-%s-in-SOURCE" % (ns, pl),
          "g": "%s-%s-in-parse" % (ns, pl),
          "h": "%s-out-0" % pl,
      }

  def whose(name):
      for rules, group in [("documented", "page"), ("v1.8.3", "release")]:
          if name in plan(rules = rules).buffers + plan(rules = rules).buckets:
              return group
      return "neither"

  def edge_form(rules, ns, pl):
      forms = {"in-parse": "bare", pl + "-in-parse": "pipeline", "%s-%s-in-parse" % (ns, pl): "namespace"}
      return forms[plan(rules = rules).edges[0].name]

scenario: |
  apiVersion: numaflow.numaproj.io/v1alpha1
  kind: Pipeline
  metadata: {name: ${PL}, namespace: ${NS}}
  spec:
    vertices:
      - {name: in, source: {http: {}}}
      - name: parse
        partitions: ${P}
        udf: {container: {image: example/parse}}
      - {name: out, sink: {log: {}}}
    edges:
      - {from: in, to: parse}
      - {from: parse, to: out}
mask: {buffers: true, buckets: true}

prompt: The pipeline `${PL}` runs in the namespace `${NS}`. Its map `parse` has ${P} partitions.

questions:
  - id: names
    ask: Under which rules does it have a buffer or a bucket of each name?
    groups:
      items:
        - {id: a, text: '`${names(NS, PL, P, I)["a"]}`'}
        - {id: b, text: '`${names(NS, PL, P, I)["b"]}`'}
        - {id: c, text: '`${names(NS, PL, P, I)["c"]}`'}
        - {id: d, text: '`${names(NS, PL, P, I)["d"]}`'}
        - {id: e, text: '`${names(NS, PL, P, I)["e"]}`'}
        - {id: f, text: '`${names(NS, PL, P, I)["f"]}`'}
        - {id: g, text: '`${names(NS, PL, P, I)["g"]}`'}
        - {id: h, text: '`${names(NS, PL, P, I)["h"]}`'}
      into:
        - {id: page, text: Design page}
        - {id: release, text: v1.8.3}
        - {id: neither, text: Neither}
      is: '{item: whose(name) for item, name in names(NS, PL, P, I).items()}'
    worked: >-
      {"a": "page" if I < P else "neither", "b": "neither" if I < P else "release", "c": "neither",
      "d": "page", "e": "release", "f": "neither", "g": "release", "h": "page"}
    mistakes:
      - gives: '{"b": "release"} if I < P else {"a": "page"}'
        say: Partitions are numbered from 0, so the last of ${P} is ${P - 1}.
      - gives: '{"c": "release"}'
        say: That has the form of a buffer's name. But `in` is a source, and owns no buffer.
      - gives: '{"f": "release"}'
        say: Only the release has the namespace, and only the page has a hyphen before `SOURCE`.
      - gives: '{"h": "neither"}'
        say: A sink owns a buffer, even if it sets no `partitions`.

  - id: edge
    ask: What is the first edge itself called?
    table:
      columns: [Name]
      rows:
        - text: Design page
          cells:
            - id: page
              choice:
                options: &forms
                  - {id: bare, text: 'in-parse'}
                  - {id: pipeline, text: '${PL}-in-parse'}
                  - {id: namespace, text: '${NS}-${PL}-in-parse'}
                is: edge_form("documented", NS, PL)
        - text: v1.8.3
          cells:
            - id: release
              choice: {options: *forms, is: 'edge_form("v1.8.3", NS, PL)'}
    worked: '{"page": "pipeline", "release": "bare"}'
    constant: true
    mistakes:
      - gives: '{"release": "namespace"}'
        say: That is the edge's bucket. Only on the design page do the two share a name.

hints:
  look: A name that starts with `${NS}` can only be the release's. Then ask whether the thing exists at all.
  rule: >-
    The page writes `pipeline-vertex-index`, `pipeline-from-to` and `pipeline-vertex-SOURCE`. The release
    puts the namespace first, and writes `_SOURCE` and `_SINK`. Indexes start at 0, and a source owns no buffer.
  solution: >-
    The page has ${", ".join(["`%s`" % n for n in names(NS, PL, P, I).values() if whose(n) == "page"])}.
    The release has ${", ".join(["`%s`" % n for n in names(NS, PL, P, I).values() if whose(n) == "release"])}.
    The rest do not exist. The edge is `${PL}-in-parse` on the page, and `in-parse` in the release.

debrief: >-
  Names are joined with hyphens, which a vertex's name may hold too. So the edges `a-b` → `c` and
  `a` → `b-c` get the same bucket, and Biplane warns of it.
