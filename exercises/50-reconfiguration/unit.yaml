version: 1
title: Reconfiguration and auto-parallelism
summary: How a vertex changes its task count during a run, and the guards that Tez puts on that.
