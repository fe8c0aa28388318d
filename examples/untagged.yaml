# An "and" edge needs every tag that it
# lists, so a message without tags fails it.
# If no other edge takes that message, it is
# dropped without an error. Only a plain
# edge or a "not" edge would take it.
apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata:
  name: untagged
  annotations:
    biplane/title: Where does an untagged message go at an and edge?
    biplane/duration: 5s
spec:
  vertices:
    - name: in
      metadata:
        annotations:
          biplane/messages: |
            - {at: 1s, value: 500}
            - {at: 2s, value: 501}
            - {at: 3s, value: 7}
      source:
        http: {}
    - name: label
      metadata:
        annotations:
          biplane/script: |
            def map(m):
                tags = []
                if m.value >= 100:
                    tags.append("large")
                if m.value % 2 == 0:
                    tags.append("even")
                return {"tags": tags}
      udf:
        container: {image: example/label}
    - name: out
      sink:
        log: {}
  edges:
    - {from: in, to: label}
    - from: label
      to: out
      conditions:
        tags:
          operator: and
          values: [large, even]
