V:
  stop: {}
