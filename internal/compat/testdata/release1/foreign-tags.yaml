Keyed: 1
row:
  A: 2
  B: 3
x: 4
"y": 5
more: 6
