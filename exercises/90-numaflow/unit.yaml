version: 1
title: Numaflow pipelines
summary: The same two planes for a stream that never ends. Edges, buffers and buckets, and why a window stays open.
