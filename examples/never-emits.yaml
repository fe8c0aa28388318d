# idleSource adds to a watermark, and backup
# has none: it has never had a message.
# Uncomment initSourceDelay below, and
# its watermark starts from the clock.
apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata:
  name: never-emits
  annotations:
    biplane/title: Why does idleSource not help a source that never emits?
    biplane/duration: 60s
spec:
  watermark:
    idleSource:
      threshold: 5s
      incrementBy: 2s
      stepInterval: 2s
      # initSourceDelay: 15s
  vertices:
    - name: primary
      metadata:
        annotations:
          biplane/messages: |
            - {at: 0s, every: 2s, until: 58s, key: shop}
      source:
        http: {}
    - name: backup
      metadata:
        annotations:
          biplane/messages: "[]"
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
    - {from: primary, to: count}
    - {from: backup, to: count}
    - {from: count, to: out}
