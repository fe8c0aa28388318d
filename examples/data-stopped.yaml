# Only a message moves a source's watermark:
# the clock does not. The data stops at 25
# s, so the window from 20 s to 30 s waits
# forever. Add a message at 30s, and it
# closes.
apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata:
  name: data-stopped
  annotations:
    biplane/title: Why does the last window never close?
    biplane/duration: 60s
spec:
  vertices:
    - name: in
      metadata:
        annotations:
          biplane/messages: |
            - {at: 0s, every: 5s, until: 25s, key: clicks}
      source:
        http: {}
    - name: count
      metadata:
        annotations:
          biplane/function: count
      udf:
        container: {image: example/count}
        groupBy:
          window:
            fixed: {length: 10s}
          keyed: true
          storage: {emptyDir: {}}
    - name: out
      sink:
        log: {}
  edges:
    - {from: in, to: count}
    - {from: count, to: out}
