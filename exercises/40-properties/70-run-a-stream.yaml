version: 1
title: Unblock a stream
needs: [durability, scheduling]

parameters:
  - {name: S, first: 3, from: 2, to: 6}
  - {name: D, first: 2, from: 2, to: 5}

scenario: |
  rules: documented
  cluster: {slots: ${S}}
  vertices:
    - {name: A, parallelism: ${S}}
    - {name: B, parallelism: ${D}}
  edges:
    - from: A
      to: B
      movement: scatter-gather
      durability: ephemeral
      scheduling: sequential

prompt: >-
  A streams its output to B over an `ephemeral` edge, under the documented rules. Press **Run**: the
  job gets stuck.

questions:
  - id: flow
    ask: Let the stream flow, on the smallest cluster that runs both ends at once.
    edit:
      mayChange: [edges/A->B/scheduling, cluster/slots]
      goals:
        - text: The job succeeds
          holds: succeeds()
        - text: All tasks of A and B start together
          holds: 'succeeds() and len({a.launched: a for a in trace().attempts}) == 1'
          cause: ${"Some tasks have to wait for a slot." if succeeds() else problem()}
        - text: The cluster has no slot to spare
          holds: written("cluster/slots") <= plan().tasks
          cause: It has more slots than there are tasks.
    worked: put("edges/A->B/scheduling", "concurrent", "cluster/slots", S + D)
    mistakes:
      - gives: put("edges/A->B/scheduling", "concurrent")
        say: B may start now, but where? The tasks of A keep their slots until they have been read.
      - gives: put("cluster/slots", S + D)
        say: There is room for B now, but it still waits for A to finish, and A waits to be read.

hints:
  look: Read why the run stopped. Fix that, run again, and read the new reason.
  rule: Both ends of an ephemeral edge must be alive at once. That takes permission to start, and a slot for each task.
  solution: Make the edge `concurrent`, and give the cluster ${S} + ${D} = ${S + D} slots.

debrief: >-
  That is the price of a stream. A `persisted` edge could do this job in one slot, a task at a time,
  because its outputs wait on disk.
