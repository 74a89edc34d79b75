V:
  - circle:
      Radius: 1
  - text: two
  - circle:
      Radius: 3
