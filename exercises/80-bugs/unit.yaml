version: 1
title: Find the bug
summary: Jobs that fail, hang, crawl or quietly give the wrong answer. Run each, find the cause, and cure it.
