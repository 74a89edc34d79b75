V:
  Local: ada
  Domain: example.com
