Location: {}
