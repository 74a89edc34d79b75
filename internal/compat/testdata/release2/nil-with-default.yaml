Name: ada
Retries: null
"Null": null
Entries:
  none: null
  one: 1
