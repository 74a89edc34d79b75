Value:
  a:
    - 1
    - 2.5
    - x
    - true
  b: {}
Raw:
  k:
    - 1
    - v
Some: 0
