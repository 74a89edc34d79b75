Bool: true
Int8: -128
Int64: -9223372036854775808
Uint32: 4294967295
Float32: 0.1
Floats:
  - 0.0
  - 1.0
  - -2.5
  - 1.0e+21
  - 1.0e-07
  - 1.7976931348623157e+308
Strings:
  - ""
  - plain
  - "true"
  - "no"
  - "null"
  - "012"
  - "1:30"
  - "2024-02-29"
  - " é世😀 "
  - |
    a
    b
  - "\t\"\\<&>"
  - "# x: y"
Bytes: !!binary APv/
Array:
  - 1
  - 2
  - 3
Time: 2024-02-29T13:04:05Z
Duration: 1m30s
Matrix:
  - - 1
    - 2
  - - 3
    - 4
ByName:
  "": 2
  a.b: 1
  z: 3
ByNumber:
  -1: m
  10: t
Any:
  empty: {}
  list:
    - 1
    - 2.5
    - three
    - false
