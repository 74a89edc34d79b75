id: 7
name: Ada "A" Lovelace, 世
active: true
balance: -1250.5
since: 2024-02-29T13:04:05Z
Wait: 1m30s
tags:
  - a
  - b c
home:
  x: 1
  "y": 2
work: null
visits:
  - x: 3
    "y": 4
  - x: 5
    "y": 6
limits:
  day: 8
photo: !!binary APv/
