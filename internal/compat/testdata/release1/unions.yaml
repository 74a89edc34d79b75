Internal:
  - Type: circle
    Radius: 1
  - Type: point
    x: 2
    "y": 3
  - Type: stop
  - Type: square
    Note: new
Adjacent:
  - kind: circle
    data:
      Radius: 4
  - kind: list
    data:
      - 5
  - kind: stop
    data: {}
External:
  - circle:
      Radius: 6
  - text: seven
  - stop: {}
Untagged:
  - Radius: 8
  - 9
  - "10"
  - - "n"
    - 11
    - x
