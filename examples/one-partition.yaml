# A key's partition is its hash modulo the
# number of partitions, and nothing evens
# that out. With two partitions, any three
# keys fall together one time in four. Try
# partitions: 3.
apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata:
  name: one-partition
  annotations:
    biplane/title: Why do all three keys land on one partition?
    biplane/duration: 30s
spec:
  vertices:
    - name: in
      metadata:
        annotations:
          biplane/messages: |
            - {at: 0s, every: 3s, until: 45s, key: north}
            - {at: 1s, every: 3s, until: 45s, key: south}
            - {at: 2s, every: 3s, until: 45s, key: west}
      source:
        http: {}
    - name: count
      partitions: 2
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
