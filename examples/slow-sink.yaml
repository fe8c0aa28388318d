# archive takes 2 messages a second of the
# 10 that arrive. Once its buffer is full,
# back pressure stalls the source, and so
# dashboard too. Try onFull: discardLatest
# on the edge to archive.
apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata:
  name: slow-sink
  annotations:
    biplane/title: Why does a slow sink stall the branch beside it?
    biplane/duration: 60s
spec:
  limits:
    bufferMaxLength: 100
  vertices:
    - name: in
      source:
        generator: {rpu: 10, duration: 1s}
    - name: archive
      metadata:
        annotations:
          biplane/time-per-message: 500ms
      sink:
        log: {}
    - name: dashboard
      sink:
        log: {}
  edges:
    - {from: in, to: archive, onFull: retryUntilSuccess}
    - {from: in, to: dashboard}
