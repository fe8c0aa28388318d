version: 1
title: The three movements
summary: One-to-one, broadcast and scatter-gather. What each connects, what it costs, and when its manager is asked.
