version: 1
title: How many reducers?
summary: How Hive guesses a task count before anything has run, and how Tez corrects the guess.
