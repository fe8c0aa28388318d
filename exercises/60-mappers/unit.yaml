version: 1
title: How many mappers?
summary: How Hive and Tez turn a table's files into tasks, which settings move the count, and how to read their log.
