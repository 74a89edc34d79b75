Color:
  R: 1
  G: 2
  B: 3
Tag: t
Name: ADA
