version: 1
title: Edges
summary: How many connections an edge makes.
