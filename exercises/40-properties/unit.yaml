version: 1
title: Unions, faults and timing
summary: What else an edge says, and what Tez does when a task fails or an output is lost.
