UserID: 1
from_json: j
in_yaml: o
"-": 2
optional: 0
required: 3
default: 0
alias: a
home:
  city: Oslo
  rooms:
    - 4
x: 5
"y": 6
tuple:
  - "n"
  - 7
enum:
  - high
  - low
quoted: "1152921504606846976"
quoted_text: "\"q\""
coerced: 1.5
many:
  - m
lossy:
  - 8
  - 9
secret: s
more: 10
