Account:
  user: ada
  role: admin
Span:
  - 1
  - 2
Version: v1.26
ByVersion:
  v2.0: true
CSV:
  - a
  - b
