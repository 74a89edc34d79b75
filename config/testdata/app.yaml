server:
  port: 9000
database:
  user: shop
  password: hunter2
