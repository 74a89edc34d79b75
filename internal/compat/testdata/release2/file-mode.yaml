Mode: 420
