V:
  circle:
    Radius: 1
