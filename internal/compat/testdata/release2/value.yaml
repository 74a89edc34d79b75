V:
  id: "1"
  item:
    - a
    - b
