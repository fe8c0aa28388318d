version: 1
title: Why is the window still open?
needs: [watermarks-and-windows, the-slowest-input]

parameters:
  - {name: SLOW, first: '"app"', oneOf: ['"web"', '"app"', '"till"']}
  - {name: T, first: 32, oneOf: [22, 32, 38, 41]}
  - {name: D, first: 4, oneOf: [3, 4, 6]}
functions: |
  # One source replays old events, the next falls silent first, and the third keeps up.
  def roles(slow):
      names = ["web", "app", "till"] * 2
      return names[names.index(slow):][:3]

  def last(name, slow, t):
      at, event = [(58, t), (t + 9, t + 9), (57, 57)][roles(slow).index(name)]
      return "{at: %ds, eventTime: %ds}" % (at, event)

  def held():
      return run().open[0].heldBy

scenario: |
  apiVersion: numaflow.numaproj.io/v1alpha1
  kind: Pipeline
  metadata:
    name: shop
    annotations:
      biplane/duration: 90s
  spec:
    watermark:
      maxDelay: ${D}s
    vertices:
      - name: web
        source: {http: {}}
        metadata:
          annotations:
            biplane/messages: |
              - {at: 1s, every: 10s, until: ${T}s}
              - ${last("web", SLOW, T)}
      - name: app
        source: {http: {}}
        metadata:
          annotations:
            biplane/messages: |
              - {at: 1s, every: 10s, until: ${T}s}
              - ${last("app", SLOW, T)}
      - name: till
        source: {http: {}}
        metadata:
          annotations:
            biplane/messages: |
              - {at: 1s, every: 10s, until: ${T}s}
              - ${last("till", SLOW, T)}
      - name: tally
        udf:
          container: {image: example/tally}
          groupBy:
            window: {fixed: {length: 10s}}
            storage: {emptyDir: {}}
      - {name: out, sink: {log: {}}}
    edges:
      - {from: web, to: tally}
      - {from: app, to: tally}
      - {from: till, to: tally}
      - {from: tally, to: out}
mask: {outcome: true}

prompt: |-
  Three sources feed `tally`, whose windows are 10 s long. `maxDelay` is ${D} s. Each source sends a
  message every 10 s at first, and these are their last and newest:

  - `web`: `${last("web", SLOW, T)}`
  - `app`: `${last("app", SLOW, T)}`
  - `till`: `${last("till", SLOW, T)}`

  At 90 s, some windows are still open.

questions:
  - id: source
    ask: Which source holds the watermark of `tally` back?
    choice:
      options: [{id: web}, {id: app}, {id: till}]
      is: held().origin
    worked: SLOW
    mistakes:
      - gives: roles(SLOW)[1]
        say: That one fell silent first. But a watermark follows event time, not the time of arrival.
      - gives: roles(SLOW)[2]
        say: That one is furthest ahead. A join can promise only what all its inputs do.

  - id: watermark
    ask: What is that watermark at 90 s?
    number: {is: ran("tally").watermark // 1000, unit: seconds}
    worked: T - D
    mistakes:
      - {gives: T, say: That is the event time. A source keeps its watermark `maxDelay` behind it.}
      - {gives: 57 - D, say: That is the highest of the three watermarks. A join takes the lowest.}
      - {gives: 90 - D, say: The clock does not move a watermark. Only messages do.}
      - {gives: T + 9 - D, say: That is the watermark of the source that fell silent first. Another is further behind.}

  - id: window
    ask: At what time does the oldest open window end?
    number: {is: 'run().open[0].end // 1000', unit: seconds}
    worked: (T - D) // 10 * 10 + 10
    mistakes:
      - gives: (T - D) // 10 * 10
        say: The watermark has reached that time, so the window that ends there has closed.
      - gives: T // 10 * 10 + 10
        when: T // 10 != (T - D) // 10
        say: The window before it is open too. The data has passed its end, but the watermark has not.

hints:
  look: Compare the `eventTime` of the three last messages, and not their `at`.
  rule: >-
    A source's watermark is its newest event time less `maxDelay`. A join takes the lowest. A window is
    open while its end is later than that.
  solution: >-
    `${SLOW}` has got only to ${T} s, so the watermark is ${T} − ${D} = ${T - D} s. The first window
    that ends later than that ends at ${(T - D) // 10 * 10 + 10} s.

debrief: >-
  The run says so too, of the oldest open window: "${held().text}"
