name: How would you write auto-parallelism yourself?
# A vertex manager of your own. It waits for
# every mapper's report, then shrinks Reduce
# to fit. Take out ctx.announce(), or
# schedule before you reconfigure, and run
# it again.
vertices:
  - {name: Map, parallelism: 4, outputBytes: 75MB}
  - name: Reduce
    parallelism: 12
    manager:
      payload: {bytesPerTask: 100000000}
      script: |
        def ceil_div(a, b):
            return (a + b - 1) // b

        def initialize(ctx):
            ctx.announce()
            ctx.state["sizes"] = {}

        def on_report(ctx, report):
            sizes = ctx.state["sizes"]
            if report.task in sizes:
                return  # a task that ran again
            sizes[report.task] = report.bytes
            if len(sizes) == ctx.sources["Map"].tasks:
                shrink(ctx, sizes.values())

        def shrink(ctx, sizes):
            total = 0
            for size in sizes:
                total += size
            wanted = max(1, ceil_div(total, ctx.payload["bytesPerTask"]))
            width = max(1, ctx.tasks // wanted)
            router = {"type": "RANGE", "partitions": ctx.tasks, "range": width}
            ctx.reconfigure(
                ceil_div(ctx.tasks, width),
                routers = {"Map": router},
                why = "Map wrote %d bytes, so each task reads %d partitions." % (total, width),
            )
            ctx.done()
            ctx.schedule(range(ctx.tasks))
edges:
  - {from: Map, to: Reduce, movement: scatter-gather}
