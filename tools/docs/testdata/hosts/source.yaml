kind: Pipeline
metadata: {name: host}
spec:
  vertices:
    …
    - {name: out, sink: {log: {}}}
  edges: [{from: in, to: out}]
