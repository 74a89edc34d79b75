V:
  - Type: circle
    Radius: 1
  - Type: stop
