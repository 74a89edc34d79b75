digest: !!binary 3q2+
age: 7
Page: 2
Hosts:
  - a
  - b
DB:
  x: 1
  "y": 2
