# A join takes the lowest watermark of its
# inputs. orders keeps going, but refunds is
# idle from 12 s, and no later window
# closes. Uncomment five lines below, and
# idleSource fixes it.
apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata:
  name: silent-join
  annotations:
    biplane/title: Why does one quiet source hold back a join?
    biplane/duration: 60s
spec:
  # watermark:
  #   idleSource:
  #     threshold: 5s
  #     incrementBy: 2s
  #     stepInterval: 2s
  vertices:
    - name: orders
      metadata:
        annotations:
          biplane/messages: |
            - {at: 0s, every: 2s, until: 58s, key: shop}
      source:
        http: {}
    - name: refunds
      metadata:
        annotations:
          biplane/messages: |
            - {at: 3s, key: shop}
            - {at: 12s, key: shop}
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
    - {from: orders, to: count}
    - {from: refunds, to: count}
    - {from: count, to: out}
