# The numbers 1, 2, 3 and so on arrive, one
# a second. atoi keys each as even or odd,
# and compute-sum adds up each key's minute
# once the watermark has passed its end.
apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata:
  name: even-odd-sum
  annotations:
    biplane/title: How do numbers become sums of evens and odds?
    biplane/duration: 150s
spec:
  vertices:
    - name: in
      source:
        generator: {rpu: 1, duration: 1s}
    - name: atoi
      metadata:
        annotations:
          biplane/function: even-odd
      udf:
        container: {image: example/even-odd}
    - name: compute-sum
      partitions: 2
      metadata:
        annotations:
          biplane/function: sum
      udf:
        container: {image: example/sum}
        groupBy:
          window:
            fixed: {length: 60s}
          keyed: true
          storage: {emptyDir: {}}
    - name: out
      sink:
        log: {}
  edges:
    - {from: in, to: atoi}
    - {from: atoi, to: compute-sum}
    - {from: compute-sum, to: out}
