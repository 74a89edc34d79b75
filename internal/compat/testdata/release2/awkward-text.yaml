Backslash: C:\dir\
Quotes: it's "q"
Lines: |-
  it's
  x
Dollar: pa$SWORD ${HOME} `id`
Spaces: " a "
Hash: "a #b"
Formula: =1+2
LeadingLine: "\nx"
Digits: "00731"
Exponent: e1
Tag: "!secret db"
Excel: ="00731"
Missing: NA
Commas: "4,9"
