kind: Pipeline
metadata: {name: host}
spec:
  vertices:
    - {name: in, source: {http: {}}}
    - name: map
      udf: {container: {image: map}}
      metadata:
        annotations:
          biplane/script: &script |
            …
    - name: reduce
      udf: {container: {image: reduce}, groupBy: {window: {fixed: {length: 10s}}, keyed: true, storage: {emptyDir: {}}}}
      metadata: {annotations: {biplane/script: *script}}
    - {name: out, sink: {log: {}}}
  edges: [{from: in, to: map}, {from: map, to: reduce}, {from: reduce, to: out}]
