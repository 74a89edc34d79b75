name: shop
server:
  addr: 0.0.0.0
  ports: [80, 443]
database:
  user: shop
  password: hunter2
