version: 1
title: Custom and cartesian routing
summary: What to do when none of the three movements fits, up to writing an edge manager of your own.
