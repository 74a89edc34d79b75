V:
  - R: 1
  - R: 2
    Hole: 1
