Optional: null
Pointers:
  - null
  - 1
Entries:
  none: null
