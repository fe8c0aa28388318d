version: 1
title: Kept from version 1
summary: A lesson and an exercise.
