name: shop
log_level: debgu
server:
  ports: [80, 70000]
  timeuot: 5s
database:
  user: [shop]
