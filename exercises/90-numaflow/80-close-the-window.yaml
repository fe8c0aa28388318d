version: 1
title: Make the windows close
symptom: A Numaflow reduce stops giving results although messages keep coming, and its watermark is stuck
needs: [the-slowest-input, idle-sources]

parameters:
  - {name: L, first: 10, oneOf: [10, 15, 20]}
  - {name: Q, first: 3, oneOf: [1, 2, 3, 4]}
functions: |
  def due(windows, length):
      return [w for w in windows if w.keys == ["shop"] and w.end <= 6 * length * 1000]

  def watermark(settings):
      return swap("spec:\n", "spec:\n  watermark:\n    " + "\n    ".join(settings) + "\n")

  def idle(increment):
      return watermark(["idleSource:", "  threshold: 5s", "  incrementBy: " + increment, "  stepInterval: 2s"])

scenario: |
  apiVersion: numaflow.numaproj.io/v1alpha1
  kind: Pipeline
  metadata:
    name: shop
    annotations:
      biplane/duration: ${9 * L}s
  spec:
    vertices:
      - name: orders
        source: {http: {}}
        metadata:
          annotations:
            biplane/messages: |
              - {at: 0s, every: 5s, until: ${9 * L}s, key: shop}
      - name: refunds
        source: {http: {}}
        metadata:
          annotations:
            biplane/messages: |
              - {at: ${L + Q}s, key: shop}
      - name: tally
        udf:
          container: {image: example/tally}
          groupBy:
            window: {fixed: {length: ${L}s}}
            keyed: true
            storage: {emptyDir: {}}
      - {name: out, sink: {log: {}}}
    edges:
      - {from: orders, to: tally}
      - {from: refunds, to: tally}
      - {from: tally, to: out}

prompt: >-
  `tally` should report on the key `shop` every ${L} s. Orders come all the time, and refunds are rare.
  It gave one result, and then no more.

questions:
  - id: cure
    ask: Change the pipeline so that the results keep coming.
    edit:
      mayChange:
        - watermark
        - vertices/tally/udf/groupBy/allowedLateness
        - vertices/refunds/metadata/annotations/biplane~1messages
      goals:
        - text: The first six windows of `shop` close before the run ends, at ${9 * L} s
          holds: succeeds() and len(due(run().windows, L)) == 6
          cause: >-
            ${problem() or "Only %d of them closed. " % len(due(run().windows, L)) +
            "".join(["The next is open. " + w.heldBy.text for w in due(run().open, L)[:1]])}
        - text: They count every order and the one refund, and nothing else
          holds: >-
            [w.messages for w in sorted(due(run().windows + run().open, L), key = lambda w: w.end)] ==
            [L // 5, L // 5 + 1] + [L // 5] * 4
          cause: >-
            ${problem() or "They hold %s, and should hold %d, of which the refund is in the second. A heartbeat needs a key of its own." %
            (count(total([w.messages for w in due(run().windows + run().open, L)]), "message"), 6 * L // 5 + 1)}
    worked: idle("2s")
    mistakes:
      - gives: 'watermark(["maxDelay: 5s"])'
        say: '`maxDelay` keeps a watermark further behind the data. It does not move one that has no data.'
      - gives: 'watermark(["disabled: true"])'
        say: Without watermarks nothing holds a window back, but nothing closes one either.
      - gives: idle("1s")
        say: That is the right setting, but it gains 1 s in every 2 s, and so falls ever further behind.
      - gives: 'swap("- {at: %ds, key: shop}" % (L + Q), "[]")'
        say: That loses the refund. And a source that never emits has no watermark, so now no window closes.

hints:
  look: Run it, and read what holds the oldest open window. When did that source last send a message?
  rule: >-
    A join takes the lowest watermark of its inputs. A silent source moves only with a new message, or
    with `spec.watermark.idleSource`.
  solution: >-
    The watermark of `refunds` stays at ${L + Q} s. Let `idleSource` move it as fast as the clock goes.
    Heartbeats from `refunds`, under another key, would do as well.

debrief: >-
  Nothing was wrong with the reduce, where the symptom showed. It was waiting, rightly, for a source that
  had promised nothing past ${L + Q} s.
