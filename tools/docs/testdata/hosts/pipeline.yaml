kind: Pipeline
…
  name: host
spec:
  vertices: [{name: in, source: {http: {}}}, {name: out, sink: {log: {}}}]
  edges: [{from: in, to: out}]
