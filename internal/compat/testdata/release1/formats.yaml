RFC3339: "2024-02-29T13:04:05.000000001Z"
Date: "2024-02-29"
Unix: 1709211845.5
UnixMilli: 1709211845000
UnixMicro: 1709211845000000
UnixNano: 1709211845000000000
Apple: 730904645
Layout: Thu, 29 Feb 2024
Nanos: 1
Micros: 2
Millis:
  - 1.5
Seconds: 60
Minutes: 1.5
Hours: 48
Text: 1ms
Base64: +/8=
Base64URL: "-_8"
Hex: c0de
NonFinite: Infinity
Named: down
