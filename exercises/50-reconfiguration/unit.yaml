version: 1
title: Changing the plan while it runs
summary: How a vertex manager decides when tasks start and how many there are, and what it may not do.
