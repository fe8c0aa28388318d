version: 1
title: A word counted twice
symptom: A key comes out of an aggregate several times, each with a part of its count
needs: [records-and-keys]

parameters:
  - {name: D, first: 2, from: 2, to: 4}
  - {name: UP, first: 3, from: 2, to: 6}
  - {name: DOWN, first: 2, from: 2, to: 6}

scenario: |
  inputs:
    - name: lines
      text: |
        the kite goes ${" ".join(["up"] * UP)}
        the rain comes ${" ".join(["down"] * DOWN)}
        and the kite comes down with the rain
  vertices:
    - name: Split
      input: lines
      operators:
        - splitWords: line
    - name: Count
      parallelism: ${D}
      operators:
        - aggregate: {by: [word], compute: [count]}
      output: counts
  edges:
    - from: Split
      to: Count
      movement: scatter-gather

prompt: This word count was right while Count had one task. With ${D}, it lists some words more than once.

functions: |
  def repeated():
      lines = ask("output", text = scenario(), name = "counts").text.splitlines()
      words = [line.split(",")[0] for line in lines[1:]]
      return [word for i, word in enumerate(words) if word in words[:i]]

  def busy():
      return len([t for t in ran("Count").tasks if "read" in t and t.read.records])

questions:
  - id: cure
    ask: Make the counts right.
    edit:
      mayChange: [edges/Split->Count]
      goals:
        - text: Each word is listed once
          holds: not repeated()
          cause: ${problem() or "“%s” is listed more than once." % repeated()[0]}
        - text: Each word of the text is counted once
          holds: ran("Count").read.records == ran("Split").written.records and succeeds()
          cause: ${problem() or "Split writes %d words, and Count reads %d." % (ran("Split").written.records, ran("Count").read.records)}
        - text: More than one task does the counting
          holds: busy() > 1
          cause: ${problem() or "One task gets every word."}
    worked: >-
      swap("scatter-gather", "scatter-gather\n    key: [word]")
    mistakes:
      - gives: swap("scatter-gather", "broadcast")
        say: Each task now has the full counts, and each writes them. A word should reach one task only.
      - gives: >-
          swap("scatter-gather", "scatter-gather\n    key: [line]")
        say: The key is a column of the records on the edge. After `splitWords`, those are words and not lines.
      - gives: put("vertices/Count/parallelism", 1)
        say: That is how the bug stayed hidden. It is right, but cannot grow with the data.

hints:
  look: Run it, and select each task of Count. Which of them get the word “up”?
  rule: An aggregate sees one task's records. Only a key on the edge brings equal words to the same task.
  solution: >-
    The edge has no key, so it sends the records round-robin, and each task counts the copies that it
    happens to get. Give the edge the columns that the aggregate groups by: `key: [word]`.

debrief: >-
  Tez moves partitions and never looks inside one, so it cannot notice this. Test every job with more
  than one reducer.
