version: 1
title: From one edge to many connections
summary: What Tez makes of the DAG that you write, and how to count it before it runs.
