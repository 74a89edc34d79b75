author: ada
id: A-1
status: paid
rank: 2
placed: 1709211845
ship:
  city: Oslo
lines:
  items:
    - - nut
      - 2
  next:
    items:
      - - bolt
codes:
  - 3
note: "n"
due: 2024-02-29T00:00:00Z
wallet:
  Owner: ada
  cents: 450
receipt: {}
ByStatus:
  open: 5
more: 6
