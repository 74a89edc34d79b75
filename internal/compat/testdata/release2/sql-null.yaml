String:
  String: a
  Valid: true
Empty:
  String: ""
  Valid: true
Int:
  Int64: 1
  Valid: true
None:
  Int64: 0
  Valid: false
Bool:
  Bool: false
  Valid: true
Float:
  Float64: 2.5
  Valid: true
Time:
  Time: 2024-02-29T13:04:05Z
  Valid: true
Small:
  V: 3
  Valid: true
